//! A quick part of the balance table, on one seed. `cargo bench --bench balance` makes all of it.

use crate::support::measure::{Contest, armoury, campaign, played, to_spare, with_only};
use switchback::bots::{Bot, play};
use switchback::level::{Catalog, Gold, Level, Lives, Source, generate};
use switchback::nav::Size;
use switchback::sim::{Announcement, Game, Mode, Outcome, Setup};

fn assert_ends(setup: Setup, bot: Bot, outcome: Outcome) {
    let game = played(setup, bot, None).unwrap();
    let level = &game.setup().level;
    assert_eq!(game.ledger().outcome, outcome, "{bot:?} on {} with {:?}", level.name, level.towers);
}

#[test]
fn the_campaign_has_twelve_sound_levels_that_bring_in_every_tower_and_enemy() {
    let (levels, catalog) = (campaign().unwrap(), Catalog::built_in());
    assert_eq!(levels.len(), 12);
    for setup in &levels {
        assert_eq!(Game::new(setup.clone()).unwrap().warnings(), [], "{}", setup.level.name);
    }
    let offered: Vec<_> = levels.iter().map(|setup| setup.towers().count()).collect();
    assert!(offered.windows(2).all(|pair| pair[1] == pair[0] || pair[1] == pair[0] + 1));
    assert_eq!(offered.last(), Some(&catalog.towers.len()));
    let groups = || levels.iter().flat_map(|it| &it.level.waves).flat_map(|wave| &wave.groups);
    assert!(catalog.enemy_kinds().all(|kind| groups().any(|group| group.enemy == kind)));
}

#[test]
fn mazer_wins_every_campaign_level() {
    campaign().unwrap().into_iter().for_each(|it| assert_ends(it, Bot::Mazer, Outcome::Won));
}

#[test]
fn idle_loses_every_campaign_level() {
    campaign().unwrap().into_iter().for_each(|it| assert_ends(it, Bot::Idle, Outcome::Lost));
}

#[test]
fn roadside_wins_the_first_two_levels_and_loses_from_the_third_on() {
    for (index, setup) in campaign().unwrap().into_iter().enumerate() {
        assert_ends(setup, Bot::Roadside, if index < 2 { Outcome::Won } else { Outcome::Lost });
    }
}

#[test]
fn mazer_has_less_to_spare_as_the_campaign_goes_on() {
    let levels = campaign().unwrap();
    let spare = [0, 2, 8].map(|index| to_spare(&levels[index]).unwrap());
    assert!(spare.is_sorted_by(|earlier, later| earlier > later), "{spare:?}");
}

#[test]
fn no_tower_wins_any_of_the_last_four_levels_alone() {
    for setup in &campaign().unwrap()[8..] {
        for kind in armoury(&setup.catalog) {
            assert_ends(with_only(setup, kind), Bot::Mazer, Outcome::Lost);
        }
    }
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
