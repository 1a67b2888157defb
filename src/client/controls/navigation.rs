//! The keys and buttons that mean the same everywhere: they move the focus or the cell cursor,
//! confirm, and go back.

use std::time::Duration;

use bevy::input_focus::InputFocus;
use bevy::input_focus::tab_navigation::NavAction;
use bevy::math::CompassOctant;
use bevy::prelude::*;
use bevy::text::EditableText;
use leafwing_input_manager::prelude::*;

use super::bindings::STICK;
use super::cursor;
use crate::client::kit::{focus_next, focus_towards, press_focused, scroll_page};
use crate::client::shell::{
    Close, Device, Dialog, Dialogs, Frame, Go, Open, Screen, is_board_open,
};

const REPEAT_AFTER: Duration = Duration::from_millis(400);
const REPEAT_EVERY: Duration = Duration::from_millis(80);

pub(super) fn plugin(app: &mut App) {
    let needs_focus = |device: Res<Device>, focus: Res<InputFocus>| {
        *device == Device::Gamepad && focus.get().is_none()
    };
    let offer_focus =
        (|| NavAction::First).pipe(focus_next).run_if(needs_focus).run_if(not(is_board_open));
    app.add_systems(Update, offer_focus.after(Frame::Flush)).add_observer(navigate);
}

#[derive(Actionlike, Event, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub(super) enum Nav {
    Towards(CompassOctant),
    Tab,
    /// Takes the focus to the panels around the board, and back.
    Panels,
    Confirm,
    /// Confirms where the space bar has nothing else to do.
    Space,
    Back,
    Menu,
    Page(i8),
}

/// No action can be bound to these, so that no binding can lock the player out of a menu.
const RESERVED: [(Nav, KeyCode); 8] = [
    (Nav::Towards(CompassOctant::North), KeyCode::ArrowUp),
    (Nav::Towards(CompassOctant::South), KeyCode::ArrowDown),
    (Nav::Towards(CompassOctant::West), KeyCode::ArrowLeft),
    (Nav::Towards(CompassOctant::East), KeyCode::ArrowRight),
    (Nav::Tab, KeyCode::Tab),
    (Nav::Confirm, KeyCode::Enter),
    (Nav::Confirm, KeyCode::NumpadEnter),
    (Nav::Back, KeyCode::Escape),
];

impl Nav {
    pub fn is_reserved(key: KeyCode) -> bool {
        RESERVED.iter().any(|it| it.1 == key)
    }

    pub fn map() -> InputMap<Self> {
        use {CompassOctant as Way, GamepadButton as Pad, GamepadControlDirection as Stick};
        let mut map = InputMap::new(RESERVED)
            .with_multiple([(Self::Space, KeyCode::Space), (Self::Page(-1), KeyCode::PageUp)])
            .with(Self::Page(1), KeyCode::PageDown)
            .with_multiple([(Self::Confirm, Pad::South), (Self::Back, Pad::East)])
            .with_multiple([(Self::Menu, Pad::Start), (Self::Panels, Pad::Select)])
            .with_multiple([
                (Self::Page(-1), Pad::LeftTrigger),
                (Self::Page(1), Pad::RightTrigger),
            ]);
        for (way, button, stick) in [
            (Way::North, Pad::DPadUp, Stick::LEFT_UP),
            (Way::South, Pad::DPadDown, Stick::LEFT_DOWN),
            (Way::West, Pad::DPadLeft, Stick::LEFT_LEFT),
            (Way::East, Pad::DPadRight, Stick::LEFT_RIGHT),
        ] {
            map.insert(Self::Towards(way), button)
                .insert(Self::Towards(way), stick.threshold(STICK));
        }
        map
    }
}

/// When a direction that is held next moves again.
#[derive(Default)]
pub(super) struct Repeat(Duration);

impl Repeat {
    pub fn due(&mut self, navs: &ActionState<Nav>, now: Duration) -> Vec<Nav> {
        let mut held = navs.get_pressed();
        held.retain(|nav| matches!(nav, Nav::Towards(_) | Nav::Tab));
        if held.iter().any(|nav| navs.just_pressed(nav)) {
            self.0 = now + REPEAT_AFTER;
        }
        if now < self.0 {
            return Vec::new();
        }
        self.0 = now + REPEAT_EVERY;
        held
    }
}

/// Esc, a right-click or B, on a board: put down what is in hand.
#[derive(Event, Clone, Copy)]
pub struct Back {
    /// Whether to go on to the menu, or out of the editor, if nothing was in hand.
    pub may_leave: bool,
}

/// Closes a dialog, goes back a screen, or leaves it to the board.
pub(super) fn go_back(
    In(back): In<Back>,
    screen: Res<State<Screen>>,
    dialogs: Res<Dialogs>,
    mut commands: Commands,
) {
    match **screen {
        _ if !dialogs.is_empty() => commands.trigger(Close),
        Screen::Title => {}
        Screen::Levels | Screen::Library => commands.trigger(Go(Screen::Title)),
        Screen::Play | Screen::Editor => commands.trigger(back),
    }
}

fn navigate(
    nav: On<Nav>,
    (screen, dialogs): (Res<State<Screen>>, Res<Dialogs>),
    (mut focus, mut device): (ResMut<InputFocus>, ResMut<Device>),
    fields: Query<(), With<EditableText>>,
    keys: Res<ButtonInput<KeyCode>>,
    mut commands: Commands,
) {
    let (on_board, focused) = (screen.has_board() && dialogs.is_empty(), focus.get().is_some());
    let by_keys = *device != Device::Gamepad;
    let typing = by_keys && focus.get().is_some_and(|it| fields.contains(it));
    if by_keys && matches!(*nav, Nav::Towards(_) | Nav::Tab) {
        *device = Device::Keys;
    }
    match *nav {
        Nav::Towards(_) | Nav::Space if typing => {}
        Nav::Towards(way) if on_board && (by_keys || !focused) => {
            focus.clear();
            commands.run_system_cached_with(cursor::step, *Dir2::from(way) * Vec2::new(1.0, -1.0));
        }
        Nav::Towards(way) => commands.run_system_cached_with(focus_towards, way),
        Nav::Tab if keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) => {
            commands.run_system_cached_with(focus_next, NavAction::Previous);
        }
        Nav::Panels | Nav::Back if on_board && focused => focus.clear(),
        Nav::Tab | Nav::Panels => commands.run_system_cached_with(focus_next, NavAction::Next),
        Nav::Confirm if on_board && !focused => commands.run_system_cached(cursor::press),
        Nav::Space if on_board => {}
        Nav::Confirm | Nav::Space => commands.run_system_cached(press_focused),
        Nav::Menu if on_board && **screen == Screen::Play => {
            commands.trigger(Open::dialog(Dialog::Menu))
        }
        Nav::Back | Nav::Menu => {
            let may_leave = by_keys || *nav == Nav::Menu;
            commands.run_system_cached_with(go_back, Back { may_leave });
        }
        Nav::Page(way) => commands.run_system_cached_with(scroll_page, f32::from(way)),
    }
}
