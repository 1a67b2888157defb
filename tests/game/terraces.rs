//! Cliffs, ramps, the reach of high ground, and towers that need level ground.

use switchback::sim::{Command, Game, Refusal};

use crate::support::{Play, cells, game, wave};

fn terraced(map: &str, heights: &str, rest: &str) -> Game {
    game(map, &format!("heights = '''\n{heights}'''\n{rest}"))
}

#[test]
fn the_route_climbs_by_the_ramp_and_the_ramp_is_a_chokepoint() {
    let mut game = terraced("S..B\n....\n./..", "0011\n0011\n0011", "moves = 4");
    assert_eq!(game.length(), 7.0);
    assert_eq!(game.try_build("wall", [1, 2]), Err(Refusal::Unbuildable));
    assert_eq!(game.what_if().forbidden(), cells(&[[2, 2]]));
}

#[test]
fn only_a_flyer_passes_a_cliff() {
    for (enemy, way) in [("flyer", 3.0), ("vaulter", 7.0)] {
        let mut game = terraced(
            "S..B\n....\n./..",
            "0011\n0011\n0011",
            &format!("moves = 4\n{}", wave(enemy, 1)),
        );
        game.build("wall", [1, 0]);
        game.start_wave();
        assert_eq!(game.remaining(&game.roll()[0]), way);
    }
}

#[test]
fn a_tower_reaches_further_for_each_terrace_above_its_target_and_no_less_from_below() {
    // An archer's range is 1.5, and each terrace adds 1.
    for (heights, x, wound) in [
        ("00000", 3, 0.0),
        ("00010", 3, 10.0),
        ("00001", 4, 0.0),
        ("00002", 4, 10.0),
        ("33000", 2, 10.0),
    ] {
        let mut game = terraced("BS...", heights, &wave("dummy", 1));
        game.build("archer", [x, 0]);
        game.start_wave();
        assert_eq!(game.wounds(), [wound], "{heights}");
    }
}

#[test]
fn a_large_tower_needs_level_ground_takes_in_walls_and_answers_to_any_of_its_cells() {
    let mut game = terraced("S___B\n.....\n.....", "00000\n00011\n00011", "");
    assert_eq!(game.try_build("bombard", [2, 1]), Err(Refusal::Uneven));
    assert_eq!(game.try_build("bombard", [4, 1]), Err(Refusal::OffBoard));
    game.drag("wall", &[[3, 1], [4, 2]]);
    let before = game.hash();
    game.build("bombard", [3, 1]);
    assert_eq!((game.gold(), game.towers().count()), (1000 - 40, 1));
    assert_eq!(game.state().towers[0].cells, cells(&[[3, 1], [4, 1], [3, 2], [4, 2]]));
    game.sell([4, 2]);
    assert!(game.is_free([3, 1]) && game.is_free([4, 2]));
    (0..2).for_each(|_| drop(game.apply(&Command::Undo).unwrap()));
    assert_eq!(game.hash(), before);
}

#[test]
fn a_large_tower_waits_until_all_of_its_cells_are_clear() {
    let mut game = game(".....\nS...B\n.....", &wave("walker", 1));
    game.start_wave();
    assert_eq!(game.queue("bombard", &[[1, 0]]).waiting, cells(&[[1, 0]]));
    game.run_until(|game| game.towers().count() == 1);
    assert_eq!(game.roll()[0].stride.from, [3, 1].into());
}
