//! Keeps track of what the bosses on the board and in the coming wave mean to do.

use bevy::prelude::*;

use crate::client::shell::Frame;
use crate::client::stage::{Edited, Stage};
use crate::sim::Menace;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menaces>()
        .add_systems(Update, look_ahead.in_set(Frame::Think))
        .add_observer(|_: On<Edited>, mut menaces: ResMut<Menaces>| menaces.second = None);
}

#[derive(Resource, Default, Deref)]
pub struct Menaces {
    #[deref]
    all: Vec<Menace>,
    /// The second of play that they were found for.
    second: Option<u64>,
}

fn look_ahead(mut menaces: ResMut<Menaces>, stage: If<Res<Stage>>) {
    // With nobody on the board only an edit changes anything.
    let game = stage.game();
    let second =
        Some(if game.waves().is_calm() { 0 } else { 1 + game.ledger().tick.seconds() as u64 });
    if menaces.second != second {
        *menaces = Menaces { all: stage.game().menaces(), second };
    }
}
