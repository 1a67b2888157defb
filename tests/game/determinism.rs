//! One seed and one list of commands give one game, however it is run or looked at.

use std::ops::Range;
use std::sync::Arc;

use rand::RngExt;
use switchback::sim::{Edit, Game, Setup, Snapshot};

use crate::support::random::{self, Dice};
use crate::support::{Play, setup, wave};

/// Plays each game twice: plainly, and with `wait` passing the time. Both must stay the same.
fn assert_same_as_plain_play(seeds: Range<u64>, wait: impl Fn(&mut Game, u64, &mut Dice)) {
    for (mut plain, mut dice) in random::games(seeds) {
        let mut other = Game::new(plain.setup().clone()).unwrap();
        for _ in 0..60 {
            let (command, ticks) = (random::command(&plain, &mut dice), random::wait(&mut dice));
            assert_eq!(other.apply(&command), plain.apply(&command));
            plain.run(ticks);
            wait(&mut other, ticks, &mut dice);
            assert_eq!(other.snapshot(), plain.snapshot());
            assert_eq!((other.hash(), other.pulse()), (plain.hash(), plain.pulse()));
        }
    }
}

#[test]
fn the_state_is_the_same_at_every_speed() {
    assert_same_as_plain_play(0..25, |game, mut ticks, dice| {
        let speed = 1 << dice.random_range(0..5);
        while ticks > 0 {
            game.run(ticks.min(speed));
            ticks = ticks.saturating_sub(speed);
        }
    });
}

#[test]
fn looking_at_a_game_never_changes_it() {
    assert_same_as_plain_play(100..125, |game, ticks, dice| {
        game.announcements();
        for part in [ticks / 2, ticks - ticks / 2] {
            let (wall, cell) = (game.kind("wall"), random::cell(game, dice));
            game.what_if().preview(wall, cell).ok();
            let edits = [
                Edit::Sell(random::tower_cells(game, dice)),
                Edit::Move { from: random::tower_cell(game, dice), to: cell },
                Edit::Build(wall, random::line(game, dice)),
            ];
            for edit in edits {
                game.what_if().forecast(&edit);
            }
            game.what_if().gains(|| dice.random_bool(0.9));
            game.what_if().forbidden();
            game.hops();
            game.menaces();
            game.state();
            game.announcements();
            game.run(part);
        }
    });
}

#[test]
fn a_restored_snapshot_has_the_same_future() {
    assert_same_as_plain_play(200..225, |game, ticks, dice| {
        game.run(ticks);
        if dice.random_bool(0.2) {
            let text = serde_json::to_string(&game.snapshot()).unwrap();
            let snapshot: Snapshot = serde_json::from_str(&text).unwrap();
            *game = Game::restore(game.setup().clone(), &snapshot).unwrap();
        }
    });
}

#[test]
fn the_seed_decides_the_health_of_enemies_within_the_spread() {
    let healths = |seed| {
        let mut setup = Setup { seed, ..setup("S..B", &wave("walker", 20)) };
        Arc::make_mut(&mut setup.catalog).rules.health_spread = 0.1;
        let mut game = Game::new(setup).unwrap();
        game.start_wave();
        game.roll().iter().map(|enemy| enemy.health.full).collect::<Vec<_>>()
    };
    assert_eq!(healths(1), healths(1));
    assert_ne!(healths(1), healths(2));
    assert!(healths(1).iter().all(|health| (90.0..=110.0).contains(health)));
}
