//! Builds the app, sends it events, and steps it by frames of a fixed length.

use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::gamepad::*;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{PrimaryWindow, WindowEvent, WindowResized};
use serde_json::Value;
use switchback::client::{self, Launch};
use switchback::level::Source;
use switchback::sim::{Game, Setup};
use switchback::store::{Session, Store};
use tempfile::TempDir;

use crate::support::seen::{self, FIELD};

pub const FRAME: Duration = Duration::from_millis(50);

pub struct Client {
    pub app: App,
    pub window: Entity,
    /// What the probe told of the last frame.
    pub seen: Value,
    pub store: Store,
    pub home: TempDir,
    gamepad: Option<Entity>,
}

impl Client {
    pub fn title() -> Self {
        Self::open(Launch::Title)
    }

    /// In a game on [`FIELD`].
    pub fn field() -> Self {
        Self::playing(Source::new("field.toml", FIELD))
    }

    pub fn playing(level: Source) -> Self {
        let session = Session::new(Game::new(Setup::of(level).unwrap()).unwrap());
        Self::open(Launch::Play { session, record: None })
    }

    pub fn open(launch: Launch) -> Self {
        Self::in_home(TempDir::new().unwrap(), launch)
    }

    pub fn in_home(home: TempDir, launch: Launch) -> Self {
        let (mut app, store) = (App::new(), Store::at(home.path()));
        let render_creation = WgpuSettings { backends: None, ..default() }.into();
        let engine = DefaultPlugins
            .set(RenderPlugin { render_creation, ..default() })
            .disable::<bevy::winit::WinitPlugin>()
            .disable::<bevy::gilrs::GilrsPlugin>()
            .disable::<bevy::log::LogPlugin>();
        app.add_plugins(engine).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        client::install(&mut app, store.clone(), launch);
        app.finish();
        app.cleanup();
        let mut windows = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>();
        let window = windows.single(app.world()).unwrap();
        let mut client = Self { app, window, seen: Value::Null, store, home, gamepad: None };
        client.frames(4);
        client
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
        self.seen = client::observe(self.app.world_mut());
    }

    /// Lets what was sent take effect.
    pub fn settle(&mut self) {
        self.frames(3);
    }

    /// Lets it take effect, and waits until a further click would be a new one.
    pub fn pause(&mut self) {
        self.frames(10);
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        let window = self.window;
        self.app.world_mut().get_mut::<Window>(window).unwrap().resolution.set(width, height);
        self.app.world_mut().write_message(WindowResized { window, width, height });
        self.settle();
    }

    pub fn shows(&self, words: &str) -> bool {
        seen::shows(&self.seen, words)
    }

    pub fn towers(&self) -> Vec<[i32; 2]> {
        let mut towers: Vec<_> =
            serde_json::from_value(self.seen["game"]["towers"].clone()).unwrap();
        towers.sort();
        towers
    }

    pub fn gold(&self) -> u64 {
        self.seen["game"]["ledger"]["gold"].as_u64().unwrap()
    }

    pub fn cell(&self, cell: [i32; 2]) -> Vec2 {
        seen::above(&self.seen, cell, 0.0)
    }

    #[track_caller]
    pub fn button(&self, label: &str) -> Vec2 {
        seen::place_of(&self.seen, "buttons", label)
            .unwrap_or_else(|| panic!("no {label} in {}", self.seen["buttons"]))
    }

    /// Queues an event. Like all that follow here, it waits for the next frame.
    pub fn send(&mut self, event: impl Into<WindowEvent>) -> &mut Self {
        self.app.world_mut().write_message(event.into());
        self
    }

    pub fn point(&mut self, position: Vec2) -> &mut Self {
        self.send(CursorMoved { window: self.window, position, delta: None })
    }

    pub fn mouse(&mut self, button: MouseButton, state: ButtonState) -> &mut Self {
        self.send(MouseButtonInput { button, state, window: self.window })
    }

    pub fn click(&mut self, at: Vec2) -> &mut Self {
        self.point(at)
            .mouse(MouseButton::Left, ButtonState::Pressed)
            .mouse(MouseButton::Left, ButtonState::Released)
    }

    pub fn click_cell(&mut self, cell: [i32; 2]) -> &mut Self {
        self.click(self.cell(cell))
    }

    pub fn drag(&mut self, from: [i32; 2], to: [i32; 2]) -> &mut Self {
        let [from, to] = [from, to].map(|cell| self.cell(cell));
        self.point(from).mouse(MouseButton::Left, ButtonState::Pressed).point(to);
        self.mouse(MouseButton::Left, ButtonState::Released)
    }

    /// Clicks buttons one after another, without haste.
    #[track_caller]
    pub fn press(&mut self, labels: &[&str]) {
        for label in labels {
            self.click(self.button(label)).pause();
        }
    }

    pub fn key_event(
        &mut self,
        key_code: KeyCode,
        logical_key: Key,
        state: ButtonState,
    ) -> &mut Self {
        let text = match &logical_key {
            Key::Character(text) if state.is_pressed() => Some(text.clone()),
            _ => None,
        };
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat: false,
            window: self.window,
        })
    }

    pub fn key(&mut self, place: KeyCode, key: Key) -> &mut Self {
        self.key_event(place, key.clone(), ButtonState::Pressed).key_event(
            place,
            key,
            ButtonState::Released,
        )
    }

    /// Letters and digits, on an English keyboard.
    pub fn type_in(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            let name = format!(
                "{}{}",
                if letter.is_numeric() { "Digit" } else { "Key" },
                letter.to_uppercase()
            );
            self.key(
                serde_json::from_value(name.into()).unwrap(),
                Key::Character(letter.to_string().into()),
            );
        }
        self
    }

    pub fn enter(&mut self) -> &mut Self {
        self.key(KeyCode::Enter, Key::Enter)
    }

    pub fn with_ctrl(&mut self, text: &str) -> &mut Self {
        self.key_event(KeyCode::ControlLeft, Key::Control, ButtonState::Pressed).type_in(text);
        self.key_event(KeyCode::ControlLeft, Key::Control, ButtonState::Released)
    }

    /// Presses Tab until a button has the focus.
    #[track_caller]
    pub fn tab_to(&mut self, label: &str) -> &mut Self {
        for _ in 0..60 {
            if self.seen["focus"] == label {
                return self;
            }
            self.key(KeyCode::Tab, Key::Tab).frames(1);
        }
        panic!("Tab never reaches {label}");
    }

    pub fn finger(&mut self, id: u64, phase: TouchPhase, position: Vec2) -> &mut Self {
        self.send(TouchInput { phase, position, window: self.window, force: None, id })
    }

    pub fn tap(&mut self, at: Vec2) -> &mut Self {
        self.finger(0, TouchPhase::Started, at).finger(0, TouchPhase::Ended, at)
    }

    fn gamepad(&mut self) -> Entity {
        let world = self.app.world_mut();
        *self.gamepad.get_or_insert_with(|| world.spawn(Gamepad::default()).id())
    }

    pub fn pad_button(&mut self, button: GamepadButton, value: f32) -> &mut Self {
        let event = RawGamepadButtonChangedEvent::new(self.gamepad(), button, value);
        self.app.world_mut().write_message(RawGamepadEvent::Button(event));
        self
    }

    pub fn stick(&mut self, axis: GamepadAxis, value: f32) -> &mut Self {
        let event = RawGamepadAxisChangedEvent::new(self.gamepad(), axis, value);
        self.app.world_mut().write_message(RawGamepadEvent::Axis(event));
        self
    }

    /// Presses buttons of the gamepad one after another, and lets each take effect.
    pub fn pad(&mut self, buttons: &[GamepadButton]) {
        for &button in buttons {
            self.pad_button(button, 1.0).pad_button(button, 0.0).settle();
        }
    }
}
