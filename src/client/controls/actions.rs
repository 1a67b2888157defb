//! What the player can ask for, and the key and the gamepad's button that each has at first.

use std::borrow::Cow;

use bevy::prelude::*;
use leafwing_input_manager::Actionlike;

use crate::client::shell::Settings;

#[derive(Actionlike, Event, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub enum Action {
    /// Picks the tower, or in the editor the tool, at this place on the bar.
    Pick(u8),
    /// Picks the one so many places further along.
    PickAlong(i8),
    Wave,
    Pause,
    Speed,
    /// Takes the first branch, where there are two.
    Upgrade,
    OtherBranch,
    Sell,
    MoveWall,
    SelectKind,
    BoxTool,
    SellTool,
    AllWaves,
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

const PICKS: [KeyCode; 11] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, KeyB]
};

/// Each with its key, its name in the settings file, which must stay, and its title.
const KEYS: [(Action, KeyCode, &str, &str); 30] = [
    (Action::Wave, KeyCode::Space, "Wave", "Next wave"),
    (Action::Pause, KeyCode::KeyP, "Pause", "Pause"),
    (Action::Speed, KeyCode::KeyF, "Speed", "Game speed"),
    (Action::Upgrade, KeyCode::KeyU, "Upgrade", "Upgrade"),
    (Action::Sell, KeyCode::KeyX, "Sell", "Sell"),
    (Action::OtherBranch, KeyCode::KeyI, "OtherBranch", "Second branch"),
    (Action::MoveWall, KeyCode::KeyM, "MoveWall", "Move a wall"),
    (Action::SelectKind, KeyCode::KeyK, "SelectKind", "Select all alike"),
    (Action::BoxTool, KeyCode::KeyV, "BoxTool", "Select by a box"),
    (Action::SellTool, KeyCode::KeyJ, "SellTool", "Sell by dragging"),
    (Action::AllWaves, KeyCode::KeyL, "AllWaves", "All waves"),
    (Action::Targeting, KeyCode::KeyT, "Targeting", "Targeting"),
    (Action::Undo, KeyCode::KeyZ, "Undo", "Undo"),
    (Action::Redo, KeyCode::KeyY, "Redo", "Redo (editor)"),
    (Action::Advice, KeyCode::KeyC, "Advice", "Coach or hint"),
    (Action::Gains, KeyCode::KeyG, "Gains", "Wall gains"),
    (Action::Damage, KeyCode::KeyH, "Damage", "Damage map"),
    (Action::NextEnemy, KeyCode::KeyN, "NextEnemy", "Select an enemy"),
    (Action::PanUp, KeyCode::KeyW, "PanUp", "Pan up"),
    (Action::PanLeft, KeyCode::KeyA, "PanLeft", "Pan left"),
    (Action::PanDown, KeyCode::KeyS, "PanDown", "Pan down"),
    (Action::PanRight, KeyCode::KeyD, "PanRight", "Pan right"),
    (Action::OrbitLeft, KeyCode::KeyQ, "OrbitLeft", "Orbit left"),
    (Action::OrbitRight, KeyCode::KeyE, "OrbitRight", "Orbit right"),
    (Action::ZoomIn, KeyCode::Equal, "ZoomIn", "Zoom in"),
    (Action::ZoomOut, KeyCode::Minus, "ZoomOut", "Zoom out"),
    (Action::FrameBoard, KeyCode::KeyR, "FrameBoard", "Whole board"),
    (Action::Help, KeyCode::F1, "Help", "Help"),
    (Action::Debug, KeyCode::F3, "Debug", "Nodes and colliders"),
    (Action::Save, KeyCode::F5, "Save", "Save"),
];

/// With Ctrl or Cmd held, these keys ask for these, and no other key asks for anything.
pub(super) const CHORDS: [(Action, KeyCode); 3] =
    [(Action::Undo, KeyCode::KeyZ), (Action::Redo, KeyCode::KeyY), (Action::Save, KeyCode::KeyS)];

/// Each with the name on the button.
pub(super) const BUTTONS: [(Action, GamepadButton, &str); 8] = [
    (Action::PickAlong(-1), GamepadButton::LeftTrigger, "LB"),
    (Action::PickAlong(1), GamepadButton::RightTrigger, "RB"),
    (Action::Upgrade, GamepadButton::West, "X"),
    (Action::Wave, GamepadButton::North, "Y"),
    (Action::Undo, GamepadButton::LeftTrigger2, "LT"),
    (Action::Speed, GamepadButton::RightTrigger2, "RT"),
    (Action::Pause, GamepadButton::LeftThumb, "L3"),
    (Action::FrameBoard, GamepadButton::RightThumb, "R3"),
];

/// An action that has a key, which the player may change.
pub struct Keyed {
    pub action: Action,
    pub title: Cow<'static, str>,
    name: Cow<'static, str>,
    default_key: KeyCode,
}

impl Keyed {
    /// It has none if the player has given its first key to another action, and it no other.
    pub(super) fn key(&self, settings: &Settings) -> Option<KeyCode> {
        let is_free = settings.keys.values().all(|&taken| taken != self.default_key);
        settings.keys.get(&*self.name).copied().or(is_free.then_some(self.default_key))
    }
}

impl Action {
    pub fn keyed() -> impl Iterator<Item = Keyed> {
        let picks = (0..).zip(PICKS).map(|(place, default_key)| {
            let (name, title) =
                (format!("Pick({place})").into(), format!("Tower {}", place + 1).into());
            Keyed { action: Self::Pick(place), title, name, default_key }
        });
        picks.chain(KEYS.map(|(action, default_key, name, title)| Keyed {
            action,
            title: title.into(),
            name: name.into(),
            default_key,
        }))
    }

    pub fn row(self) -> Option<Keyed> {
        Self::keyed().find(|row| row.action == self)
    }

    /// Gives it a key. Another action that had that takes this one's old key.
    pub(super) fn bind(self, key: KeyCode, settings: &mut Settings) {
        let Some(row) = self.row() else { return };
        if let Some(other) = Self::keyed().find(|other| other.key(settings) == Some(key)) {
            match row.key(settings) {
                Some(old) => settings.keys.insert(other.name.into(), old),
                None => settings.keys.remove(&*other.name),
            };
        }
        settings.keys.insert(row.name.into(), key);
    }
}
