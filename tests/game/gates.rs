//! Colliders that change: gates that follow the waves, and boulders that the player clears.

use switchback::level::Gold;
use switchback::nav::Cell;
use switchback::sim::{Command, Edit, Game, Refusal};

use crate::support::{Play, cells, game, setup, wave};

/// A short way along the top, which obstacles bar at [5, 0], and a long way round.
const SHORTCUT: &str = "
    S.........B
    .#########.
    ...........";
const BAR: [i32; 2] = [5, 0];
const SHORT: f64 = 10.0;
const LONG: f64 = 14.0;

fn bar(role: &str) -> String {
    format!("[[obstacle]]\nshape = 'box'\nat = {BAR:?}\nsize = [0.6, 0.6]\n{role}\n")
}

/// The gate is open in the first wave, of one walker, and closed in the second, of one flyer.
fn gated() -> Game {
    let waves = [wave("walker", 1), wave("flyer", 1), wave("walker", 1)].concat();
    game(SHORTCUT, &(bar("gate = ['open', 'closed']") + &waves))
}

fn walk_to(game: &mut Game, x: i32) {
    game.run_until(|game| game.roll()[0].stride.from == Cell::new(x, 0));
}

#[test]
fn a_gate_moves_between_waves_by_its_pattern() {
    let mut game = gated();
    for length in [SHORT, LONG, SHORT] {
        assert_eq!((game.length(), game.is_free(BAR)), (length, length == SHORT));
        game.start_wave();
        assert_eq!(game.length(), length);
        game.run_until(|game| game.waves().is_calm());
    }
}

#[test]
fn a_level_must_have_a_route_with_all_gates_closed() {
    let fault = Game::new(setup("S.........B", &bar("gate = ['open']"))).err().unwrap();
    assert!(fault.cause.contains("with all gates closed"), "{fault}");
    assert_eq!(fault.line, Some(2));
}

#[test]
fn placement_keeps_a_route_for_when_the_gates_close() {
    let mut game = gated();
    assert_eq!(game.try_build("wall", [5, 2]).unwrap_err().reason(), "blocks_route");
    assert!(game.what_if().forbidden().contains(&Cell::new(5, 2)));
    assert_eq!(game.try_build("wall", BAR), Err(Refusal::Unbuildable));
}

#[test]
fn a_gate_waits_while_closing_would_crush_an_enemy() {
    let mut game = gated();
    game.start_wave();
    walk_to(&mut game, 4);
    game.start_wave();
    game.run_until(|game| !game.is_free(BAR));
    assert_eq!(game.roll()[0].stride.from, Cell::new(6, 0));
}

#[test]
fn enemies_may_rely_on_an_open_gate_and_it_waits_while_closing_would_trap_one() {
    let mut game = gated();
    game.start_wave();
    walk_to(&mut game, 2);
    game.build("wall", [1, 0]);
    game.start_wave();
    game.run_until(|game| !game.is_free(BAR));
    assert_eq!(game.roll()[0].stride.from, Cell::new(6, 0));
}

#[test]
fn an_enemy_that_a_gate_turns_back_gets_no_faster() {
    let mut game = gated();
    game.start_wave();
    walk_to(&mut game, 2);
    game.start_wave();
    game.run_until(|game| !game.is_free(BAR));
    assert_eq!(
        game.what_if().forecast(&Edit::Build(game.kind("wall"), cells(&[[4, 0]]))).turned,
        0
    );
    walk_to(&mut game, 0);
    assert_eq!(game.roll()[0].pace.turns, 0);
}

#[test]
fn a_boulder_is_cleared_for_its_price_once_and_for_good() {
    let mut game = game(SHORTCUT, &format!("gold = 30\n{}", bar("clear = 25")));
    let clear = |at: [i32; 2]| Command::Clear { at: at.into() };
    assert_eq!((game.length(), game.try_build("wall", BAR)), (LONG, Err(Refusal::Unbuildable)));
    assert_eq!(game.refusal(clear([4, 0])), Refusal::NoBoulder);
    game.drag("wall", &[[3, 0], [4, 0]]);
    assert_eq!(game.refusal(clear(BAR)), Refusal::NoGold { short: Gold(3) });
    game.apply(&Command::Undo).unwrap();

    game.apply(&clear(BAR)).unwrap();
    assert_eq!((game.length(), game.gold()), (SHORT, 5));
    assert_eq!(game.refusal(clear(BAR)), Refusal::NoBoulder);
    assert_eq!(game.refusal(Command::Undo), Refusal::NothingToUndo);
    game.build("wall", BAR);
}

#[test]
fn clearing_a_boulder_frees_only_what_nothing_else_covers() {
    let mut game = game(SHORTCUT, &(bar("clear = 1") + &bar("")));
    game.apply(&Command::Clear { at: BAR.into() }).unwrap();
    assert_eq!(game.length(), LONG);
}
