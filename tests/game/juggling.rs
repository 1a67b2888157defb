//! Leading an enemy round has a price, and building a maze ahead of it has none.

use std::collections::BTreeMap;

use switchback::bots::{Bot, play};
use switchback::level::{Catalog, Level, Source};
use switchback::nav::Cell;
use switchback::sim::{Command, Edit, Game, Outcome, Setup};

use crate::support::{Play, cells, game, random, wave};

/// A ring road with four doors to the base.
const RING: &str = "
    ###########
    #_________#
    #_###.###_#
    #_###_###_#
    #_###_###_#
    S_.__B__._#
    #_###_###_#
    #_###_###_#
    #_###.###_#
    #_________#
    ###########";
/// Clockwise: each door, and the cell of the road before the one in front of it.
const DOORS: [([i32; 2], [i32; 2]); 4] =
    [([5, 2], [4, 1]), ([8, 5], [9, 4]), ([5, 8], [6, 9]), ([2, 5], [1, 6])];

#[test]
fn an_enemy_that_is_led_round_a_ring_gets_faster_at_each_door_as_foretold() {
    let mut game = game(RING, &wave("boss", 1));
    game.drag("wall", &[DOORS[1].0, DOORS[2].0, DOORS[3].0]);
    game.start_wave();
    let (mut turns, mut foretold) = (Vec::new(), Vec::new());
    for swap in 0..8 {
        let [(door, near), (next, _)] = [swap, swap + 1].map(|n| DOORS[n % 4]);
        game.run_until(|game| game.roll()[0].stride.from == Cell::from(near));
        game.sell(next);
        foretold
            .push(game.what_if().forecast(&Edit::Build(game.kind("wall"), cells(&[door]))).turned);
        game.build("wall", door);
        game.run_until(|game| game.roll()[0].stride.from != Cell::from(near));
        turns.push(game.roll()[0].pace.turns);
    }
    assert_eq!((turns, foretold), (vec![0, 1, 2, 3, 4, 5, 6, 7], vec![0, 1, 1, 1, 1, 1, 1, 1]));
}

#[test]
fn moving_a_wall_ahead_of_an_enemy_is_free() {
    let mut game =
        game(&format!("S...........B\n{}", ".............\n".repeat(4)), &wave("walker", 1));
    game.drag("wall", &[[9, 0], [9, 1], [11, 4]]);
    game.start_wave();
    for (sold, built) in [([11, 4], [9, 2]), ([9, 2], [7, 1]), ([7, 1], [9, 2])] {
        game.run(45);
        game.sell(sold);
        game.build("wall", built);
    }
    game.run_until(|game| game.remaining(&game.roll()[0]) < 0.5);
    assert_eq!(game.roll()[0].pace.turns, 0);
}

#[test]
fn without_a_sale_only_turning_back_hastens_an_enemy() {
    let mut turned = 0;
    for (mut game, mut dice) in random::games(0..25) {
        game.apply(&Command::Wave).unwrap();
        for _ in 0..400 {
            if game.ledger().tick.0 % 8 == 0 {
                let at = random::cell(&game, &mut dice);
                game.try_build("wall", at.into()).ok();
            }
            let before: BTreeMap<_, _> =
                game.roll().into_iter().map(|it| (it.enemy.id, it)).collect();
            game.run(1);
            for (new, old) in
                game.roll().iter().filter_map(|it| Some((it, before.get(&it.enemy.id)?)))
            {
                let hastened = new.pace.turns > old.pace.turns;
                assert!(!hastened || old.stride.is_reversed_by(new.stride.next));
                turned += usize::from(hastened);
            }
        }
    }
    assert!(turned > 0);
}

#[test]
fn a_juggler_s_game_ends_even_where_juggling_costs_nothing() {
    let text = Catalog::built_in().source.text.replace("turn_haste = 0.3", "turn_haste = 0");
    let catalog = Catalog::parse(Source::new("calm.toml", text)).unwrap();
    let map = "........S...\n......##....\n..._.#......\n........#...\n...#...B....\n\
               ............\n..._....._.#\n.........#..\n............";
    let text =
        format!("towers = ['wall']\ngold = 1000000000\nmap = '''\n{map}'''\n{}", wave("boss", 1));
    let level = Level::parse(Source::new("field.toml", text), &catalog).unwrap();
    let mut game = Game::new(Setup::new(level, catalog.into())).unwrap();
    play(&mut game, Bot::Juggler, None);
    assert_eq!(game.ledger().outcome, Outcome::Won);
}
