//! What each upgrade of the selected tower would do on this maze.

use bevy::prelude::*;

use crate::bots::gain_against_wave;
use crate::client::controls::Hand;
use crate::client::shell::Frame;
use crate::client::stage::{Edited, Stage};
use crate::level::{Gold, Grade};
use crate::sim::{Edit, Stats, TowerId};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Upgrades>()
        .add_systems(Update, appraise.in_set(Frame::Think))
        .add_observer(|_: On<Edited>, mut upgrades: ResMut<Upgrades>| *upgrades = default());
}

pub struct Upgrade {
    pub grade: Grade,
    pub price: Gold,
    pub stats: Stats,
    /// How much more a lone walker would take on its way.
    pub to_walker: f64,
    /// How much more the towers could deal to the wave that is on, or else the coming one.
    pub to_wave: f64,
}

/// None, the next tier, or the two branches.
#[derive(Resource, Default, Deref)]
pub struct Upgrades {
    #[deref]
    all: Vec<Upgrade>,
    /// The tower that they are of, and whether the board was calm.
    of: Option<(TowerId, bool)>,
}

fn appraise(mut upgrades: ResMut<Upgrades>, hand: Res<Hand>, stage: If<Res<Stage>>) {
    let game = stage.game();
    let [tower] = hand.selected_towers(game)[..] else { return };
    let of = Some((tower.id, game.waves().is_calm()));
    if upgrades.of == of {
        return;
    }
    let all = game.setup().upgrades(&tower).filter_map(|(grade, price)| {
        let edit = Edit::Upgrade(tower.at, grade);
        let forecast = game.what_if().forecast(&edit);
        let to_walker = forecast.damage - game.what_if().threat().mean_along(&forecast.routes);
        Some(Upgrade {
            grade,
            price,
            stats: forecast.stats?,
            to_walker,
            to_wave: gain_against_wave(game, &edit),
        })
    });
    *upgrades = Upgrades { all: all.collect(), of };
}
