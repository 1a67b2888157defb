//! Each enemy's rule, and the price of juggling them.

use switchback::level::EnemyKind;
use switchback::nav::{Cell, Hop};
use switchback::sim::{Command, Edit, Gait, Game, Outcome, Refusal};

use crate::support::{Play, assert_near, cells, game, group, wave};

/// Two ways from the spawn to the base, each with one cell to build on at its far end.
const TWO_EXITS: &str = "
    ______S______
    _###########_
    .###########.
    ______B______";
const EXITS: [[i32; 2]; 2] = [[0, 2], [12, 2]];

/// A wall at [2, 0] and a longer one from [6, 0] each force a detour.
fn hurdles(waves: &str) -> Game {
    let mut game = game("S.......B\n.........\n.........\n.........", waves);
    game.drag("wall", &[[2, 0], [6, 0], [6, 1], [6, 2]]);
    game
}

#[test]
fn each_kind_crosses_at_its_own_speed_and_costs_its_own_lives() {
    for (enemy, ticks, harm) in [("walker", 180.0, 1), ("runner", 60.0, 1), ("boss", 180.0, 5)] {
        let mut game = game("S.....B", &wave(enemy, 1));
        game.start_wave();
        assert_near(game.run_until(|game| game.waves().is_calm()) as f64, ticks, 1.0);
        assert_eq!(game.lives(), 20 - harm);
    }
}

#[test]
fn a_group_is_dealt_over_the_spawns_in_turn_a_gap_apart() {
    let mut game = game("S.B.S", &format!("[[wave]]\n{}", group("dummy", 3, 0.5)));
    game.start_wave();
    assert_eq!(game.run_until(|game| game.enemies().len() == 2), 30);
    assert_eq!(game.run_until(|game| game.enemies().len() == 3), 30);
    let spawns: Vec<_> = game.roll().iter().map(|enemy| enemy.stride.from).collect();
    assert_eq!(spawns, cells(&[[0, 0], [4, 0], [0, 0]]));
}

#[test]
fn the_dealing_goes_on_from_group_to_group_and_from_wave_to_wave() {
    let waves = wave("dummy", 1) + &group("dummy", 1, 0.0) + &wave("dummy", 2) + &wave("dummy", 1);
    let mut game = game("S.S.S.B", &waves);
    (0..3).for_each(|_| game.start_wave());
    let spawns: Vec<_> = game.roll().iter().map(|enemy| enemy.stride.from.x).collect();
    assert_eq!(spawns, [0, 2, 4, 0, 2]);
}

#[test]
fn a_flyer_goes_straight_by_the_checkpoints_and_holds_nothing() {
    let mut game = game("S.#.1\n..#..\n..#..\nB....", &wave("flyer", 1));
    assert_eq!(game.board().air_lanes(), [cells(&[[0, 0], [4, 0], [0, 3]])]);
    game.start_wave();
    assert_near(game.remaining(&game.roll()[0]), 4.0 + 5.0, 1e-4);
    game.run(30);
    game.build("wall", [1, 0]);
    assert_near(game.run_until(|game| game.waves().is_calm()) as f64, 270.0 - 30.0, 1.0);
    assert_eq!(game.lives(), 19);
}

#[test]
fn armour_takes_the_same_off_every_hit_but_never_all() {
    for (tower, wound) in [("flame", 10.0 - 6.0), ("frost", 0.15)] {
        let mut game = game("BS.", &wave("armoured", 1));
        game.build(tower, [2, 0]);
        game.start_wave();
        assert_near(game.wounds()[0], wound, 1e-9);
    }
}

#[test]
fn a_shield_goes_first_and_grows_back_only_when_left_alone() {
    let mut game = game("BS.", &wave("shielded", 1));
    game.build("sniper", [2, 0]);
    game.start_wave();
    let shield = |game: &Game| game.roll()[0].health.shield;
    assert_eq!((shield(&game), game.wounds()), (0.0, vec![20.0]));
    game.run(120);
    assert_eq!(shield(&game), 0.0);
    game.run(60);
    assert_near(shield(&game), 15.0, 0.3);
    game.run(120);
    assert_eq!((shield(&game), game.wounds()), (30.0, vec![20.0]));
}

#[test]
fn a_healer_mends_those_near_it_but_not_itself_and_pulses_do_not_add_up() {
    let wounds_after_a_pulse = |healers| {
        // Three dummies bring the dealing back to the first spawn, and the beam wounds them all.
        let mut game = game(".SS..S.B", &(wave("dummy", 3) + &group("healer", healers, 0.0)));
        game.build("beam", [0, 0]);
        game.run(1);
        game.start_wave();
        game.run(60);
        game.wounds()
    };
    assert_eq!(wounds_after_a_pulse(1), [10.0, 10.0, 20.0, 20.0]);
    assert_eq!(wounds_after_a_pulse(2), [10.0, 10.0, 20.0, 10.0, 10.0]);
}

#[test]
fn a_splitter_leaves_its_pieces_where_it_dies_and_the_wave_waits_for_them() {
    let mut game = game("S.......B\n.........", &wave("splitter", 1));
    game.start_wave();
    game.run(75);
    game.build("sniper", [0, 1]);
    game.run(1);
    let name = |kind: EnemyKind| game.setup().catalog[kind].name.as_str();
    let pieces: Vec<_> =
        game.roll().iter().map(|it| (name(it.enemy.kind), it.stride.from)).collect();
    assert_eq!(pieces, [("swarm", Cell::new(2, 0)); 3]);
    game.run_until(|game| game.waves().is_calm());
    assert_eq!(game.lives(), 17);
}

#[test]
fn a_vaulter_hops_once_over_the_tower_that_saves_it_most_as_marked_beforehand() {
    let mut game = hurdles(&wave("vaulter", 1));
    let [Hop { from, over, to }] = game.hops()[..] else { panic!("one hop is marked") };
    assert_eq!(over.x, 6);
    game.start_wave();
    let mut hops = Vec::new();
    game.run_until(|game| {
        let strides = game.enemies().into_iter().map(|enemy| enemy.stride);
        hops.extend(strides.filter(|it| it.gait == Gait::Hop).map(|it| (it.from, it.next)));
        game.waves().is_calm()
    });
    hops.dedup();
    assert_eq!(hops, [(from, to)]);
}

#[test]
fn a_vaulter_chooses_anew_when_the_maze_changes() {
    let mut game = hurdles(&wave("vaulter", 1));
    game.start_wave();
    game.run(5);
    game.sell([6, 0]);
    assert_eq!(game.hops().iter().map(|hop| hop.over).collect::<Vec<_>>(), cells(&[[2, 0]]));
}

#[test]
fn a_vaulter_in_the_air_holds_only_its_landing_cell() {
    let mut game = hurdles(&wave("vaulter", 1));
    game.start_wave();
    game.run_until(|game| game.roll()[0].stride.gait == Gait::Hop);
    let stride = game.roll()[0].stride;
    assert_eq!(game.try_build("wall", stride.next.into()), Err(Refusal::EnemyInTheWay));
    game.build("wall", stride.from.into());
}

#[test]
fn a_vaulter_is_kept_a_way_on_foot() {
    let mut game = game("S.......B\n.#######.\n.........", &wave("vaulter", 1));
    game.start_wave();
    game.run_until(|game| game.roll()[0].stride.from == Cell::new(3, 0));
    game.build("wall", [1, 0]);
    assert_eq!(game.try_build("wall", [6, 0]).unwrap_err().reason(), "traps_enemy");
}

#[test]
fn opening_two_exits_in_turn_makes_an_enemy_faster_until_it_gets_through() {
    let mut game = game(TWO_EXITS, &wave("walker", 1));
    let [mut open, mut shut] = EXITS;
    game.build("wall", shut);
    game.start_wave();
    let mut speeds = Vec::new();
    for _ in 0..100 {
        game.run(100);
        let Some(enemy) = game.state().enemies.pop() else { break };
        speeds.push(enemy.speed);
        game.sell(shut);
        if game.try_build("wall", open).is_err() {
            break;
        }
        std::mem::swap(&mut open, &mut shut);
    }
    game.run(600);
    assert!(speeds.starts_with(&[2.0, 3.0, 4.0]), "{speeds:?}");
    assert_eq!((game.lives(), game.ledger().outcome), (19, Outcome::Won));
}

#[test]
fn a_turn_is_foretold_and_costs_nothing_if_it_is_undone_in_time() {
    let mut game = game(TWO_EXITS, &wave("walker", 3));
    game.start_wave();
    game.run(40);
    let blocking = |exit| Edit::Build(game.kind("wall"), cells(&[exit]));
    let [ahead, behind] = EXITS.map(blocking);
    assert_eq!(
        (game.what_if().forecast(&ahead).turned, game.what_if().forecast(&behind).turned),
        (3, 0)
    );
    game.build("wall", EXITS[0]);
    game.apply(&Command::Undo).unwrap();
    game.run(60);
    assert!(game.roll().iter().all(|enemy| enemy.pace.turns == 0));
}
