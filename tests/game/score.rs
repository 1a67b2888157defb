//! What a game scores, and its account of leaks and towers.

use switchback::level::Points;
use switchback::sim::{Command, Difficulty, Game, Leak, Outcome, Score, Way};
use switchback::store::Best;

use crate::support::{Play, game, group, wave};

const FIELD: &str = "S...B\n.....";

fn to_the_end(game: &mut Game) {
    game.run_until(|game| game.ledger().outcome != Outcome::Playing);
}

#[test]
fn a_win_scores_its_maze_its_early_calls_its_gold_and_its_lives() {
    let mut game = game(FIELD, &format!("moves = 4\n{}", wave("walker", 1).repeat(2)));
    game.build("wall", [2, 0]);
    game.start_wave();
    game.apply(&Command::Wave).unwrap();
    assert_eq!(game.score().total(), Points(40 * 25));
    game.build("gun", [4, 1]);
    game.sell([4, 1]);
    to_the_end(&mut game);
    let [maze, early, thrift, lives] = [2 * 60, 40 * 25, 2 * (996 + 40), 18 * 100].map(Points);
    assert_eq!(game.score(), Score { maze, early, thrift, lives });
    assert_eq!(Best::of(&game).score_on(Difficulty::Normal), Some(game.state().score));
}

#[test]
fn a_maze_scores_only_if_it_stands_at_both_ends_of_the_wave() {
    for is_there_at_first in [true, false] {
        let mut game = game(FIELD, &format!("moves = 4\n{}", wave("flyer", 1)));
        is_there_at_first.then(|| game.build("wall", [2, 0]));
        game.start_wave();
        if is_there_at_first {
            game.sell([2, 0])
        } else {
            game.build("wall", [2, 0])
        }
        to_the_end(&mut game);
        assert_eq!(game.score().maze, Points(40));
    }
}

#[test]
fn leaks_are_told_apart_by_wave_kind_spawn_and_way() {
    let mut game =
        game(FIELD, &(wave("walker", 2) + &group("flyer", 1, 0.0) + &group("vaulter", 1, 0.0)));
    game.build("wall", [2, 0]);
    game.start_wave();
    to_the_end(&mut game);
    let told = |&(Leak { wave, spawn, way, .. }, count): &(Leak, u64)| {
        (wave, spawn.unwrap().x, way, count)
    };
    let leaks: Vec<_> = game.ledger().leaks.iter().map(told).collect();
    assert_eq!(leaks, [(1, 0, Way::Foot, 2), (1, 0, Way::Air, 1), (1, 0, Way::Vault, 1)]);
}

#[test]
fn earnings_rank_the_kinds_of_tower_by_damage_for_their_gold() {
    let mut game = game(FIELD, &wave("walker", 1));
    game.drag("tesla", &[[0, 1], [1, 1]]);
    game.build("sniper", [2, 1]);
    game.build("wall", [3, 1]);
    game.start_wave();
    let earnings: Vec<_> =
        game.earnings().iter().map(|it| (it.kind, it.count, it.damage_per_gold())).collect();
    assert_eq!(
        earnings,
        [(game.kind("sniper"), 1, 50.0 / 40.0), (game.kind("tesla"), 2, 32.0 / 80.0)]
    );
}
