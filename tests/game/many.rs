//! Commands for many towers at once, and moving a wall.

use switchback::sim::{Command, Refusal, Targeting};

use crate::support::{Play, cells, game};

const FIELD: &str = "
    .....
    S...B
    .....";

#[test]
fn a_selection_is_upgraded_while_the_gold_lasts_as_one_step_to_undo() {
    let mut game = game(FIELD, "gold = 80");
    let row = [[0, 0], [1, 0], [2, 0]];
    game.drag("gun", &row);
    let before = game.hash();
    let reply = game
        .apply(&Command::UpgradeAll { cells: cells(&[row, row].concat()), branch: None })
        .unwrap();
    assert_eq!(
        (reply.changed, reply.refused[0].1.reason(), game.gold()),
        (cells(&row[..2]), "no_gold", 4)
    );
    game.apply(&Command::Undo).unwrap();
    assert_eq!(game.hash(), before);
    game.apply(&Command::TargetAll { cells: cells(&row), mode: Targeting::Last }).unwrap();
    assert!(game.towers().all(|tower| tower.targeting == Targeting::Last));
    game.apply(&Command::SellAll { cells: cells(&row) }).unwrap();
    assert_eq!((game.towers().count(), game.gold()), (0, 44 + 3 * 9));
}

#[test]
fn a_wall_moves_for_what_a_sale_loses_even_into_the_last_gap() {
    let mut game = game(FIELD, "gold = 9");
    game.drag("wall", &[[2, 0], [2, 1]]);
    let step = |from: [i32; 2], to: [i32; 2]| Command::Move { from: from.into(), to: to.into() };
    assert_eq!(game.refusal(step([2, 0], [2, 1])), Refusal::Occupied);
    assert_eq!(game.refusal(step([2, 0], [0, 1])), Refusal::Unbuildable);
    game.apply(&step([2, 0], [2, 2])).unwrap();
    assert_eq!((game.is_free([2, 0]), game.is_free([2, 2]), game.gold()), (true, false, 0));
    assert_eq!(game.refusal(step([2, 2], [2, 0])).reason(), "no_gold");
}

#[test]
fn only_a_wall_moves() {
    let mut game = game(FIELD, "");
    game.build("gun", [2, 0]);
    assert_eq!(
        game.refusal(Command::Move { from: [2, 0].into(), to: [3, 0].into() }),
        Refusal::NotAWall
    );
}
