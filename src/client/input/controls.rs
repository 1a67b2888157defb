//! What the player can ask for with a key or a button, and the keys that each has at first.

use bevy::prelude::*;

#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Picks the tower, or in the editor the tool, at this place on the bar.
    Pick(u8),
    Wave,
    Pause,
    Speed,
    Upgrade,
    Sell,
    Targeting,
    Undo,
    Redo,
    Advice,
    Gains,
    Damage,
    NextEnemy,
    PanUp,
    PanLeft,
    PanDown,
    PanRight,
    OrbitLeft,
    OrbitRight,
    ZoomIn,
    ZoomOut,
    FrameBoard,
    Help,
    Debug,
    Save,
}

const PICKS: [KeyCode; 9] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

const OTHERS: [(Control, KeyCode, &str); 24] = [
    (Control::Wave, KeyCode::Space, "Next wave"),
    (Control::Pause, KeyCode::KeyP, "Pause"),
    (Control::Speed, KeyCode::KeyF, "Game speed"),
    (Control::Upgrade, KeyCode::KeyU, "Upgrade"),
    (Control::Sell, KeyCode::KeyX, "Sell"),
    (Control::Targeting, KeyCode::KeyT, "Targeting"),
    (Control::Undo, KeyCode::KeyZ, "Undo"),
    (Control::Redo, KeyCode::KeyY, "Redo (editor)"),
    (Control::Advice, KeyCode::KeyC, "Coach or hint"),
    (Control::Gains, KeyCode::KeyG, "Wall gains"),
    (Control::Damage, KeyCode::KeyH, "Damage map"),
    (Control::NextEnemy, KeyCode::KeyN, "Select an enemy"),
    (Control::PanUp, KeyCode::KeyW, "Pan up"),
    (Control::PanLeft, KeyCode::KeyA, "Pan left"),
    (Control::PanDown, KeyCode::KeyS, "Pan down"),
    (Control::PanRight, KeyCode::KeyD, "Pan right"),
    (Control::OrbitLeft, KeyCode::KeyQ, "Orbit left"),
    (Control::OrbitRight, KeyCode::KeyE, "Orbit right"),
    (Control::ZoomIn, KeyCode::Equal, "Zoom in"),
    (Control::ZoomOut, KeyCode::Minus, "Zoom out"),
    (Control::FrameBoard, KeyCode::KeyR, "Whole board"),
    (Control::Help, KeyCode::F1, "Help"),
    (Control::Debug, KeyCode::F3, "Nodes and colliders"),
    (Control::Save, KeyCode::F5, "Save"),
];

impl Control {
    pub fn all() -> impl Iterator<Item = Control> {
        Self::table().map(|(control, ..)| control)
    }

    fn table() -> impl Iterator<Item = (Control, KeyCode, &'static str)> {
        (0..).zip(PICKS).map(|(place, key)| (Control::Pick(place), key, "Tower")).chain(OTHERS)
    }

    fn row(self) -> (KeyCode, &'static str) {
        let row = Self::table().find(|&(control, ..)| control == self);
        row.map_or((KeyCode::Digit0, ""), |(_, key, title)| (key, title))
    }

    pub fn default_key(self) -> KeyCode {
        self.row().0
    }

    pub fn title(self) -> String {
        match self {
            Self::Pick(place) => format!("Tower {}", place + 1),
            _ => self.row().1.to_owned(),
        }
    }

    /// Its name in the settings file.
    pub fn name(self) -> String {
        format!("{self:?}")
    }
}

/// A key as its cap reads.
pub fn key_name(key: KeyCode) -> String {
    match key {
        KeyCode::Equal => "+".into(),
        KeyCode::Minus => "−".into(),
        _ => format!("{key:?}").trim_start_matches("Key").trim_start_matches("Digit").to_owned(),
    }
}
