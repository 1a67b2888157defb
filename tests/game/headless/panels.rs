use bevy::text::FontAtlasSet;

use super::*;

#[test]
fn escape_goes_back_through_dialogs_and_the_game_stands_still_behind_them() {
    let mut client = Client::field();
    client.press(&["Next wave", "Menu", "Settings"]);
    let tick = client.seen["game"]["ledger"]["tick"].clone();
    assert!(client.shows("Vsync") && !client.shows("Resume"));
    client.type_in("1f").key(KeyCode::Escape, Key::Escape).pause();
    assert!(!client.shows("Vsync") && client.shows("Resume"));
    assert_eq!((&client.seen["game"]["ledger"]["tick"], &client.seen["speed"]), (&tick, &json!(1)));
    client.key(KeyCode::Escape, Key::Escape).pause();
    assert!(!client.shows("Resume") && client.seen["game"]["ledger"]["tick"] != tick);
}

#[test]
fn the_focus_stays_inside_a_dialog() {
    let mut client = Client::field();
    client.tab_to("Menu").enter().settle();
    let mut reached = Vec::new();
    for _ in 0..7 {
        client.key(KeyCode::Tab, Key::Tab).settle();
        reached.push(client.seen["focus"].clone());
    }
    assert_eq!(
        reached,
        ["Resume", "Save", "Restart", "Settings", "Help", "Title screen", "Resume"]
    );
    client.key(KeyCode::ArrowUp, Key::ArrowUp).settle();
    assert_eq!(client.seen["focus"], "Resume");
    client.key(KeyCode::ArrowDown, Key::ArrowDown).settle();
    assert_eq!(client.seen["focus"], "Save");
}

#[test]
fn the_focus_scrolls_its_list_into_view() {
    let mut client = Client::title();
    client.resize(390.0, 500.0);
    client.press(&["Campaign"]);
    client.tab_to("Switchback").settle();
    assert!(client.button("Switchback").y < 500.0);
}

#[test]
fn forty_window_heights_keep_no_more_glyphs_than_one() {
    let mut client = Client::title();
    let sizes = |client: &Client| client.app.world().resource::<FontAtlasSet>().len();
    let at_first = (sizes(&client), client.seen["counts"]["images"].as_u64());
    (1..=40).for_each(|step| client.resize(1280.0, 320.0 + 10.0 * step as f32));
    client.pause();
    assert!(
        at_first.0 > 0 && (sizes(&client), client.seen["counts"]["images"].as_u64()) == at_first
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_japanese_name_is_drawn_in_a_system_font() {
    let level = format!("name = '迷路'{}", crate::support::seen::FIELD);
    let mut client = Client::playing(switchback::level::Source::new("maze.toml", level));
    client.press(&["Menu"]);
    let world = client.app.world_mut();
    let mut texts = world.query::<(&Text, &bevy::text::TextLayoutInfo)>();
    let glyphs = &texts.iter(world).find(|it| it.0.0 == "迷路").unwrap().1.glyphs;
    assert_ne!(
        glyphs[0].atlas_info.rect, glyphs[1].atlas_info.rect,
        "both are the box for a missing letter"
    );
}
