//! What each action does to a game and to the view of it.

use bevy::prelude::*;

use super::{Action, Hand, Selection};
use crate::client::camera::Rig;
use crate::client::shell::Settings;
use crate::client::stage::{Clock, Stage, save_by_hand};
use crate::sim::{Command, Targeting};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(command).add_observer(pick).add_observer(look);
}

fn command(action: On<Action>, mut hand: ResMut<Hand>, mut stage: If<ResMut<Stage>>) {
    let game = stage.game();
    // A key acts on what the panel shows, or with no panel on the tower under the pointer.
    let cell = match hand.selected {
        Some(Selection::Tower(cell)) => Some(cell),
        Some(_) => None,
        None => hand.hover,
    };
    let command = match (*action, cell.and_then(|cell| game.tower_at(cell))) {
        (Action::Wave, _) if !game.setup().is_puzzle() => Command::Wave,
        (Action::Undo, _) => Command::Undo,
        (Action::Upgrade, Some(tower)) => Command::Upgrade { at: tower.at },
        (Action::Sell, Some(tower)) => {
            hand.selected = None;
            Command::Sell { at: tower.at }
        }
        (Action::Targeting, Some(tower)) => {
            let mut later = Targeting::ALL.into_iter().skip_while(|&mode| mode != tower.targeting);
            Command::Target { at: tower.at, mode: later.nth(1).unwrap_or(Targeting::ALL[0]) }
        }
        _ => return,
    };
    stage.order(&command);
}

fn pick(action: On<Action>, mut hand: ResMut<Hand>, stage: If<Res<Stage>>) {
    // The bar has the empty hand first, and then the towers.
    let tools: Vec<_> = [None].into_iter().chain(stage.game().setup().towers().map(Some)).collect();
    let place = match *action {
        Action::Pick(place) => usize::from(place) + 1,
        Action::PickAlong(by) => {
            let now = tools.iter().position(|&tool| tool == hand.tool).unwrap_or(0);
            (now + tools.len()).saturating_add_signed(by.into()) % tools.len()
        }
        Action::NextEnemy => {
            let after = |id| !matches!(hand.selected, Some(Selection::Enemy(it)) if id <= it);
            let ids = stage.game().enemies().into_iter().map(|view| view.enemy.id);
            return hand.selected = ids.filter(|&id| after(id)).min().map(Selection::Enemy);
        }
        _ => return,
    };
    if let Some(&tool) = tools.get(place).filter(|_| stage.is_live()) {
        hand.put_down();
        hand.tool = tool;
    }
}

fn look(
    action: On<Action>,
    mut clock: ResMut<Clock>,
    mut rig: ResMut<Rig>,
    mut commands: Commands,
) {
    let mut change = |change: fn(&mut Settings)| {
        commands.queue(move |world: &mut World| Settings::change(world, change))
    };
    match *action {
        Action::Pause => clock.paused ^= true,
        Action::Speed => clock.speed = clock.speed.next(),
        Action::FrameBoard => rig.frame_board(),
        // The damage map hides the gains, so asking for those puts it away.
        Action::Gains => {
            change(|it| it.show_gains = std::mem::take(&mut it.show_damage) || !it.show_gains)
        }
        Action::Damage => change(|it| it.show_damage ^= true),
        Action::Save => commands.run_system_cached(save_by_hand),
        _ => {}
    }
}
