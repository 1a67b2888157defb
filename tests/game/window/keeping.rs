//! The player's work is there when they come back, however they left.

use std::fs;
use std::path::Path;

use switchback::level::{Catalog, Source};
use switchback::sim::Setup;
use switchback::store::{List, Progress, Store};

use super::driver::{Window, shows};
use super::{FIELD, home};

const SMALL: [u32; 2] = [1024, 600];

fn open(home: &Path, words: &str) -> Window {
    Window::scaled(home, words, 1.0, SMALL)
}

fn press_all(window: &mut Window, labels: &[&str]) {
    labels.iter().for_each(|label| window.press(label));
}

fn add_own_level(home: &Path, name: &str, text: &str) {
    fs::create_dir_all(home.join("levels")).unwrap();
    fs::write(home.join("levels").join(name), text).unwrap();
}

#[test]
fn a_card_shows_the_game_that_was_left_and_offers_it_beside_a_new_one() {
    let home = home();
    let mut window = open(home.path(), "");
    press_all(&mut window, &["Campaign", "First Steps", "Wall"]);
    window.click_cell([5, 5]);
    press_all(&mut window, &["Menu", "Title screen", "Campaign", "Hard"]);
    window.until_text("▶ before wave 1");
    press_all(&mut window, &["First Steps", "New game", "Wall"]);
    window.click_cell([6, 6]);
    window.until_towers(&[[6, 6]]);
    press_all(&mut window, &["Menu", "Title screen", "Campaign", "First Steps", "Replace it"]);
    window.until_text("before wave 1 on hard");
    window.press("Delete for good");
    window.until_towers(&[]);
    press_all(&mut window, &["Menu", "Title screen", "Campaign", "First Steps", "Resume"]);
    window.until_towers(&[[5, 5]]);
}

#[test]
fn a_game_killed_while_paused_comes_back_at_that_very_tick() {
    let home = home();
    let mut window = open(home.path(), "play field.toml");
    window.press("Next wave");
    window.until("an enemy marches", |seen| seen["game"]["enemies"] == 1);
    window.press("Pause");
    let paused_at = window.seen["game"]["ledger"].clone();
    let store = Store::at(home.path());
    window.until("it is saved", |_| {
        let newest = store.list(List::Saves).first().and_then(|save| store.open_save(save).ok());
        newest.is_some_and(|session| paused_at["tick"] == session.game().ledger().tick.0)
    });
    drop(window);
    let mut window = open(home.path(), "");
    window.press("Continue");
    assert_eq!(window.seen["game"]["ledger"], paused_at);
}

#[test]
fn an_own_puzzle_reopens_as_it_was_left_keeps_its_best_and_shows_its_medal() {
    let (home, text) =
        (home(), "name = 'Mine'\nwalls = 1\nmoves = 4\nmap = '''\n.....\nS...B\n'''");
    add_own_level(home.path(), "mine.toml", text);
    let mut window = open(home.path(), "");
    press_all(&mut window, &["My levels", "Mine"]);
    window.click_cell([2, 1]);
    window.until_text("Gold");
    [[2, 1], [2, 0]].into_iter().for_each(|cell| window.click_cell(cell));
    window.until_towers(&[[2, 0]]);
    press_all(&mut window, &["Menu", "Title screen", "My levels"]);
    window.until("the card has three stars", |seen| shows(seen, "★") && !shows(seen, "☆"));
    window.press("Mine");
    window.until_towers(&[[2, 0]]);
    window.press("Best");
    window.until_towers(&[[2, 1]]);
}

#[test]
fn my_levels_marks_one_that_cannot_be_played_and_deletes_it_only_after_asking() {
    let home = home();
    add_own_level(home.path(), "shut.toml", "map = 'S#B'");
    let mut window = open(home.path(), "");
    window.press("My levels");
    window.until_text("Cannot be played");
    press_all(&mut window, &["Delete", "Cancel"]);
    assert!(home.path().join("levels/shut.toml").exists());
    press_all(&mut window, &["Delete", "Delete for good"]);
    window.until("the card goes", |seen| !shows(seen, "shut.toml"));
    assert!(!home.path().join("levels/shut.toml").exists());
}

#[test]
fn unsaved_work_in_a_killed_editor_is_offered_at_the_next_start() {
    let home = home();
    let (mut window, store) = (open(home.path(), "edit field.toml"), Store::at(home.path()));
    window.press("Water");
    window.click_cell([3, 0]);
    window.until("the draft is kept", |_| !store.list(List::Drafts).is_empty());
    drop(window);

    let mut window = open(home.path(), "");
    window.until_text("A level was left unsaved");
    press_all(&mut window, &["Open", "Save"]);
    let saved = fs::read_to_string(home.path().join("field.toml")).unwrap();
    assert_eq!(saved, FIELD.replacen("........#", "...~....#", 1));
    window.until("the draft goes", |_| store.list(List::Drafts).is_empty());
}

#[test]
fn another_catalog_earns_no_stars_and_is_the_one_in_help_and_in_the_next_level() {
    let home = home();
    let strong = Catalog::built_in()
        .source
        .text
        .replace("damage = 5, reload = 0.4, range = 3.2", "damage = 999, reload = 0.1, range = 60");
    fs::write(home.path().join("strong.toml"), strong.replace("\"Gun\"", "\"Doom\"")).unwrap();
    let mut window = open(home.path(), "play first-steps --catalog strong.toml");
    press_all(&mut window, &["Menu", "Help", "Towers"]);
    window.until_text("Doom   ●");
    press_all(&mut window, &["Close", "Resume", "Doom"]);
    window.click_cell([5, 5]);
    press_all(&mut window, &["8×", "Auto", "Next wave"]);
    window.until_text("earns no stars");
    window.press("Next level");
    window.until("the next level is up", |seen| seen["game"]["wave"] == 0 && shows(seen, "Doom"));
    let level = Setup::of(Source::find("first-steps".as_ref()).unwrap()).unwrap().level.id();
    assert_eq!(Store::at(home.path()).load::<Progress>().best(&level).stars(), 0);
}
