//! The three who attack the maze, and that what is marked beforehand is what they do.

use switchback::nav::Cell;
use switchback::sim::{Announcement, Command, Gait, Game, Plot, Refusal, Way};

use crate::support::oracle::Oracle;
use crate::support::{Play, cells, game, group, harmless_copy, random, wave};

const FIELD: &str = "
    S.......B
    .........
    .........
    .........";

/// [`FIELD`] with walls down some columns, all but the last row.
fn fenced(columns: &[i32], waves: &str) -> Game {
    let mut game = game(FIELD, &format!("moves = 4\n{waves}"));
    columns.iter().for_each(|&x| drop(game.drag("wall", &[[x, 0], [x, 1], [x, 2]])));
    game
}

fn plots(game: &Game) -> Vec<Plot> {
    game.menaces().into_iter().map(|menace| menace.plot).collect()
}

#[test]
fn a_breaker_is_marked_a_wave_ahead_and_smashes_what_was_marked() {
    let mut game = fenced(
        &[4],
        &(wave("runner", 1) + &wave("breaker", 1) + &group("walker", 1, 0.0) + "delay = 2"),
    );
    assert_eq!(plots(&game), []);
    game.start_wave();
    assert_eq!(plots(&game), [Plot::Smash(cells(&[[4, 0]]))]);
    game.run_until(|game| game.waves().is_calm());
    let gold = game.gold();
    game.start_wave();
    game.run_until(|game| game.towers().count() == 2);
    assert_eq!((game.is_free([4, 0]), game.length(), game.gold()), (true, 8.0, gold + 3));
    game.run_until(|game| game.roll()[0].stride.from == Cell::new(6, 0));
    assert_eq!(game.try_build("wall", [4, 0]), Err(Refusal::Rubble));
    game.run_until(|game| game.waves().is_calm());
    assert!(game.board().is_open_grass([4, 0].into()));
    assert!(game.ledger().leaks.iter().map(|it| it.0.way).eq([
        Way::Foot,
        Way::Breach,
        Way::Breach
    ]));
}

#[test]
fn the_mark_is_right_for_a_wall_beside_the_spawn() {
    let mut game = fenced(&[1], &wave("breaker", 1));
    let marked = plots(&game);
    game.start_wave();
    game.run_until(|game| game.towers().count() == 2);
    let gone: Vec<_> =
        [[1, 0], [1, 1], [1, 2]].into_iter().filter(|&at| game.is_free(at)).collect();
    assert_eq!(marked, [Plot::Smash(cells(&gone))]);
}

#[test]
fn a_wall_two_cells_thick_is_not_worth_smashing() {
    let mut game = fenced(&[4, 5], &wave("breaker", 1));
    assert_eq!(plots(&game), [Plot::Smash(Vec::new())]);
    game.start_wave();
    game.run_until(|game| game.waves().is_calm());
    assert_eq!(game.towers().count(), 6);
}

#[test]
fn a_lone_breaker_smashes_the_marked_towers_and_leaves_shortest_routes() {
    let mut smashed = 0;
    for (game, mut dice) in random::games(700..760) {
        let (mut setup, mut level) = (game.setup().clone(), (*game.setup().level).clone());
        level.waves = super::support::setup("SB", &wave("breaker", 1)).level.waves.clone();
        setup.level = level.into();
        let mut game = Game::new(setup).unwrap();
        for _ in 0..8 {
            game.apply(&Command::BuildLine {
                tower: "wall".into(),
                cells: random::line(&game, &mut dice),
            })
            .unwrap();
        }
        let [Plot::Smash(marked)] = &plots(&game)[..] else { panic!("one breaker has one plot") };
        let mut game = harmless_copy(&game);
        game.announcements();
        game.start_wave();
        game.run_until(|game| game.enemies().is_empty());
        let fallen = game.announcements().into_iter().filter_map(|news| match news {
            Announcement::Smashed { at, .. } => Some(at),
            _ => None,
        });
        assert_eq!(fallen.collect::<Vec<_>>(), *marked);
        assert_eq!(game.board().lengths(), Oracle::of(&game).lengths());
        smashed += marked.len();
    }
    assert!(smashed > 15, "only {smashed} towers were smashed");
}

#[test]
fn a_widow_silences_the_towers_beside_her_way_for_a_while_and_no_others() {
    let mut game = fenced(&[], &wave("widow", 1));
    game.drag("gun", &[[3, 1], [3, 2]]);
    assert_eq!(plots(&game), [Plot::Silence(cells(&[[3, 1]]))]);
    game.start_wave();
    let silent = |game: &Game| game.state().towers.iter().map(|it| it.silent).collect::<Vec<_>>();
    game.run_until(|game| silent(game) == [true, false]);
    game.run(15);
    let dealt = |game: &Game| game.towers().map(|tower| tower.damage).collect::<Vec<_>>();
    let before = dealt(&game);
    game.run_until(|game| silent(game) == [false, false]);
    assert!(dealt(&game)[0] == before[0] && dealt(&game)[1] > before[1]);
}

#[test]
fn a_tower_that_takes_a_silent_one_s_place_is_silent_too() {
    let mut game = fenced(&[], &wave("widow", 1));
    game.build("gun", [3, 1]);
    game.start_wave();
    game.run_until(|game| game.state().towers[0].silent);
    game.sell([3, 1]);
    game.build("gun", [3, 1]);
    assert!(game.state().towers[0].silent);
}

#[test]
fn a_piper_leads_his_wave_under_the_maze_for_as_long_as_he_lives() {
    let waves = wave("piper", 1) + &group("walker", 2, 5.0) + "delay = 0.5";
    let mut game = fenced(&[1], &waves);
    game.build("sniper", [4, 3]);
    assert_eq!(plots(&game), [Plot::Tunnel { from: [0, 0].into(), to: [3, 0].into() }]);
    game.start_wave();
    game.run(45);
    assert!(game.roll().iter().map(|it| it.stride.gait).eq([Gait::Dig; 2]));
    assert_eq!(
        (game.wounds(), game.try_build("wall", [3, 0])),
        (vec![0.0; 2], Err(Refusal::EnemyInTheWay))
    );
    game.run_until(|game| game.roll().last().is_some_and(|last| last.enemy.id.0 == 3));
    assert_eq!((game.ledger().kills, game.roll().last().unwrap().stride.gait), (1, Gait::Walk));
}
