use switchback::client::Launch;
use switchback::store::{List, Playback, Recording, Store};

use super::*;

fn names(client: &mut Client) -> Vec<String> {
    let world = client.app.world_mut();
    world.query_filtered::<&Name, With<Mesh3d>>().iter(world).map(Name::to_string).collect()
}

#[test]
fn each_tower_and_enemy_is_a_named_entity_for_as_long_as_it_lasts() {
    let mut client = Client::field();
    let count = |client: &mut Client| {
        ["Wall ", "Gun ", "Walker "]
            .map(|it| names(client).iter().filter(|name| name.starts_with(it)).count())
    };
    client.type_in("1").click_cell([3, 0]).click_cell([4, 0]).settle();
    assert_eq!(count(&mut client), [2, 0, 0]);
    client.type_in("2").click_cell([3, 0]).key(KeyCode::Space, Key::Space).pause();
    assert_eq!(count(&mut client), [1, 1, 1]);
    client.press(&["Menu", "Restart", "Start again"]);
    assert_eq!(count(&mut client), [0, 0, 0]);
}

#[test]
fn changes_are_saved_within_a_second_and_not_more_often() {
    let mut client = Client::field();
    let saved = |store: &Store| {
        store
            .list(List::Saves)
            .first()
            .map(|it| store.open_save(it).unwrap().game().towers().count())
    };
    client.frames(30);
    assert_eq!(saved(&client.store), None, "a game that is only looked at is not saved");
    client.type_in("1").click_cell([3, 0]).settle();
    assert_eq!(saved(&client.store), Some(1));
    client.click_cell([4, 0]).settle();
    assert_eq!(saved(&client.store), Some(1));
    client.frames(20);
    assert_eq!(saved(&client.store), Some(2));
}

#[test]
fn a_replay_stays_paused_and_at_its_speed_over_a_jump() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v1/home/recordings");
    let files = std::fs::read_dir(samples).unwrap().map(|it| it.unwrap().path());
    let mut replays = files.map(|it| Playback::new(Recording::read(&it).unwrap()).unwrap());
    let mut client = Client::open(Launch::Replay(replays.find(|it| it.waves().len() > 2).unwrap()));
    client.press(&["4×", "Pause", "3"]);
    assert_eq!((&client.seen["paused"], &client.seen["speed"]), (&json!(true), &json!(4)));
    assert!(client.seen["game"]["wave"].as_u64() >= Some(2));
}

#[test]
fn pointing_at_sell_shows_what_the_sale_would_do() {
    let mut client = Client::field();
    client.type_in("2").click_cell([5, 2]).click_cell([5, 2]).settle();
    client.point(client.button("Sell")).settle();
    assert!(client.shows("−"));
}

#[test]
fn a_left_draft_is_discarded_only_after_a_second_question() {
    let mut client = Client::open(Launch::Edit(None));
    client.press(&["Water"]);
    client.click_cell([3, 1]).settle();
    assert_eq!(client.store.list(List::Drafts).len(), 1);
    let Client { app, home, .. } = client;
    drop(app);
    let mut client = Client::in_home(home, Launch::Title);
    client.press(&["Discard"]);
    assert_eq!(client.store.list(List::Drafts).len(), 1);
    client.press(&["Delete for good"]);
    assert!(client.store.list(List::Drafts).is_empty());
}
