//! What a shot does, however towers are combined, sold and built again.

use rand::RngExt;
use switchback::sim::{Announcement, Command, Game};

use crate::support::{Play, assert_near, catalog_with, game, group, random, setup_with, wave};

const LANE: &str = "S..........B\n............";

fn shots_fired(game: &mut Game) -> usize {
    game.announcements().iter().filter(|it| matches!(it, Announcement::Fired { .. })).count()
}

#[test]
fn a_tower_fires_once_a_reload_however_it_is_rebuilt() {
    for sites in [[[3, 1]; 2], [[3, 1], [4, 1]]] {
        let mut game = game(LANE, &(wave("dummy", 1) + "health = 100"));
        game.announcements();
        game.build("sniper", sites[0]);
        game.start_wave();
        for turn in 0..20 {
            game.sell(sites[turn % 2]);
            game.build("wall", sites[(turn + 1) % 2]);
            game.build("sniper", sites[(turn + 1) % 2]);
            game.run(1);
        }
        game.run(600 - 21);
        assert_eq!(shots_fired(&mut game), 1);
        game.run(1);
        assert_eq!(shots_fired(&mut game), 1);
    }
}

#[test]
fn a_new_tower_waits_no_longer_than_its_own_reload_and_not_for_a_sale_that_was_undone() {
    for (undone, ticks) in [(false, 16), (true, 1)] {
        let mut game = game(LANE, &(wave("dummy", 1) + "health = 100"));
        game.build("sniper", [3, 1]);
        game.start_wave();
        game.sell([3, 1]);
        if undone {
            game.apply(&Command::Undo).unwrap();
        }
        game.build("gun", [1, 1]);
        assert_eq!(game.run_until(|game| !game.projectiles().is_empty()), ticks);
    }
}

#[test]
fn four_snipers_kill_four_enemies() {
    let mut game = game(LANE, &(wave("dummy", 4) + "health = 0.5"));
    game.drag("sniper", &[[1, 1], [2, 1], [3, 1], [4, 1]]);
    game.start_wave();
    assert_eq!(game.towers().map(|tower| tower.kills).collect::<Vec<_>>(), [1; 4]);
}

#[test]
fn shots_in_flight_count_towards_a_kill_by_what_armour_lets_through() {
    // Each has 15 health, and armour lets 0.75 of a gun's 5 through.
    for (enemy, shots) in [("dummy", 3), ("armoured", 20), ("shielded", 4)] {
        let mut game = game(LANE, &(wave(enemy, 1) + "health = 0.149"));
        game.announcements();
        game.drag("gun", &[[1, 1], [2, 1], [0, 1], [3, 0], [2, 0]]);
        game.start_wave();
        game.run_until(|game| game.waves().is_calm());
        assert_eq!(shots_fired(&mut game), shots, "{enemy}");
    }
}

#[test]
fn a_shot_too_slow_to_catch_its_target_does_not_hold_the_others_fire() {
    let weapon = "weapon = { damage = 99, reload = 9, range = 3 }";
    let snail = format!(
        "[[tower]]\nname = 'snail'\ntier = [{{ price = 9, {weapon}, shot = {{ speed = 1 }} }}]"
    );
    let mut game = Game::new(setup_with(catalog_with(&snail), LANE, &wave("runner", 1))).unwrap();
    game.build("snail", [0, 1]);
    game.build("sniper", [11, 1]);
    game.start_wave();
    game.run_until(|game| game.waves().is_calm());
    assert_eq!((game.lives(), game.towers().last().unwrap().kills), (20, 1));
}

#[test]
fn an_enemy_is_as_slow_as_the_strongest_chill_that_is_still_running() {
    for seed in 0..12 {
        let mut dice = random::dice(seed);
        // Each tower's factor on speed, the ticks that it lasts, and the ticks between its shots.
        let chills: Vec<(f32, u64, u64)> = (0..4)
            .map(|_| {
                (
                    dice.random_range(1..10) as f32 / 10.0,
                    dice.random_range(1..90),
                    dice.random_range(20..200),
                )
            })
            .collect();
        let tower = |(n, (speed, lasts, reload)): (usize, &(f32, u64, u64))| {
            let [lasts, reload] = [lasts, reload].map(|ticks| *ticks as f64 / 60.0);
            format!(
                "[[tower]]\nname = 'c{n}'\n[[tower.tier]]\nprice = 9\nchill = {{ speed = {speed}, lasts = {lasts} }}\n\
                 weapon = {{ damage = 0, reload = {reload}, range = 20 }}\n"
            )
        };
        let catalog = catalog_with(&chills.iter().enumerate().map(tower).collect::<String>());
        let mut game = Game::new(setup_with(catalog, LANE, &wave("dummy", 1))).unwrap();
        (0..4).for_each(|n| game.build(&format!("c{n}"), [n, 1]));
        game.apply(&Command::Wave).unwrap();
        for tick in 0..500 {
            game.run(1);
            let running = chills.iter().filter(|(_, lasts, reload)| tick % reload < *lasts);
            let strongest = running.map(|chill| chill.0).fold(1.0, f32::min);
            assert_near(game.state().enemies[0].speed, f64::from(0.05 * strongest), 1e-6);
            if tick % 97 == 0 {
                game = Game::restore(game.setup().clone(), &game.snapshot()).unwrap();
            }
        }
    }
}

#[test]
fn every_mix_of_behaviours_hits_each_enemy_once_a_shot_in_any_crowd() {
    let splash = "splash = { radius = 1 }";
    let chain = "chain = { jumps = 32, reach = 2, falloff = 1 }";
    for delivery in ["", "shot = { speed = 50 }", "beam = { width = 1 }", "ring = {}"] {
        for more in [splash, chain, &format!("{splash}\n{chain}")] {
            let weapon = "weapon = { damage = 7, reload = 9, range = 3 }";
            let tower = format!(
                "[[tower]]\nname = 'mix'\n[[tower.tier]]\nprice = 9\n{weapon}\n{delivery}\n{more}"
            );
            for count in [10, 10_000] {
                let setup = setup_with(catalog_with(&tower), LANE, &wave("dummy", count));
                let mut game = Game::new(setup).unwrap();
                game.build("mix", [0, 1]);
                game.start_wave();
                game.run(5);
                let is_few = more == chain && (delivery.is_empty() || delivery.starts_with("shot"));
                let hit = if is_few { count.min(33) } else { count };
                assert_eq!(game.towers().next().unwrap().damage, 7.0 * f64::from(hit), "{tower}");
                assert!(game.wounds().iter().all(|&wound| wound <= 7.0), "{tower}");
            }
        }
    }
}

#[test]
fn a_shell_s_kill_goes_to_no_tower_that_was_built_in_its_mortar_s_place() {
    for (successor, undone) in [("flame", false), ("mortar", false), ("flame", true)] {
        let mut game = game(LANE, &(wave("dummy", 1) + "health = 0.1\n" + &group("flyer", 1, 0.0)));
        game.build("mortar", [4, 1]);
        game.start_wave();
        game.sell([4, 1]);
        game.build(successor, [4, 1]);
        (0..2).filter(|_| undone).for_each(|_| drop(game.apply(&Command::Undo).unwrap()));
        game.run(40);
        assert_eq!((game.ledger().kills, game.towers().next().unwrap().kills), (1, undone.into()));
    }
}
