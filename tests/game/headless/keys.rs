use bevy::input::ButtonState;
use bevy::input::keyboard::KeyboardInput;
use switchback::client::Launch;

use super::*;

fn with_a_gun() -> Client {
    let mut client = Client::field();
    client.type_in("2").click_cell([3, 0]).key(KeyCode::Escape, Key::Escape).settle();
    assert_eq!(client.towers(), [[3, 0]]);
    client
}

#[test]
fn with_ctrl_held_x_sells_nothing_and_z_undoes() {
    let mut client = with_a_gun();
    client.with_ctrl("x").settle();
    assert_eq!(client.towers(), [[3, 0]]);
    client.with_ctrl("z").settle();
    assert_eq!((client.towers().len(), client.gold()), (0, 500));
}

#[test]
fn a_key_whose_release_was_swallowed_by_cmd_stops_panning() {
    let mut client = Client::field();
    let s = Key::Character("s".into());
    client
        .key_event(KeyCode::SuperLeft, Key::Super, ButtonState::Pressed)
        .key_event(KeyCode::KeyS, s, ButtonState::Pressed)
        .settle();
    client.key_event(KeyCode::SuperLeft, Key::Super, ButtonState::Released).pause();
    assert!(client.shows("Saved.") && !client.shows("Reframe"));
}

#[test]
fn the_key_marked_z_undoes_on_a_german_or_french_keyboard_and_its_place_does_on_a_russian() {
    for (place, printed) in [(KeyCode::KeyY, "z"), (KeyCode::KeyW, "z"), (KeyCode::KeyZ, "я")] {
        let mut client = with_a_gun();
        client.key(place, Key::Character(printed.into())).settle();
        assert!(client.towers().is_empty() && !client.shows("Reframe"), "{place:?}");
    }
}

#[test]
fn rebinding_keeps_the_focus_swaps_a_taken_key_and_takes_page_up() {
    let mut client = with_a_gun();
    client.press(&["Menu", "Settings", "Change keys"]);
    client.tab_to("Sell").enter().settle();
    assert!(client.shows("Press a key"));
    client.type_in("u").settle();
    assert!(client.seen["focus"] == "Sell" && client.shows("Upgrade had that key"));
    client.enter().settle();
    client.key(KeyCode::PageUp, Key::PageUp).settle();
    assert!(client.shows("PageUp") && client.seen["focus"] == "Sell");
    client.press(&["Close", "Close", "Resume"]);
    let gold = client.gold();
    client.point(client.cell([3, 0])).type_in("x").settle();
    assert!(client.gold() < gold && client.towers().len() == 1, "X upgrades now");
    client.key(KeyCode::PageUp, Key::PageUp).settle();
    assert!(client.towers().is_empty());
}

#[test]
fn a_key_bound_in_the_first_release_still_works() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("settings.json"),
        include_str!("../../samples/v1/home/settings.json"),
    )
    .unwrap();
    let mut client = Client::in_home(home, Launch::Title);
    client.press(&["Sandbox"]);
    client.type_in("1").click_cell([8, 4]).settle();
    assert!(client.towers().is_empty());
    client.type_in("b").click_cell([8, 4]).settle();
    assert_eq!(client.towers(), [[8, 4]]);
}

#[test]
fn with_an_enemy_selected_x_leaves_the_gun_under_the_pointer() {
    let mut client = with_a_gun();
    client.key(KeyCode::Space, Key::Space).pause();
    client.type_in("nx").settle();
    assert!(client.shows("Route left") && client.towers() == [[3, 0]]);
}

#[test]
fn the_arrows_and_enter_build_and_a_held_arrow_goes_on() {
    let mut client = Client::field();
    client.type_in("1").enter().key(KeyCode::ArrowUp, Key::ArrowUp).enter().settle();
    assert_eq!(client.towers(), [[6, 1]]);
    client.key_event(KeyCode::ArrowLeft, Key::ArrowLeft, ButtonState::Pressed).frames(40);
    assert_eq!(client.seen["hover"], json!([0, 1]));
}

#[test]
fn save_as_works_by_the_keyboard_alone() {
    let mut client = Client::open(Launch::Edit(None));
    client.tab_to("Save as").enter().type_in("pond").enter().pause();
    assert!(client.home.path().join("levels/pond.toml").exists());

    client
        .tab_to("Save as")
        .enter()
        .type_in("lake")
        .key(KeyCode::Slash, Key::Character("/".into()));
    client.enter().pause();
    assert!(client.shows("The level was not saved"));
    client.key(KeyCode::Escape, Key::Escape).pause();
    client.key(KeyCode::End, Key::End).key(KeyCode::Backspace, Key::Backspace).enter().pause();
    assert!(client.home.path().join("levels/lake.toml").exists(), "a refused name can be mended");
}

#[test]
fn a_text_field_selects_all_with_ctrl_a_and_takes_what_an_input_method_composes() {
    let mut client = Client::open(Launch::Edit(None));
    client.press(&["Rename"]);
    let window = client.window;
    assert!(client.app.world().get::<Window>(window).unwrap().ime_enabled);
    client.type_in("draft").with_ctrl("a").type_in("my");
    client
        .send(Ime::Preedit { window, value: "ㅎ".into(), cursor: None })
        .send(Ime::Commit { window, value: "한".into() });
    client.settle();
    client.enter().pause();
    assert!(client.shows("my한") && !client.shows("draft"));
}

#[test]
fn a_key_that_is_held_on_after_its_chord_does_nothing() {
    let mut client = with_a_gun();
    let (window, x) = (client.window, Key::Character("x".into()));
    client.key_event(KeyCode::ControlLeft, Key::Control, ButtonState::Pressed);
    client.key_event(KeyCode::KeyX, x.clone(), ButtonState::Pressed);
    client.key_event(KeyCode::ControlLeft, Key::Control, ButtonState::Released);
    let (key_code, state) = (KeyCode::KeyX, ButtonState::Pressed);
    client.send(KeyboardInput {
        key_code,
        logical_key: x.clone(),
        state,
        text: None,
        repeat: true,
        window,
    });
    client.key_event(KeyCode::KeyX, x, ButtonState::Released).settle();
    assert_eq!(client.towers(), [[3, 0]]);
    client.type_in("x").settle();
    assert!(client.towers().is_empty());
}
