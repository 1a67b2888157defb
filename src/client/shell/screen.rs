//! Which screen is up.

use bevy::prelude::*;

use super::Dialogs;

/// Below this width, in interface units, panels stack instead of standing side by side.
pub const NARROW: f32 = 1000.0;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().add_message::<Notice>().add_observer(go);
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect, serde::Serialize)]
pub enum Screen {
    #[default]
    Title,
    Levels,
    /// Saved games and replays.
    Library,
    /// A game, played or watched.
    Play,
    Editor,
}

impl Screen {
    /// Whether the board is there to be worked on, and is no backdrop.
    pub fn has_board(self) -> bool {
        matches!(self, Self::Play | Self::Editor)
    }

    /// What its panels take from the top left and the bottom right of a window of this size.
    pub fn margins(self, size: Vec2) -> [Vec2; 2] {
        match (self, size.x < NARROW) {
            (Self::Play, false) => [Vec2::new(8.0, 52.0), Vec2::new(8.0, 94.0)],
            (Self::Play, true) => [Vec2::new(4.0, 104.0), Vec2::new(4.0, 176.0)],
            (Self::Editor, false) => [Vec2::new(132.0, 56.0), Vec2::new(296.0, 50.0)],
            (Self::Editor, true) => [Vec2::new(4.0, 150.0), Vec2::new(4.0, 330.0)],
            (_, false) => [Vec2::new(400.0, 40.0), Vec2::new(40.0, 40.0)],
            (_, true) => [Vec2::new(24.0, size.y * 0.55), Vec2::new(24.0, 16.0)],
        }
    }
}

pub fn is_board_open(screen: Res<State<Screen>>, dialogs: Res<Dialogs>) -> bool {
    screen.has_board() && dialogs.is_empty()
}

/// Changes screen and closes all dialogs.
#[derive(Event, Clone, Copy)]
pub struct Go(pub Screen);

/// A line for the player that goes away by itself.
#[derive(Message, Clone)]
pub struct Notice(pub String);

fn go(go: On<Go>, mut next: ResMut<NextState<Screen>>, mut dialogs: ResMut<Dialogs>) {
    NextState::set_if_neq(&mut next, go.0);
    dialogs.clear();
}
