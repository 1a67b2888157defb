//! Which of a tower's two branches does more on a level.

use std::collections::BTreeMap;

use switchback::bots::{Bot, gain_against_wave, play};
use switchback::level::{Fault, Grade, TowerKind};
use switchback::nav::Cell;
use switchback::sim::{Command, Edit, Game, Mode, Setup};

use super::{played, toughened};

/// How many places are tried for each tower.
const SITES: usize = 24;
/// So that the towers that stand leave something to hit.
const TOUGHER: f64 = 4.0;

/// For each tower on offer that branches, the damage that each branch adds to the level's last
/// wave, from the best of some places in the maze that `mazer` has built by then.
pub fn duels(setup: &Setup) -> Result<BTreeMap<TowerKind, [f64; 2]>, Fault> {
    let ready =
        played(setup.clone(), Bot::Mazer, Some(setup.level.waves.len() as u32 - 1))?.snapshot();
    let arena = Setup { mode: Mode::Sandbox, ..toughened(setup, TOUGHER) };
    let fresh = || {
        Game::restore(arena.clone(), &ready)
            .map_err(|cause| Fault::in_file(&setup.level.name, cause, ""))
    };
    let (before, mut results) = (last_wave(fresh()?), BTreeMap::new());
    for kind in setup.towers().filter(|&kind| !setup.catalog[kind].branches.is_empty()) {
        let mut added = [0.0; 2];
        for (added, grade) in
            added.iter_mut().zip(setup.catalog[kind].grades().filter(|it| it.branch.is_some()))
        {
            let mut game = fresh()?;
            let tried = sites(&game, kind).into_iter().map(|at| {
                let gain = raise(&mut game, kind, grade, at);
                (0..grade.tier.0).for_each(|_| drop(game.apply(&Command::Undo)));
                (gain, at)
            });
            if let Some((_, at)) = tried.max_by(|a, b| a.0.total_cmp(&b.0)) {
                raise(&mut game, kind, grade, at);
                *added = last_wave(game) - before;
            }
        }
        results.insert(kind, added);
    }
    Ok(results)
}

/// Places beside the routes where a tower changes none of them, evenly spread.
fn sites(game: &Game, kind: TowerKind) -> Vec<Cell> {
    let (routes, lengths) = (game.board().routes(), game.board().lengths());
    let mut sites: Vec<Cell> =
        routes.iter().flat_map(|it| &it.cells).flat_map(|it| it.sides()).collect();
    sites.sort_unstable();
    sites.dedup();
    sites.retain(|&at| game.what_if().preview(kind, at).is_ok_and(|then| then == lengths));
    sites.iter().copied().step_by(sites.len().div_ceil(SITES).max(1)).collect()
}

/// Builds a tower up to a branch, and tells what the bots expect it to add to the coming wave.
fn raise(game: &mut Game, kind: TowerKind, last: Grade, at: Cell) -> f64 {
    let spec = game.setup().catalog[kind].clone();
    let branch = spec.branch(last).map(|branch| branch.name.clone());
    let steps =
        spec.grades().filter(|&grade| grade.branch.is_none() || grade == last).map(|grade| {
            let (edit, command) = match grade {
                Grade::FIRST => {
                    (Edit::Build(kind, vec![at]), Command::Build { tower: spec.name.clone(), at })
                }
                _ => (Edit::Upgrade(at, grade), Command::Upgrade { at, branch: branch.clone() }),
            };
            let gain = gain_against_wave(game, &edit);
            game.apply(&command).map_or(0.0, |_| gain)
        });
    steps.sum()
}

/// All the damage that the towers have dealt once the coming wave is over.
fn last_wave(mut game: Game) -> f64 {
    let limit = game.waves().called() + 1;
    play(&mut game, Bot::Idle, Some(limit));
    game.towers().map(|tower| tower.damage).sum()
}
