//! The player's preferences, kept between runs.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::PlayerData;
use crate::sim::{Difficulty, Game};
use crate::store::Kept;

pub(super) fn plugin(app: &mut App) {
    let settings: Settings = app.world().resource::<PlayerData>().load();
    app.insert_resource(settings.within_limits());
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
    /// The keys that differ from the defaults, by the name of their action.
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
        world.resource::<PlayerData>().update(apply);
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_settings_open_whole() {
        let home = tempfile::tempdir().unwrap();
        let sample = include_str!("../../../tests/samples/v1/settings.json");
        std::fs::write(home.path().join("settings.json"), sample).unwrap();
        let settings: Settings = crate::store::Store::at(home.path()).load();
        assert_eq!((settings.music_volume, settings.quality), (Percent(30), Quality::High));
        assert_eq!(settings.keys["Sell"], KeyCode::Delete);

        let played = include_str!("../../../tests/samples/v1/home/settings.json");
        std::fs::write(home.path().join("settings.json"), played).unwrap();
        let settings: Settings = crate::store::Store::at(home.path()).load();
        assert_eq!((settings.music_volume, settings.difficulty), (Percent(40), Difficulty::Hard));
        assert_eq!(settings.keys["Pick(0)"], KeyCode::KeyB);
    }
}
