//! Gold, lives, undo, and how a game ends.

use switchback::level::Gold;
use switchback::sim::{Command, Difficulty, Game, Mode, Outcome, Refusal, Setup, Targeting};

use crate::support::{Play, game, group, random, setup, wave};

const FIELD: &str = "
    .......
    S.....B
    .......";

fn undo(game: &mut Game) {
    game.apply(&Command::Undo).unwrap();
}

#[test]
fn a_sale_returns_three_quarters_of_all_that_was_spent() {
    let mut game = game(FIELD, "gold = 32");
    game.build("wall", [3, 0]);
    game.build("gun", [3, 0]);
    game.upgrade([3, 0]);
    assert_eq!(game.try_build("wall", [2, 0]), Err(Refusal::NoGold { short: Gold(4) }));
    game.sell([3, 0]);
    assert_eq!((game.gold(), game.is_free([3, 0])), (24, true));
}

#[test]
fn one_undo_takes_back_a_whole_drag_with_a_full_refund() {
    let mut game = game(FIELD, "");
    let before = (game.hash(), game.board().routes());
    let reply = game.drag("gun", &[[3, 0], [3, 1], [3, 2], [4, 0]]);
    assert_eq!((reply.built.len(), reply.refused.len()), (3, 1));
    undo(&mut game);
    assert_eq!((game.hash(), game.board().routes()), before);
    assert_eq!(game.refusal(Command::Undo), Refusal::NothingToUndo);
}

#[test]
fn undo_puts_back_exactly_what_any_edit_changed() {
    random::play(0..30, 40, |game, dice| {
        let (command, before) = (random::command(game, dice), (game.hash(), game.board().routes()));
        let is_edit = matches!(
            command,
            Command::Build { .. }
                | Command::Sell { .. }
                | Command::Upgrade { .. }
                | Command::Move { .. }
                | Command::SellAll { .. }
                | Command::UpgradeAll { .. }
        );
        if is_edit
            && game.apply(&command).is_ok_and(|reply| reply.built.len() + reply.changed.len() > 0)
        {
            undo(game);
            assert_eq!((game.hash(), game.board().routes()), before, "{command:?}");
        }
    });
}

#[test]
fn undo_lasts_until_a_tick_runs_with_enemies_on_the_board() {
    let mut game = game(FIELD, &(wave("walker", 1) + "delay = 1"));
    game.build("wall", [3, 0]);
    game.run(600);
    game.start_wave();
    game.run_until(|game| !game.can_undo());
    assert_eq!((game.ledger().tick.0, game.enemies().len()), (661, 1));
    game.build("wall", [4, 0]);
    assert!(game.can_undo());
    game.run(1);
    assert_eq!(game.refusal(Command::Undo), Refusal::NothingToUndo);
}

#[test]
fn undoing_an_upgrade_keeps_the_targeting_chosen_since() {
    let mut game = game(FIELD, "");
    game.build("gun", [3, 0]);
    game.upgrade([3, 0]);
    game.apply(&Command::Target { at: [3, 0].into(), mode: Targeting::Last }).unwrap();
    undo(&mut game);
    let tower = game.towers().next().unwrap();
    assert_eq!((tower.tier.0, tower.targeting), (1, Targeting::Last));
}

#[test]
fn bounty_grows_more_slowly_than_health_and_a_beaten_wave_pays() {
    let mut game = game("BS.", &(wave("dummy", 1) + "health = 4"));
    game.build("flame", [2, 0]);
    let gold = game.gold();
    game.start_wave();
    assert_eq!(game.roll()[0].health.full, 400.0);
    game.run_until(|game| game.waves().is_calm());
    assert_eq!(game.gold() - gold, 4 * 2 + 10);
}

#[test]
fn the_bonus_for_calling_early_shrinks_with_the_last_wave_and_with_each_call() {
    let mut game = game("S.........B", &(wave("runner", 1) + &group("walker", 1, 0.0)).repeat(4));
    let call = |game: &mut Game| {
        let (gold, offered) = (game.gold(), game.waves().early_bonus().0);
        game.start_wave();
        assert_eq!(game.gold() - gold, offered);
        offered
    };
    assert_eq!(call(&mut game), 0);
    assert_eq!(game.waves().early_bonus(), Gold(40));
    game.run_until(|game| game.enemies().len() == 1);
    assert_eq!([call(&mut game), call(&mut game), call(&mut game)], [20, 20, 13]);
    assert_eq!(game.refusal(Command::Wave), Refusal::NoMoreWaves);
}

#[test]
fn the_last_life_ends_the_game_and_stops_its_clock() {
    let mut game = game("S.B\n...", &format!("lives = 3\n{}", wave("boss", 1)));
    game.start_wave();
    game.run(1000);
    assert_eq!((game.ledger().outcome, game.lives()), (Outcome::Lost, 0));
    assert!(game.ledger().tick.0 < 70);
    assert_eq!(game.try_build("wall", [-1, 1]), Err(Refusal::GameOver));
}

#[test]
fn outlasting_every_wave_wins_stars_by_the_lives_kept() {
    for (leaks, stars) in [(2, 3), (3, 2), (10, 2), (11, 1), (20, 0)] {
        let mut game = game("S.B", &wave("runner", leaks));
        game.start_wave();
        game.run(100);
        assert_eq!(game.ledger().stars(game.setup()), stars);
    }
}

#[test]
fn difficulty_scales_health() {
    use Difficulty::*;
    for (difficulty, health) in [(Easy, 50.0), (Normal, 100.0), (Hard, 200.0)] {
        let mut game = Game::new(Setup { difficulty, ..setup(FIELD, &wave("walker", 1)) }).unwrap();
        game.start_wave();
        assert_eq!(game.roll()[0].health.full, health);
    }
}

#[test]
fn endless_mode_goes_on_after_the_listed_waves() {
    let setup = Setup { mode: Mode::Endless, ..setup(FIELD, &wave("runner", 1)) };
    let mut game = Game::new(setup).unwrap();
    game.start_wave();
    game.run(600);
    game.start_wave();
    assert_eq!((game.ledger().outcome, game.waves().called()), (Outcome::Playing, 2));
}

#[test]
fn the_sandbox_builds_for_nothing_and_cannot_be_lost() {
    let rest = format!("gold = 0\nlives = 1\ntowers = ['wall']\n{}", wave("boss", 1));
    let mut game = Game::new(Setup { mode: Mode::Sandbox, ..setup(FIELD, &rest) }).unwrap();
    game.build("gun", [3, 0]);
    game.upgrade([3, 0]);
    game.start_wave();
    game.run_until(|game| game.waves().is_calm());
    assert_eq!((game.ledger().outcome, game.lives()), (Outcome::Playing, 1));
}

#[test]
fn a_puzzle_counts_walls_and_gives_each_one_back_whole() {
    let mut game = game(FIELD, "walls = 2");
    let reply = game.drag("wall", &[[3, 0], [3, 1], [5, 2]]);
    assert_eq!(reply.refused, [([5, 2].into(), Refusal::NoWalls)]);
    game.sell([3, 0]);
    game.build("wall", [3, 2]);
    assert_eq!(game.refusal(Command::Wave), Refusal::NoMoreWaves);
}
