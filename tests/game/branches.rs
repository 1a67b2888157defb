//! The choice of a branch, the features of a maze that bonuses count, and the newer behaviours.

use switchback::level::{Branch, Grade, Tier};
use switchback::sim::{Command, Edit, Game, Refusal};

use crate::support::{Play, assert_near, catalog_with, game, setup_with, wave};

fn upgrade(branch: &str) -> Command {
    Command::Upgrade { at: [2, 0].into(), branch: Some(branch.into()) }
}

#[test]
fn an_upgrade_takes_the_named_branch_or_else_the_first() {
    let mut game = game("BS.", "");
    game.build("archer", [2, 0]);
    assert!(game.refusal(upgrade("rain")).to_string().contains("ambush, volley"));
    game.upgrade([2, 0]);
    assert_eq!((game.state().towers[0].branch.as_deref(), game.gold()), (Some("ambush"), 980));
    assert_eq!(game.refusal(upgrade("volley")), Refusal::TopTier);
    game.apply(&Command::Undo).unwrap();
    game.apply(&upgrade("Volley")).unwrap();
    assert_eq!((game.state().towers[0].branch.as_deref(), game.gold()), (Some("volley"), 970));
}

/// How many of a feature a tower of range 1.5 counts on `T`, among walls `W` and guns `G`.
fn count(feature: &str, map: &str, rest: &str) -> u32 {
    let catalog = catalog_with(&format!(
        "[[tower]]\nname = 'counter'\n[[tower.tier]]\nprice = 4\n\
         weapon = {{ damage = 1, reload = 1, range = 1.5 }}\nbonus = {{ for = '{feature}', damage = 1, most = 99 }}"
    ));
    let mut game =
        Game::new(setup_with(catalog, &map.replace(['T', 'W', 'G'], "."), rest)).unwrap();
    let places = |wanted| {
        let cells = (0..)
            .zip(map.lines())
            .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, it)| ([x, y], it)));
        cells.filter(move |&(_, letter)| letter == wanted).map(|(at, _)| at).collect::<Vec<_>>()
    };
    for (letter, tower) in [('T', "counter"), ('W', "wall"), ('G', "gun")] {
        game.drag(tower, &places(letter));
    }
    let stats = game.stats_at(places('T')[0].into()).unwrap();
    assert_eq!(stats.damage(), f64::from(1 + stats.surroundings.features));
    stats.surroundings.features
}

#[test]
fn each_feature_is_counted_as_the_maze_stands() {
    let (hairpin, lanes) = ("S....\nWWWT.\nB....", "S....\nWTWW.\nB....");
    assert_eq!([hairpin, lanes].map(|map| count("corners", map, "")), [2, 0]);
    assert_eq!([hairpin, lanes].map(|map| count("passes", map, "")), [0, 1]);
    assert_eq!([hairpin, "S.B\n.T."].map(|map| count("straight", map, "")), [5, 3]);
    let block = "S___B\nWTG..\nWGW.G";
    assert_eq!(["walls", "neighbours"].map(|feature| count(feature, block, "")), [3, 2]);
    assert_eq!(count("height", "S_B\n.T.", "heights = '''\n111\n030'''"), 2);
}

#[test]
fn the_forecast_of_a_branch_is_what_it_then_does() {
    let mut game = game("S....\n###..\nB....", "");
    game.build("archer", [3, 1]);
    let grade = Grade { tier: Tier(2), branch: Some(Branch(0)) };
    let forecast = game.what_if().forecast(&Edit::Upgrade([3, 1].into(), grade));
    game.upgrade([3, 1]);
    assert_eq!(
        (forecast.stats, forecast.stats.unwrap().damage()),
        (game.stats_at([3, 1].into()), 30.0)
    );
    assert_eq!(forecast.damage, game.what_if().threat().mean_along(&game.board().routes()));
}

fn struck(enemy: &str, tower: &str, more: &str) -> Game {
    let mut game = game("BS.", &(wave(enemy, 1) + more));
    game.build(tower, [2, 0]);
    game.start_wave();
    game
}

#[test]
fn poison_is_taken_over_its_time_past_armour_and_shields() {
    for enemy in ["armoured", "shielded"] {
        let mut game = struck(enemy, "venom", "");
        game.run(59);
        assert_near(game.wounds()[0], 15.0, 1e-9);
        game.run(120);
        assert_near(game.wounds()[0], 30.0, 1e-9);
        assert_near(game.towers().next().unwrap().damage, 30.0, 1e-9);
    }
}

#[test]
fn a_troll_regrows_unless_poisoned_and_is_never_slowed() {
    let mut game = struck("troll", "sniper", "");
    game.run(59);
    assert_near(game.wounds()[0], 40.0, 1e-9);
    let mut game = struck("troll", "venom", "");
    game.run(59);
    assert_near(game.wounds()[0], 15.0, 1e-9);
    assert_eq!(struck("troll", "frost", "").roll()[0].pace.chill, None);
}

#[test]
fn armour_grows_with_rank() {
    let wound = |more| struck("armoured", "tesla", more).wounds()[0];
    assert_eq!([wound("health = 499"), wound("health = 500")], [16.0 - 6.0, 16.0 - 12.0]);
}

#[test]
fn a_shield_turns_aside_most_of_what_is_aimed_at_another() {
    let mut game = game("BSS\n..#", &wave("warden", 2));
    game.build("flame", [1, 1]);
    game.start_wave();
    assert_eq!(game.roll().iter().map(|it| it.health.shield).collect::<Vec<_>>(), [90.0, 97.5]);
}

#[test]
fn a_charger_gathers_speed_on_a_straight_and_loses_it_at_a_turn() {
    let mut game = game("S....\n####.\n####B", &wave("charger", 1));
    game.start_wave();
    let mut speeds = Vec::new();
    game.run_until(|game| {
        speeds.extend(game.state().enemies.first().map(|enemy| enemy.speed));
        game.waves().is_calm()
    });
    speeds.dedup();
    assert_eq!(speeds, [2.0, 3.0, 4.0, 2.0, 3.0]);
}
