//! A quick part of the balance table, mostly on one seed. `cargo bench --bench balance` makes all of it.

use crate::support::measure::*;
use switchback::bots::{Bot, play};
use switchback::level::{Catalog, Gold, Level, Lives, Source, generate};
use switchback::nav::Size;
use switchback::sim::Difficulty::{Easy, Hard, Normal};
use switchback::sim::{Announcement, Difficulty, Game, Mode, Outcome, Setup};

#[track_caller]
fn assert_all_end(
    setups: &[Setup],
    bot: Bot,
    difficulty: Difficulty,
    outcome: Outcome,
) -> Vec<Game> {
    let games = on_all_cores(setups, |setup| {
        played(Setup { difficulty, ..setup.clone() }, bot, None).unwrap()
    });
    for game in &games {
        let Setup { level, challenge, .. } = game.setup();
        let what = (&level.name, &level.towers, challenge);
        assert_eq!(game.ledger().outcome, outcome, "{bot:?} on {difficulty:?}: {what:?}");
    }
    games
}

#[test]
fn the_campaign_has_eighteen_levels_that_bring_in_every_tower_and_enemy() {
    let (levels, catalog) = (campaign().unwrap(), Catalog::built_in());
    assert_eq!(levels.len(), 18);
    let offered: Vec<_> = levels.iter().map(|setup| setup.towers().count()).collect();
    assert!(offered.is_sorted() && offered.last() == Some(&catalog.towers.len()));
    let groups = || levels.iter().flat_map(|it| &it.level.waves).flat_map(|wave| &wave.groups);
    assert!(catalog.enemy_kinds().all(|kind| groups().any(|group| group.enemy == kind)));
    assert!(levels.iter().all(|setup| setup.level.challenges.len() == 2));
}

#[test]
fn health_rises_gently_and_no_swarmling_outlasts_a_boss() {
    for setup in campaign().unwrap() {
        let (swarmling, boss) = swarmling_and_boss(&setup);
        assert!(
            steepest_rise(&setup) <= 1.6 && boss.is_none_or(|boss| boss > swarmling),
            "{}",
            setup.level.name
        );
    }
}

#[test]
fn mazer_wins_every_level_and_no_tower_is_far_the_best_buy() {
    let levels = campaign().unwrap();
    // A few late games deal most of the damage, so the ratios take several seeds to settle.
    let seeded = |seed| levels.iter().map(move |setup| Setup { seed, ..setup.clone() });
    let setups: Vec<Setup> = (0..4).flat_map(seeded).collect();
    let games = [Normal, Hard].map(|it| assert_all_end(&setups, Bot::Mazer, it, Outcome::Won));
    let times = beside_the_median(&takings(games.iter().flatten()));
    assert!(times.len() == 9 && times.iter().all(|&times| times <= 1.5), "{times:?}");
}

#[test]
fn idle_loses_every_level_even_on_easy() {
    assert_all_end(&campaign().unwrap(), Bot::Idle, Easy, Outcome::Lost);
}

#[test]
fn roadside_wins_the_first_six_on_easy_but_no_three_stars_for_the_first_on_normal() {
    let levels = campaign().unwrap();
    assert_all_end(&levels[..6], Bot::Roadside, Easy, Outcome::Won);
    let first = played(levels[0].clone(), Bot::Roadside, None).unwrap();
    assert!(first.ledger().stars(first.setup()) < 3);
}

#[test]
fn greedy_loses_from_the_fourth_level_on_hard_and_from_the_tenth_on_normal() {
    let levels = campaign().unwrap();
    assert_all_end(&levels[3..], Bot::Greedy, Hard, Outcome::Lost);
    assert_all_end(&levels[9..], Bot::Greedy, Normal, Outcome::Lost);
}

#[test]
fn mazer_wins_every_challenge() {
    let levels = campaign().unwrap();
    let challenges = levels.iter().flat_map(|setup| {
        setup.level.challenges.iter().map(|it| setup.clone().with_challenge(&it.name).unwrap())
    });
    assert_all_end(&Vec::from_iter(challenges), Bot::Mazer, Normal, Outcome::Won);
}

#[test]
fn each_branch_is_the_better_of_its_pair_on_some_level() {
    let (catalog, results) =
        (Catalog::built_in(), on_all_cores(&campaign().unwrap(), |it| duels(it).unwrap()));
    for kind in armoury(&catalog) {
        let wins = |place: usize| {
            results.iter().filter_map(|it| it.get(&kind)).any(|it| it[place] > it[1 - place])
        };
        assert!(wins(0) && wins(1), "{}", catalog[kind].name);
    }
}

#[test]
fn no_tower_wins_the_last_level_alone() {
    let last = campaign().unwrap().pop().unwrap();
    let alone: Vec<_> = armoury(&last.catalog).map(|kind| with_only(&last, kind)).collect();
    assert_all_end(&alone, Bot::Mazer, Normal, Outcome::Lost);
}

#[test]
fn each_tower_is_the_best_buy_somewhere() {
    let catalog = Catalog::built_in();
    let winner = |contest: Contest| {
        let mut scores = contest.scores(&catalog).unwrap();
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));
        assert!(scores[0].1 > scores[1].1, "a tie in {contest:?}");
        scores[0].0
    };
    assert_eq!(Contest::ALL.map(winner).to_vec(), armoury(&catalog).collect::<Vec<_>>());
}

#[test]
fn juggler_turns_enemies_back_and_still_falls_in_endless_mode() {
    let setup = Setup { mode: Mode::Endless, ..campaign().unwrap().swap_remove(4) };
    let mut game = Game::new(setup).unwrap();
    game.announcements();
    play(&mut game, Bot::Juggler, None);
    let news = game.announcements();
    let sales = news.iter().filter(|it| matches!(it, Announcement::Sold { .. })).count();
    let turns = news.iter().filter(|it| matches!(it, Announcement::TurnedBack { .. })).count();
    assert!(sales >= 10 && turns >= 50, "{sales} sales turned {turns}");
    assert_eq!(game.ledger().outcome, Outcome::Lost);
}

#[test]
fn mazer_survives_ten_waves_on_generated_levels() {
    let sizes = [(8, 8), (8, 30), (12, 9), (16, 10), (24, 16), (40, 8), (36, 24), (72, 48)];
    for (seed, (width, height)) in (100..).zip(sizes) {
        let setup = Setup::of(generate(seed, Size::new(width, height)).unwrap()).unwrap();
        let game = played(setup, Bot::Mazer, Some(10)).unwrap();
        let ending = (game.waves().called(), game.ledger().outcome);
        assert_eq!(ending, (10, Outcome::Playing), "seed {seed} at {width}x{height}");
    }
}

#[test]
fn two_hundred_endless_waves_overflow_nothing_and_leave_nothing_behind() {
    let field = Source::new("field.toml", "map = '''\n......\nS....B\n......'''");
    let setup = Setup::of(field).unwrap();
    let level = Level { lives: Lives(1_000_000), ..Level::clone(&setup.level) };
    let mut game = Game::new(Setup { level: level.into(), ..setup }).unwrap();
    // The weight counts every tower, enemy and shot in the world. By the hundredth wave the
    // board is built up.
    let weigh_after = |game: &mut Game, waves| {
        play(game, Bot::Mazer, Some(waves));
        assert_eq!((game.waves().called(), game.ledger().outcome), (waves, Outcome::Playing));
        game.snapshot().weight() - game.ledger().marks.len()
    };
    assert_eq!(weigh_after(&mut game, 100), weigh_after(&mut game, 200));
    assert!(game.ledger().gold < Gold::MAX);
    assert!(game.waves().coming().unwrap().groups.iter().all(|group| group.health.is_finite()));
}
