//! What each action does to a game and to the view of it.

use bevy::prelude::*;

use super::{Action, Hand, Selection, Tool};
use crate::client::camera::Rig;
use crate::client::shell::{Dialog, Notice, Open, Settings};
use crate::client::stage::{Clock, Stage, save_by_hand};
use crate::sim::{Command, Game, Targeting, Tower};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(command).add_observer(pick).add_observer(look);
}

/// A key acts on what the panel shows, or with no panel on the tower under the pointer.
fn subjects(hand: &Hand, game: &Game) -> Vec<Tower> {
    match hand.selected {
        Some(_) => hand.selected_towers(game),
        None => Vec::from_iter(hand.hover.and_then(|cell| game.tower_at(cell))),
    }
}

fn command(
    action: On<Action>,
    mut hand: ResMut<Hand>,
    mut stage: If<ResMut<Stage>>,
    mut commands: Commands,
) {
    let (game, towers) = (stage.game(), subjects(&hand, stage.game()));
    let (setup, cells) = (game.setup(), towers.iter().map(|tower| tower.at).collect());
    let command = match (*action, &towers[..]) {
        (Action::Wave, _) if !setup.is_puzzle() => Command::Wave,
        (Action::AllWaves, _) if !setup.is_puzzle() => {
            return commands.trigger(Open::dialog(Dialog::Waves));
        }
        (Action::Undo, _) => Command::Undo,
        (Action::Upgrade, [tower]) => Command::Upgrade { at: tower.at, branch: None },
        (Action::Upgrade, [_, ..]) => {
            // A branch is a choice, so one key does not make it for a whole selection.
            let choices = |tower: &Tower| setup.upgrades(tower).count();
            let cells: Vec<_> =
                towers.iter().filter(|it| choices(it) == 1).map(|it| it.at).collect();
            if cells.is_empty() && towers.iter().any(|tower| choices(tower) > 1) {
                commands.write_message(Notice("Choose their branch in the panel.".into()));
            }
            Command::UpgradeAll { cells, branch: None }
        }
        (Action::OtherBranch, [tower]) => {
            let Some((grade, _)) = setup.upgrades(tower).nth(1) else { return };
            let branch = setup.catalog[tower.kind].branch(grade).map(|branch| branch.name.clone());
            Command::Upgrade { at: tower.at, branch }
        }
        (Action::Sell, [tower]) => Command::Sell { at: tower.at },
        (Action::Sell, [_, ..]) => Command::SellAll { cells },
        (Action::Targeting, _) => {
            let Some(first) = towers.iter().find(|tower| tower.spec(&setup.catalog).aims()) else {
                return;
            };
            let mut later = Targeting::ALL.into_iter().skip_while(|&mode| mode != first.targeting);
            Command::TargetAll { cells, mode: later.nth(1).unwrap_or(Targeting::ALL[0]) }
        }
        (Action::SelectKind, [_, ..]) => {
            let is_alike = |other: &Tower| towers.iter().any(|tower| tower.kind == other.kind);
            return hand.selected = Selection::of_towers(game.towers().filter(is_alike));
        }
        (Action::MoveWall, [wall]) if wall.kind == setup.catalog.wall() && stage.is_live() => {
            hand.put_down();
            return hand.tool = Some(Tool::Move(wall.at));
        }
        _ => return,
    };
    stage.order(&command);
}

fn pick(action: On<Action>, mut hand: ResMut<Hand>, stage: If<Res<Stage>>) {
    let towers = stage.game().setup().towers().map(Tool::Build);
    let tools: Vec<_> =
        [None].into_iter().chain(towers.chain([Tool::Box, Tool::Sell]).map(Some)).collect();
    let toggled = |tool| Some(tool).filter(|_| hand.tool != Some(tool));
    let tool = match *action {
        Action::Pick(place) => {
            let Some(kind) = stage.game().setup().towers().nth(place.into()) else { return };
            Some(Tool::Build(kind))
        }
        Action::PickAlong(by) => {
            let now = tools.iter().position(|&tool| tool == hand.tool).unwrap_or(0);
            tools[(now + tools.len()).saturating_add_signed(by.into()) % tools.len()]
        }
        Action::BoxTool => toggled(Tool::Box),
        Action::SellTool => toggled(Tool::Sell),
        Action::NextEnemy => {
            let after = |id| !matches!(hand.selected, Some(Selection::Enemy(it)) if id <= it);
            let ids = stage.game().enemies().into_iter().map(|view| view.enemy.id);
            return hand.selected = ids.filter(|&id| after(id)).min().map(Selection::Enemy);
        }
        _ => return,
    };
    if stage.is_live() {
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
