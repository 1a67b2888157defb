//! Each rule that a challenge can add, and what winning one earns.

use switchback::sim::{Command, Game, Refusal, Setup, StoredSetup};
use switchback::store::Best;

use crate::support::{Play, setup, wave};

fn challenge(rules: &str) -> Game {
    let rest = format!("{}[[challenge]]\nname = 'Test'\n{rules}", wave("swarm", 1));
    Game::new(setup("S......B\n........", &rest).with_challenge("test").unwrap()).unwrap()
}

#[test]
fn a_challenge_bans_towers_tiers_and_sales() {
    let mut game = challenge("without = ['mortar']\ntop_tier = 1\nselling = false");
    assert_eq!(game.try_build("mortar", [1, 1]), Err(Refusal::Locked));
    game.build("gun", [1, 1]);
    game.build("wall", [2, 1]);
    let (at, wall) = ([1, 1].into(), [2, 1].into());
    assert_eq!(game.refusal(Command::Upgrade { at, branch: None }), Refusal::TopTier);
    assert_eq!(game.refusal(Command::Sell { at }), Refusal::NoSelling);
    assert_eq!(game.refusal(Command::Move { from: wall, to: [3, 1].into() }), Refusal::NoSelling);
}

#[test]
fn a_limit_counts_walls_but_lets_them_be_replaced_and_moved() {
    let mut game = challenge("most_towers = 2");
    let reply = game.drag("wall", &[[1, 1], [2, 1], [3, 1]]);
    assert_eq!(reply.refused, [([3, 1].into(), Refusal::TooMany { most: 2 })]);
    game.build("gun", [1, 1]);
    game.apply(&Command::Move { from: [2, 1].into(), to: [3, 1].into() }).unwrap();
}

#[test]
fn fixed_gold_is_all_there_is_and_a_win_earns_the_badge_alone() {
    let mut game = challenge("fixed_gold = 50\nlives = 3");
    game.build("sniper", [3, 1]);
    game.start_wave();
    assert_eq!((game.gold(), game.lives(), game.ledger().kills), (10, 3, 1));
    let best = Best::of(&game);
    assert_eq!((Vec::from_iter(&best.challenges), best.stars()), (vec![&"Test".to_owned()], 0));
}

#[test]
fn a_stored_game_keeps_its_challenge_and_a_wrong_name_lists_the_right_ones() {
    let game = challenge("lives = 3");
    assert_eq!(
        Setup::try_from(StoredSetup::from(game.setup())).unwrap().challenge,
        game.setup().challenge
    );
    assert!(game.setup().clone().with_challenge("other").unwrap_err().fix.contains("Test"));
}
