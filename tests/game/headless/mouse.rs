use bevy::input::ButtonState;
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};

use super::*;

#[test]
fn all_the_input_of_one_slow_frame_acts_in_order() {
    let mut client = Client::field();
    let gold = client.gold();
    client.type_in("1").click_cell([3, 0]).type_in("2").click_cell([5, 0]).click_cell([6, 4]);
    client.type_in("z1").click_cell([1, 4]).frames(1);
    assert_eq!(client.towers(), [[1, 4], [3, 0], [5, 0]]);
    let mut slowly = Client::field();
    for (key, cell) in [("1", [3, 0]), ("2", [5, 0]), ("1", [1, 4])] {
        slowly.type_in(key).settle();
        slowly.click_cell(cell).settle();
    }
    assert!(client.gold() < gold && client.gold() == slowly.gold());
}

#[test]
fn a_drag_builds_a_line_and_a_second_button_calls_it_off() {
    let mut client = Client::field();
    let [from, to] = [[2, 0], [4, 0]].map(|cell| client.cell(cell));
    client.type_in("1").point(from).mouse(MouseButton::Left, ButtonState::Pressed).point(to);
    client
        .mouse(MouseButton::Right, ButtonState::Pressed)
        .mouse(MouseButton::Right, ButtonState::Released);
    client.mouse(MouseButton::Left, ButtonState::Released).settle();
    assert!(client.towers().is_empty());
    client.point(from).mouse(MouseButton::Left, ButtonState::Pressed).point(to);
    client.mouse(MouseButton::Left, ButtonState::Released).settle();
    assert_eq!(client.towers(), [[2, 0], [3, 0], [4, 0]]);
}

#[test]
fn a_press_that_leaves_its_button_does_nothing() {
    let mut client = Client::field();
    let (menu, cell) = (client.button("Menu"), client.cell([3, 0]));
    client.type_in("1").point(menu).mouse(MouseButton::Left, ButtonState::Pressed).point(cell);
    client.mouse(MouseButton::Left, ButtonState::Released).settle();
    assert!(!client.shows("Resume") && client.towers().is_empty());
}

#[test]
fn the_second_click_on_resume_builds_nothing() {
    let mut client = Client::playing(switchback::level::Source::find("sandbox".as_ref()).unwrap());
    client.type_in("1");
    client.press(&["Menu"]);
    let resume = client.button("Resume");
    client.click(resume).frames(3);
    client.click(resume).pause();
    assert!(!client.shows("Resume") && client.towers().is_empty());
    client.click(resume).settle();
    assert_eq!(client.towers().len(), 1, "a later click there is a click like any other");
}

#[test]
fn the_second_click_on_campaign_starts_no_level() {
    let mut client = Client::title();
    let campaign = client.button("Campaign");
    client.click(campaign).click(campaign).pause();
    assert_eq!(client.seen["screen"], "Levels");
    client.click(campaign).pause();
    assert_eq!(client.seen["screen"], "Play");
}

#[test]
fn two_quick_clicks_on_a_stepper_both_count() {
    let mut client = Client::title();
    client.press(&["Settings"]);
    let more = client.button("Music +");
    client.click(more).click(more).pause();
    assert!(!client.shows("60%") && !client.shows("70%"));
}

#[test]
fn a_wheel_zooms_as_far_on_a_dense_screen() {
    let zoomed = |density: f32| {
        let mut client = Client::field();
        let (window, at) = (client.window, client.cell([5, 2]));
        let mut screen = client.app.world_mut().get_mut::<Window>(window).unwrap();
        screen.resolution.set_scale_factor_override(Some(density));
        client.resize(1280.0, 720.0);
        let span = |client: &Client| client.cell([4, 2]).distance(client.cell([6, 2]));
        let (before, unit, phase) =
            (span(&client), MouseScrollUnit::Pixel, bevy::input::touch::TouchPhase::Moved);
        client
            .point(at)
            .send(MouseWheel { unit, x: 0.0, y: 50.0 * density, window, phase })
            .settle();
        span(&client) / before
    };
    assert!(zoomed(1.0) > 1.05 && (zoomed(2.0) - zoomed(1.0)).abs() < 0.001);
}

#[test]
fn a_drag_ends_unbuilt_when_a_dialog_opens() {
    let mut client = Client::field();
    let [from, to] = [[2, 0], [4, 0]].map(|cell| client.cell(cell));
    client.type_in("1").point(from).mouse(MouseButton::Left, ButtonState::Pressed).point(to);
    client.key(KeyCode::F1, Key::F1).mouse(MouseButton::Left, ButtonState::Released).settle();
    assert!(client.shows("How to play") && client.towers().is_empty());
}

#[test]
fn a_stroke_in_the_editor_does_not_outlast_a_test_game() {
    let mut client = Client::open(switchback::client::Launch::Edit(None));
    client.press(&["Water"]);
    client.point(client.cell([3, 1])).mouse(MouseButton::Left, ButtonState::Pressed);
    client.key(KeyCode::Space, Key::Space).mouse(MouseButton::Left, ButtonState::Released).pause();
    client.press(&["Menu", "Back to the editor"]);
    client.point(client.cell([5, 1])).settle();
    assert!(client.seen["screen"] == "Editor" && !client.shows("not saved"));
}
