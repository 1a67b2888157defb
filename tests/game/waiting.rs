//! Builds that wait for an enemy to pass, and waves that call themselves.

use switchback::nav::Cell;
use switchback::sim::{Announcement, Command, Game, Outcome, Refusal};

use crate::support::{Play, cells, game, wave};

const FIELD: &str = "..........\n..........\nS........B\n..........";

/// A walker in the step from [3, 2] to [4, 2].
fn marching(rest: &str) -> Game {
    let mut game = game(FIELD, &format!("{rest}\n{}", wave("walker", 1).repeat(2)));
    game.start_wave();
    game.run(100);
    game
}

fn towers(game: &Game) -> Vec<Cell> {
    game.towers().map(|tower| tower.at).collect()
}

fn undo(game: &mut Game) {
    game.apply(&Command::Undo).unwrap();
}

#[test]
fn a_waiting_build_is_made_and_paid_for_in_the_tick_that_clears_its_cell() {
    let mut game = marching("");
    let reply = game.queue("wall", &[[4, 1], [4, 2]]);
    assert_eq!(
        (reply.built, reply.waiting, game.gold()),
        (cells(&[[4, 1]]), cells(&[[4, 2]]), 996)
    );
    let revision = game.revision();
    game.run_until(|game| !game.board().is_held([4, 2].into()));
    assert_eq!((towers(&game), game.gold()), (cells(&[[4, 1], [4, 2]]), 992));
    assert!(
        game.waiting_builds().is_empty() && !game.is_free([4, 2]) && game.revision() > revision
    );
}

#[test]
fn undoing_a_drag_takes_its_waiting_builds_with_it() {
    let mut game = marching("");
    let before = game.hash();
    game.queue("wall", &[[4, 0], [4, 1], [4, 2]]);
    undo(&mut game);
    assert_eq!(game.hash(), before);
    game.run(200);
    assert_eq!((towers(&game), game.gold()), (vec![], 1010));
}

#[test]
fn a_click_that_waits_is_a_step_of_its_own_for_as_long_as_it_waits() {
    for ticks in [0, 3] {
        let mut game = marching("");
        game.queue("wall", &[[7, 0], [7, 1]]);
        game.queue("gun", &[[4, 2]]);
        game.run(ticks);
        undo(&mut game);
        assert_eq!(game.can_undo(), ticks == 0);
        game.run(200);
        assert_eq!(towers(&game), cells(&[[7, 0], [7, 1]]));
    }
}

#[test]
fn the_last_choice_for_a_cell_counts_until_it_is_undone_or_cancelled() {
    let mut game = marching("");
    let kinds = |game: &Game| game.waiting_builds().iter().map(|it| it.kind).collect::<Vec<_>>();
    ["wall", "gun"].into_iter().for_each(|tower| drop(game.queue(tower, &[[4, 2], [4, 2]])));
    assert_eq!(kinds(&game), [game.kind("gun")]);
    undo(&mut game);
    assert_eq!(kinds(&game), [game.kind("wall")]);
    let cancel = Command::Cancel { at: [4, 2].into() };
    game.apply(&cancel).unwrap();
    assert_eq!((game.refusal(cancel), game.can_undo()), (Refusal::NotWaiting, false));
}

#[test]
fn a_waiting_build_is_saved() {
    let mut game = marching("");
    game.queue("gun", &[[4, 2]]);
    let saved = serde_json::to_string(&game.snapshot()).unwrap();
    let mut loaded =
        Game::restore(game.setup().clone(), &serde_json::from_str(&saved).unwrap()).unwrap();
    [&mut game, &mut loaded].into_iter().for_each(|game| game.run(100));
    assert_eq!((towers(&loaded), loaded.hash()), (cells(&[[4, 2]]), game.hash()));
}

#[test]
fn a_waiting_build_that_cannot_be_made_says_why() {
    let mut game = marching("gold = 12\ntowers = ['wall']");
    assert_eq!(game.queue("gun", &[[4, 2]]).refused, [([4, 2].into(), Refusal::Locked)]);
    game.queue("wall", &[[4, 0], [4, 1], [4, 2], [4, 3]]);
    game.announcements();
    game.run(100);
    let dropped = game.announcements().into_iter().find_map(|news| match news {
        Announcement::BuildDropped { at, refusal } => Some((at, refusal.reason())),
        _ => None,
    });
    assert_eq!((dropped, game.waiting_builds()), (Some(([4, 2].into(), "blocks_route")), vec![]));
}

#[test]
fn with_auto_on_a_beaten_wave_calls_the_next_in_the_very_next_tick() {
    let (mut auto, mut by_hand) = (marching(""), marching(""));
    auto.apply(&Command::Auto { on: true }).unwrap();
    let ticks = by_hand.run_until(|game| game.waves().is_calm());
    by_hand.apply(&Command::Wave).unwrap();
    by_hand.run(10_000);
    auto.run(ticks + 10_000);
    assert_eq!((auto.ledger(), auto.ledger().outcome), (by_hand.ledger(), Outcome::Won));
}

#[test]
fn auto_never_calls_the_first_wave_and_can_be_switched_off_at_the_last_moment() {
    let mut game = game(FIELD, &wave("walker", 1).repeat(2));
    game.apply(&Command::Auto { on: true }).unwrap();
    game.run(100);
    game.start_wave();
    game.run_until(|game| game.waves().is_due());
    game.apply(&Command::Auto { on: false }).unwrap();
    game.run(100);
    assert_eq!(game.waves().called(), 1);
}
