//! What may be built, why not, and that being refused changes nothing.

use std::collections::BTreeSet;

use switchback::nav::Cell;
use switchback::sim::{Command, Refusal};

use crate::support::oracle::Oracle;
use crate::support::{Play, cells, game, random, wave};

fn wall(at: [i32; 2]) -> Command {
    Command::Build { tower: "wall".into(), at: at.into() }
}

#[test]
fn every_verdict_equals_a_flood_fill() {
    let mut seen = BTreeSet::new();
    random::play(0..100, 60, |game, dice| {
        if let Some(cells) = random::fence(game, dice).filter(|_| random::wait(dice) == 45) {
            game.apply(&Command::BuildLine { tower: "wall".into(), cells }).ok();
        }
        let oracle = Oracle::of(game);
        for _ in 0..4 {
            let (kind, cell) = (game.kind(&random::tower(game, dice)), random::cell(game, dice));
            let verdict = game.what_if().preview(kind, cell).err().map(|refusal| refusal.reason());
            assert_eq!(verdict, oracle.refusal(game, kind, cell), "{cell} on {:?}", oracle.grid);
            seen.insert(verdict);
        }
    });
    assert_eq!(seen.len(), 9, "some verdict never came up: {seen:?}");
}

#[test]
fn a_refusal_changes_nothing() {
    random::play(100..130, 50, |game, dice| {
        let command = random::command(game, dice);
        let before = (
            game.hash(),
            game.board().maze().grid().clone(),
            game.board().routes(),
            game.revision(),
        );
        if game.apply(&command).is_err() {
            let after = (
                game.hash(),
                game.board().maze().grid().clone(),
                game.board().routes(),
                game.revision(),
            );
            assert_eq!(after, before, "{command:?}");
        }
    });
}

#[test]
fn a_drag_equals_clicking_each_cell_in_turn() {
    for ((mut dragged, mut dice), (mut clicked, _)) in
        random::games(200..230).zip(random::games(200..230))
    {
        for turn in 0..20 {
            let (tower, cells) =
                (random::tower(&dragged, &mut dice), random::line(&dragged, &mut dice));
            let command = Command::BuildLine { tower: tower.clone(), cells: cells.clone() };
            let Ok(reply) = dragged.apply(&command) else { break };
            let click = |cell: Cell| Some((cell, clicked.try_build(&tower, cell.into()).err()?));
            assert_eq!(reply.refused, cells.into_iter().filter_map(click).collect::<Vec<_>>());
            assert_eq!(dragged.gold(), clicked.gold());
            assert!(dragged.towers().eq(clicked.towers()));
            for game in [&mut dragged, &mut clicked] {
                if turn == 5 {
                    game.start_wave();
                }
                game.run(10);
            }
        }
    }
}

#[test]
fn sealing_the_route_is_refused_with_the_pocket_that_it_would_make() {
    let mut game = game("S...\n...B", "");
    game.build("wall", [1, 0]);
    for gap in [[1, 1], [2, 1]] {
        assert_eq!(game.refusal(wall(gap)).reason(), "blocks_route");
    }
    let pocket: BTreeSet<_> = game.refusal(wall([1, 1])).pocket().iter().copied().collect();
    assert_eq!(Vec::from_iter(pocket), cells(&[[0, 0], [0, 1]]));
}

#[test]
fn a_checkpoint_cannot_be_cut_off_but_an_empty_pocket_can() {
    let mut game = game("S...B\n#.#.#\n#1#.#", "");
    assert_eq!(game.refusal(wall([1, 1])).reason(), "blocks_route");
    game.build("wall", [3, 1]);
}

#[test]
fn an_enemy_cannot_be_walled_in() {
    let mut game = game("S.......B\n.#######.\n.........", &wave("walker", 1));
    game.start_wave();
    game.run_until(|game| game.roll()[0].stride.from == Cell::new(3, 0));
    game.build("wall", [1, 0]);
    let refusal = game.refusal(wall([6, 0]));
    assert!(matches!(refusal, Refusal::TrapsEnemy { .. }));
    assert!(refusal.pocket().contains(&Cell::new(3, 0)));
    game.run_until(|game| {
        game.board().is_held(Cell::new(7, 0)) && !game.board().is_held(Cell::new(6, 0))
    });
    game.build("wall", [6, 0]);
}

#[test]
fn an_enemy_on_a_diagonal_holds_four_cells_and_lets_go_of_them() {
    let mut game = game("S....\n.....\n.....\n.....\n....B", &wave("walker", 1));
    game.start_wave();
    game.run_until(|game| game.roll()[0].stride.from == Cell::new(1, 1));
    for cell in [[1, 1], [2, 1], [1, 2], [2, 2]] {
        assert_eq!(game.refusal(wall(cell)), Refusal::EnemyInTheWay);
    }
    game.run_until(|game| game.roll()[0].stride.from == Cell::new(2, 2));
    game.build("wall", [1, 1]);
}

#[test]
fn only_a_better_tower_replaces_a_wall_for_the_difference_in_price() {
    let mut game = game("S..\n..B", "gold = 12");
    game.build("wall", [1, 0]);
    assert_eq!(game.refusal(wall([1, 0])), Refusal::Occupied);
    game.build("gun", [1, 0]);
    assert_eq!((game.gold(), game.is_free([1, 0])), (0, false));
    assert_eq!(game.try_build("frost", [1, 0]), Err(Refusal::Occupied));
}

#[test]
fn a_level_offers_only_its_own_towers_and_an_unknown_name_lists_the_known() {
    let mut game = game("S..\n..B", "towers = ['wall']");
    assert_eq!(game.try_build("gun", [1, 0]), Err(Refusal::Locked));
    let refusal = game.try_build("cannon", [1, 0]).unwrap_err();
    assert!(refusal.reason() == "bad_command" && refusal.to_string().contains("mortar"));
}

#[test]
fn the_farthest_cells_are_refused_like_any_off_the_board() {
    let mut game = game("S..\n..B", "");
    for at in [Cell::new(i32::MIN, i32::MAX), Cell::new(i32::MAX, i32::MIN)] {
        for command in
            [wall(at.into()), Command::Sell { at }, Command::Upgrade { at, branch: None }]
        {
            assert_eq!(game.refusal(command), Refusal::OffBoard);
        }
    }
}
