//! The rules that bots and the coach keep, whatever the catalog's numbers.

use super::*;
use crate::level::{Gold, Source, generate};
use crate::nav::{Cell, Size};
use crate::sim::{Announcement, Edit, Mode, Setup};

const FIELD: &str = r#"
gold = 150
map = """
..........
....#.....
S...#....B
..........
.......~..
"""
[[wave]]
group = [{ enemy = "walker", count = 6 }]
[[wave]]
group = [{ enemy = "walker", count = 6 }, { enemy = "flyer", count = 2 }]
"#;

fn setup(text: &str) -> Setup {
    Setup::of(Source::new("test.toml", text)).unwrap()
}

fn game(text: &str) -> Game {
    Game::new(setup(text)).unwrap()
}

fn played_to(setup: Setup, bot: Bot, wave_limit: Option<u32>) -> Game {
    let mut game = Game::new(setup).unwrap();
    play(&mut game, bot, wave_limit);
    game
}

fn played(text: &str, bot: Bot) -> Game {
    played_to(setup(text), bot, None)
}

#[test]
fn a_wrong_name_is_answered_with_the_right_ones() {
    assert!(Bot::ALL.iter().all(|bot| bot.name().parse() == Ok(*bot)));
    let error = "masher".parse::<Bot>().unwrap_err();
    assert!(error.contains("masher") && error.contains("idle, roadside, greedy, mazer, juggler"));
}

#[test]
fn idle_calls_every_wave_and_builds_nothing() {
    let game = played(FIELD, Bot::Idle);
    assert_eq!((game.waves().called(), game.towers().count()), (2, 0));
}

#[test]
fn roadside_builds_without_lengthening_the_route_and_mazer_lengthens_it() {
    let (untouched, roadside) = (game(FIELD).board().lengths(), played(FIELD, Bot::Roadside));
    assert!(roadside.towers().count() > 0);
    assert_eq!(roadside.board().lengths(), untouched);
    assert!(played(FIELD, Bot::Mazer).board().lengths()[0].cells() > 1.5 * untouched[0].cells());
}

#[test]
fn deciding_changes_nothing_and_a_mazers_commands_are_all_accepted() {
    let (mut game, mut player) = (game(FIELD), Player::new(Bot::Mazer, 1));
    while game.ledger().outcome == Outcome::Playing {
        let before = game.hash();
        let command = player.decide(&game);
        assert_eq!(game.hash(), before);
        match command {
            Some(command) => assert_eq!(game.apply(&command).unwrap().refused, []),
            None => game.advance(THINK_EVERY),
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_game() {
    assert_eq!(played(FIELD, Bot::Juggler).hash(), played(FIELD, Bot::Juggler).hash());
}

#[test]
fn mazer_clears_a_boulder_to_open_a_longer_way() {
    let level = r#"
        gold = 200
        map = """
        _______
        _#####_
        _#####_
        S__.__B
        """
        obstacle = [{ shape = "ball", at = [3, 0], radius = 0.4, clear = 5 }]
    "#;
    let game = played_to(setup(level), Bot::Mazer, Some(0));
    assert_eq!(game.board().lengths()[0].cells(), 12.0);
}

#[test]
fn juggler_opens_two_exits_in_turn_and_turns_enemies_back() {
    let mut game = game(
        r#"
        gold = 100
        towers = ["wall"]
        map = """
        ____________
        _##########.
        S##########B
        _##########.
        ____________
        """
        wave = [{ group = [{ enemy = "walker", count = 1 }] }]
        "#,
    );
    let exits = [Cell::new(11, 1), Cell::new(11, 3)];
    game.apply(&Command::Build { tower: "wall".to_owned(), at: exits[0] }).unwrap();
    game.announcements();
    play(&mut game, Bot::Juggler, None);

    let news = game.announcements();
    let opened = news.iter().filter_map(|it| match it {
        Announcement::Sold { at, .. } => Some(*at),
        _ => None,
    });
    assert_eq!(opened.take(4).collect::<Vec<_>>(), [exits, exits].concat());
    assert!(news.iter().filter(|it| matches!(it, Announcement::TurnedBack { .. })).count() >= 4);
    assert!(game.ledger().lives < game.setup().level.lives, "the walker gets through in the end");
}

#[test]
fn play_ends_on_a_puzzle_with_the_walls_put_to_use() {
    let puzzle = "walls = 4\nmap = '''\n.......\n.......\nS.....B\n.......\n.......'''";
    for bot in Bot::ALL {
        let game = played(puzzle, bot);
        assert_eq!(
            game.board().lengths()[0].cells() > 6.0,
            !matches!(bot, Bot::Idle | Bot::Roadside)
        );
    }
}

#[test]
fn play_stops_at_the_wave_limit_where_the_base_cannot_fall() {
    let sandbox = Setup { mode: Mode::Sandbox, ..setup(FIELD) };
    let waves = |bot, limit| played_to(sandbox.clone(), bot, limit).waves().called();
    assert_eq!(waves(Bot::Juggler, Some(3)), 3);
    assert_eq!(waves(Bot::Idle, None), DEFAULT_WAVE_LIMIT);
}

#[test]
fn play_gets_through_a_wave_on_a_huge_board() {
    let setup = Setup::of(generate(1, Size::new(256, 256)).unwrap()).unwrap();
    let game = played_to(setup, Bot::Mazer, Some(1));
    assert!(game.waves().is_calm() && game.ledger().kills > 0);
}

/// The most that any edit is worth, of all that there are.
fn best_of_all(game: &Game) -> f64 {
    let (catalog, coach) = (&game.setup().catalog, Coach::new(game));
    let mut edits = Vec::new();
    for cell in game.layout().size().cells() {
        edits.push(Edit::Sell(vec![cell]));
        for kind in catalog.tower_kinds() {
            edits.push(Edit::Build(kind, vec![cell]));
            edits.extend(catalog[kind].grades().map(|grade| Edit::Upgrade(cell, grade)));
        }
    }
    edits
        .into_iter()
        .filter_map(|edit| coach.weigh(game, edit))
        .map(|it| it.worth)
        .fold(0.0, f64::max)
}

fn advice(game: &Game) -> Advice {
    let mut coach = Coach::new(game);
    coach.work(game, || true);
    coach.advice().unwrap()
}

#[test]
fn the_coach_answers_flyers_with_a_tower_under_their_lane_before_wave_1() {
    let level = |enemy| {
        let map = format!("S#........#B\n{}_#.########_\n____________", "_##########_\n".repeat(8));
        let wave = format!("wave = [{{ group = [{{ enemy = '{enemy}', count = 8 }}] }}]");
        game(&format!("map = '''{map}'''\n{wave}"))
    };
    let (air, foot) = (advice(&level("flyer")), advice(&level("walker")));
    assert_eq!((air.edit.cells()[0].y, foot.edit.cells()[0].y), (0, 9));
    let Edit::Build(kind, _) = air.edit else { panic!("{air:?}") };
    assert!(level("flyer").setup().catalog[kind].tiers[0].weapon.unwrap().air);
}

#[test]
fn the_coach_advises_upgrades_and_then_a_branch_where_there_is_no_room() {
    let mut game = game("gold = 500\nmap = '''S___B\n##.##'''");
    let at = Cell::new(2, 1);
    game.apply(&Command::Build { tower: "gun".to_owned(), at }).unwrap();
    assert!(matches!(advice(&game).edit, Edit::Upgrade(_, grade) if grade.branch.is_none()));
    game.apply(&Command::Upgrade { at, branch: None }).unwrap();
    assert!(matches!(advice(&game).edit, Edit::Upgrade(_, grade) if grade.branch.is_some()));
}

#[test]
fn greedy_mazes_only_before_wave_1_and_puts_half_its_gold_in_one_tower() {
    let setup = Setup::of(Source::find("old-town".as_ref()).unwrap()).unwrap();
    let bare = Game::new(setup.clone()).unwrap().board().lengths();
    let game = played_to(setup, Bot::Greedy, None);
    let lengths: Vec<_> = game.ledger().marks.iter().map(|mark| mark.length).collect();
    assert!(lengths[0] > bare.into_iter().sum() && lengths.iter().all(|&it| it == lengths[0]));
    let catalog = &game.setup().catalog;
    let spent = |kind| game.towers().filter(|it| it.kind == kind).map(|it| it.spent).sum::<Gold>();
    let armed = || catalog.tower_kinds().filter(|&kind| kind != catalog.wall()).map(spent);
    let share = armed().max().unwrap().0 as f64 / armed().sum::<Gold>().0 as f64;
    assert!((0.4..0.65).contains(&share), "{share}");
}

#[test]
fn the_coach_finds_the_best_of_all_edits_however_its_work_is_sliced() {
    let (mut game, mut player) = (game(FIELD), Player::new(Bot::Mazer, 3));
    let mut advised = 0;
    // A bot's opening passes through boards with all sorts of towers and purses.
    while game.waves().called() == 0 {
        let Some(command) = player.decide(&game) else { continue };
        let mut coach = Coach::new(&game);
        while !coach.work(&game, || false) {
            assert_eq!(coach.advice(), None);
        }
        let gain = coach.advice().map_or(0.0, |advice| advice.worth);
        assert_eq!(gain, best_of_all(&game));
        advised += usize::from(gain > 0.0);
        game.apply(&command).unwrap();
    }
    assert!(advised > 5);
}

#[test]
fn the_coach_advises_a_sale_that_leads_enemies_past_the_guns() {
    let mut game = game(
        r#"
        gold = 14
        map = """
        _._
        _._
        _#_
        _#_
        _#_
        S#B
        _#_
        _#_
        _#_
        _#_
        _#_
        _#_
        ___
        """
        "#,
    );
    // Made before the towers are, so it has to notice that the board has changed.
    let mut coach = Coach::new(&game);
    for (tower, at) in [("wall", Cell::new(1, 0)), ("gun", Cell::new(1, 1))] {
        game.apply(&Command::Build { tower: tower.to_owned(), at }).unwrap();
    }
    assert!(coach.work(&game, || true));
    let advice = coach.advice().unwrap();
    assert_eq!(advice.edit, Edit::Sell(vec![Cell::new(1, 0)]));
    assert!(advice.extra_damage > 0.0 && advice.extra_length < 0.0);
}

#[test]
fn the_coach_tells_an_undefended_wave_from_a_safe_one() {
    let mut game = game(FIELD);
    let mut coach = Coach::new(&game);
    assert!(coach.work(&game, || true) && !coach.is_safe());
    let (now, catalog) = (coach.advice().unwrap().now, &game.setup().catalog);
    assert_eq!((now.damage, now.toughness), (0.0, catalog[catalog.walker()].health));

    play(&mut game, Bot::Mazer, Some(0));
    assert!(coach.work(&game, || true) && coach.is_safe());
}

#[test]
fn the_coach_quotes_the_route_that_is_held_worst() {
    let mut game = game("map = '''\nS_________B_________S\n.....................'''");
    game.apply(&Command::Build { tower: "gun".to_owned(), at: Cell::new(3, 1) }).unwrap();
    let mut coach = Coach::new(&game);
    assert!(coach.work(&game, || true) && !coach.is_safe());
    let now = coach.advice().unwrap().now;
    assert!(now.damage == 0.0 && now.mean_damage > 0.0);
}
