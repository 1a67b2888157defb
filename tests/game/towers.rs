//! Each tower's rule. Dummies stand on the spawns, and are listed in the spawns' reading order.

use switchback::sim::{Command, Game, Refusal, Targeting};

use crate::support::{Play, assert_near, game, group, wave};

/// A game just after one tower's first chance to fire at an enemy on each spawn.
fn volley(map: &str, enemy: &str, tower: &str, at: [i32; 2]) -> Game {
    let mut game = game(map, &wave(enemy, map.matches('S').count() as u32));
    game.build(tower, at);
    game.start_wave();
    game
}

#[test]
fn a_wall_does_no_harm() {
    let mut game = volley("S..B\n....", "dummy", "wall", [1, 1]);
    game.run(120);
    assert_eq!(game.wounds(), [0.0]);
}

#[test]
fn a_gun_hurts_when_its_shot_arrives_and_fires_again_once_reloaded() {
    let mut game = volley("BS...", "dummy", "gun", [3, 0]);
    assert_eq!((game.projectiles().len(), game.wounds()), (1, vec![0.0]));
    // Two cells at fifteen a second, then a shot every quarter of a second.
    assert_near(game.run_until(|game| game.wounds() == [5.0]) as f64, 8.0, 1.0);
    assert_eq!(game.run_until(|game| game.wounds() == [10.0]), 15);
}

#[test]
fn a_tower_ignores_what_is_out_of_range() {
    let mut game = volley("BS....", "dummy", "gun", [5, 0]);
    game.run(60);
    assert_eq!(game.wounds(), [0.0]);
}

#[test]
fn an_upgrade_costs_its_price_and_hits_harder_up_to_the_top_tier() {
    let mut game = game("BS..", &wave("dummy", 1));
    game.build("gun", [3, 0]);
    game.upgrade([3, 0]);
    assert_eq!(game.gold(), 1000 - 12 - 20);
    assert_eq!(
        game.refusal(Command::Upgrade { at: [3, 0].into(), branch: None }),
        Refusal::TopTier
    );
    game.start_wave();
    game.run(12);
    assert_eq!(game.wounds(), [8.0]);
}

#[test]
fn a_mortar_splashes_around_its_target_but_cannot_aim_close_by() {
    let mut game = volley("BSSS....\n......S.", "dummy", "mortar", [6, 0]);
    game.run(60);
    assert_eq!(game.wounds(), [20.0, 20.0, 0.0, 0.0]);
    let mut game = volley("BS..", "dummy", "mortar", [2, 0]);
    game.run(60);
    assert_eq!(game.wounds(), [0.0]);
}

#[test]
fn only_towers_that_hit_air_hurt_flyers() {
    for (tower, hurts) in [("gun", true), ("mortar", false), ("flame", false)] {
        let mut game = volley("S.........B\n...........", "flyer", tower, [4, 1]);
        game.run(240);
        assert_eq!(game.wounds()[0] > 0.0, hurts, "{tower}");
    }
}

#[test]
fn a_ground_splash_spares_the_flyer_above_it() {
    let both = wave("walker", 1) + &group("flyer", 1, 0.0);
    let mut game = game("S.......B\n.........", &both);
    game.build("mortar", [4, 1]);
    game.start_wave();
    game.run(60);
    assert_eq!(game.wounds(), [20.0, 0.0]);
}

#[test]
fn frost_slows_for_a_while_and_only_the_coldest_counts() {
    let walked = |game: &mut Game| {
        let before = game.remaining(&game.roll()[0]);
        game.run(30);
        before - game.remaining(&game.roll()[0])
    };
    for (upgraded, slowed) in [(None, 0.5), (Some([0, 1]), 0.25), (Some([1, 1]), 0.25)] {
        let mut game = game("S.......B\n.........", &wave("walker", 1));
        game.drag("frost", &[[0, 1], [1, 1]]);
        upgraded.into_iter().for_each(|at| game.upgrade(at));
        game.start_wave();
        assert_near(walked(&mut game), slowed, 1e-3);
        game.run(30);
        assert_near(walked(&mut game), 1.0, 1e-3);
    }
}

#[test]
fn a_sniper_hits_from_afar_at_once_and_through_armour() {
    assert_eq!(volley("BS.......", "armoured", "sniper", [8, 0]).wounds(), [50.0]);
}

#[test]
fn a_beam_pierces_all_along_one_row_out_to_its_range() {
    let map = "
        S.S.S.S.S
        ...S....S
        B........";
    let game = volley(map, "dummy", "beam", [7, 0]);
    assert_eq!(game.wounds(), [0.0, 20.0, 20.0, 20.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_flame_ring_burns_everyone_around_it() {
    let map = "
        S.S..
        S..S.
        .S..B";
    assert_eq!(volley(map, "dummy", "flame", [1, 1]).wounds(), [10.0, 10.0, 10.0, 0.0, 10.0]);
}

#[test]
fn lightning_jumps_on_to_the_nearest_weaker_each_time_until_its_jumps_or_reach_end() {
    assert_eq!(volley(".S.S.S.SB", "dummy", "tesla", [0, 0]).wounds(), [16.0, 8.0, 4.0, 0.0]);
    assert_eq!(volley(".S.S..SB", "dummy", "tesla", [0, 0]).wounds(), [16.0, 8.0, 0.0]);
}

#[test]
fn a_beacon_boosts_its_neighbours_and_only_the_best_counts() {
    let wound = |prepare: &dyn Fn(&mut Game)| {
        let mut game = game("BS.....\n.......", &(wave("dummy", 1) + "health = 10"));
        game.build("sniper", [3, 0]);
        prepare(&mut game);
        game.start_wave();
        game.wounds()[0]
    };
    assert_eq!(wound(&|game| game.build("beacon", [4, 1])), 75.0);
    assert_eq!(wound(&|game| game.build("beacon", [5, 0])), 50.0);
    assert_eq!(wound(&|game| drop(game.drag("beacon", &[[4, 0], [4, 1]]))), 75.0);
    let with_a_better_one = |game: &mut Game| {
        game.drag("beacon", &[[4, 0], [5, 0]]);
        game.upgrade([5, 0]);
    };
    assert_eq!(wound(&with_a_better_one), 100.0);
    let with_one_sold = |game: &mut Game| {
        game.build("beacon", [4, 0]);
        game.sell([4, 0]);
    };
    assert_eq!(wound(&with_one_sold), 50.0);
}

#[test]
fn each_targeting_picks_its_enemy_and_first_goes_by_remaining_route() {
    // The last spawn is the nearest to the base as the crow flies, and the farthest on foot.
    let map = "
        .S..S...B
        .########
        ..S.....S
        .........";
    let dummies = wave("dummy", 4) + &group("dummy", 1, 0.0) + "health = 2";
    use Targeting::*;
    for (mode, victim) in [(First, 1), (Last, 3), (Strongest, 4), (Closest, 2)] {
        let mut game = game(map, &dummies);
        game.build("sniper", [3, 3]);
        game.apply(&Command::Target { at: [3, 3].into(), mode }).unwrap();
        game.start_wave();
        let mut expected = [0.0; 5];
        expected[victim] = 50.0;
        assert_eq!(game.wounds(), expected, "{mode:?}");
    }
}

#[test]
fn a_tower_is_credited_with_its_kills_and_no_more_damage_than_was_there_to_do() {
    let mut game = game("BS..", &(wave("dummy", 2) + "health = 0.25"));
    game.build("flame", [2, 0]);
    game.start_wave();
    game.run_until(|game| game.waves().is_calm());
    let tower = game.towers().next().unwrap();
    assert_eq!((tower.damage, tower.kills, game.ledger().kills), (50.0, 2, 2));
}

#[test]
fn a_shot_outlives_its_tower_and_is_not_credited_to_a_wall_built_in_its_place() {
    let mut game = volley("BS...", "dummy", "gun", [3, 0]);
    game.sell([3, 0]);
    game.build("wall", [3, 0]);
    game.run(30);
    assert_eq!((game.wounds(), game.towers().next().unwrap().damage), (vec![5.0], 0.0));
}
