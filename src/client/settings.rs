//! The player's preferences, kept between runs.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::{PresentMode, WindowMode};
use serde::{Deserialize, Serialize};

use super::Frame;
use super::input::Control;
use super::keeping::Shelf;
use crate::sim::{Difficulty, Game};
use crate::store::Kept;

/// The interface is laid out for a window at least this many units wide and high.
const DESIGN_SIZE: Vec2 = Vec2::new(680.0, 720.0);

pub(super) fn plugin(app: &mut App) {
    let settings: Settings = app.world().resource::<Shelf>().load();
    app.insert_resource(settings.within_limits()).add_systems(
        Update,
        (apply_to_window.run_if(resource_changed::<Settings>), scale_interface).in_set(Frame::Play),
    );
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub effects_volume: Percent,
    pub music_volume: Percent,
    pub fullscreen: bool,
    pub vsync: bool,
    pub ui_scale: Percent,
    pub reduced_motion: bool,
    pub quality: Quality,
    pub difficulty: Difficulty,
    /// Whether each wave calls the next when it is beaten.
    pub auto_start: bool,
    pub show_gains: bool,
    pub show_damage: bool,
    /// The keys that differ from the defaults, by [`Control::name`].
    pub keys: BTreeMap<String, KeyCode>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Percent(pub u16);

impl Percent {
    pub fn factor(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// The next value up or down.
    pub fn stepped(self, direction: i32) -> Self {
        Self(self.0.saturating_add_signed(10 * direction as i16))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// Low on a software renderer, high otherwise.
    Auto,
    /// No shadows and no anti-aliasing.
    Low,
    High,
}

impl Quality {
    pub fn is_high(self, adapter: &RenderAdapterInfo) -> bool {
        let software = format!("{:?}", adapter.device_type) == "Cpu"
            // A browser tells only the name.
            || adapter.name.contains("SwiftShader");
        self == Self::High || (self == Self::Auto && !software)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            effects_volume: Percent(80),
            music_volume: Percent(60),
            fullscreen: false,
            vsync: true,
            ui_scale: Percent(100),
            reduced_motion: false,
            quality: Quality::Auto,
            difficulty: Difficulty::Normal,
            auto_start: false,
            show_gains: true,
            show_damage: false,
            keys: default(),
        }
    }
}

impl Kept for Settings {
    const NAME: &str = "settings";
    const VERSION: u32 = 1;
}

impl Settings {
    /// Makes one change, here and in the file. Changes made by another running copy are kept.
    pub fn change(world: &mut World, change: impl Fn(&mut Settings) + Send + 'static) {
        let apply = move |settings: &mut Settings| {
            change(settings);
            *settings = settings.clone().within_limits();
        };
        apply(&mut world.resource_mut());
        world.resource::<Shelf>().update(apply);
    }

    fn within_limits(self) -> Self {
        Self {
            effects_volume: self.effects_volume.min(Percent(100)),
            music_volume: self.music_volume.min(Percent(100)),
            ui_scale: self.ui_scale.clamp(Percent(70), Percent(150)),
            ..self
        }
    }

    /// Whether the damage map is up, which hides the gains. A puzzle has no damage to show.
    pub fn shows_damage_in(&self, game: &Game) -> bool {
        self.show_damage && !game.setup().is_puzzle()
    }

    pub fn key(&self, control: Control) -> KeyCode {
        self.keys.get(&control.name()).copied().unwrap_or(control.default_key())
    }

    pub fn control(&self, key: KeyCode) -> Option<Control> {
        Control::all().find(|&control| self.key(control) == key)
    }

    /// Gives a control a key. Another control that had it takes this one's old key.
    pub fn bind(&mut self, control: Control, key: KeyCode) {
        if let Some(other) = self.control(key) {
            self.keys.insert(other.name(), self.key(control));
        }
        self.keys.insert(control.name(), key);
    }
}

fn apply_to_window(settings: Res<Settings>, mut window: Single<&mut Window>) {
    window.mode = match settings.fullscreen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
    window.present_mode =
        if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
}

fn scale_interface(settings: Res<Settings>, window: Single<&Window>, mut scale: ResMut<UiScale>) {
    let fit = (window.size() / DESIGN_SIZE).min_element();
    // Past the design size the interface grows more slowly than the board.
    let wanted = fit.min(fit.sqrt()).max(0.5) * settings.ui_scale.factor();
    if scale.0 != wanted {
        scale.0 = wanted;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rebinding_a_taken_key_swaps_so_that_every_control_keeps_a_key_of_its_own() {
        let mut settings = Settings::default();
        settings.bind(Control::Sell, Control::Undo.default_key());
        assert_eq!(settings.key(Control::Undo), Control::Sell.default_key());
        for control in Control::all() {
            assert_eq!(settings.control(settings.key(control)), Some(control));
        }
    }

    #[test]
    fn version_1_settings_open_whole() {
        let home = tempfile::tempdir().unwrap();
        let sample = include_str!("../../tests/samples/v1/settings.json");
        std::fs::write(home.path().join("settings.json"), sample).unwrap();
        let settings: Settings = crate::store::Store::at(home.path()).load();
        assert_eq!((settings.music_volume, settings.quality), (Percent(30), Quality::High));
        assert_eq!(settings.key(Control::Sell), KeyCode::Delete);

        let played = include_str!("../../tests/samples/v1/home/settings.json");
        std::fs::write(home.path().join("settings.json"), played).unwrap();
        let settings: Settings = crate::store::Store::at(home.path()).load();
        assert_eq!((settings.music_volume, settings.difficulty), (Percent(40), Difficulty::Hard));
        assert_eq!(settings.key(Control::Pick(0)), KeyCode::KeyB);
    }
}
