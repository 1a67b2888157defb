use bevy::input::touch::TouchPhase;

use super::*;
use crate::support::seen::place_of;

#[test]
fn a_first_tap_previews_though_it_slips_or_moves_the_mouse_and_a_second_builds() {
    let mut client = Client::field();
    client.resize(390.0, 844.0);
    client.tap(client.button("Wall")).pause();
    let (at, next) = (client.cell([3, 1]), client.cell([4, 1]));
    let edge = at.lerp(next, 0.45);
    // An X11 touch screen moves the mouse to each touch first.
    client.point(edge).frames(2);
    client.finger(0, TouchPhase::Started, edge).finger(0, TouchPhase::Moved, edge + Vec2::X * 11.0);
    client.finger(0, TouchPhase::Ended, edge + Vec2::X * 11.0).settle();
    assert!(client.towers().is_empty() && client.seen["hover"] == json!([3, 1]));
    client.tap(at).settle();
    assert_eq!(client.towers(), [[3, 1]]);
}

#[test]
fn a_tip_comes_by_a_long_press_which_presses_nothing_and_no_tap_passes_through_it() {
    let mut client = Client::field();
    client.type_in("2").click_cell([3, 0]).click_cell([3, 0]).settle();
    client.resize(390.0, 844.0);
    let (wave, tip) =
        (client.button("Next wave"), "Calling it while the last still marches pays a bonus.");
    client.finger(0, TouchPhase::Started, wave).frames(12);
    client.finger(0, TouchPhase::Ended, wave).settle();
    assert!(client.shows(tip) && client.seen["game"]["wave"] == 0);
    let (sell, words) = (client.button("Sell"), place_of(&client.seen, "texts", tip).unwrap());
    assert!(sell.distance(words) < 60.0, "the tip is over Sell");
    client.tap(Vec2::new(sell.x, words.y).lerp(sell, 0.5)).settle();
    assert!(!client.shows(tip) && client.towers() == [[3, 0]] && client.shows("Sell"));

    client.tap(wave).settle();
    assert!(!client.shows(tip) && client.seen["game"]["wave"] == 1);
}

#[test]
fn two_fingers_zoom_and_build_nothing() {
    let mut client = Client::field();
    let [a, b] = [[4, 1], [6, 1]].map(|cell| client.cell(cell));
    client.type_in("1").finger(0, TouchPhase::Started, a).finger(1, TouchPhase::Started, b);
    client.finger(1, TouchPhase::Moved, a.lerp(b, 1.5)).finger(0, TouchPhase::Ended, a);
    client.finger(1, TouchPhase::Ended, a.lerp(b, 1.5)).settle();
    assert!(client.towers().is_empty());
    assert!(client.cell([4, 1]).distance(client.cell([6, 1])) > 1.3 * a.distance(b));
}

#[test]
fn a_finger_scrolls_a_list_without_pressing_what_it_began_on() {
    let mut client = Client::title();
    client.resize(390.0, 500.0);
    client.press(&["Puzzles"]);
    let card = client.button("First Detour");
    client.finger(0, TouchPhase::Started, card).finger(0, TouchPhase::Moved, card - Vec2::Y * 20.0);
    client.finger(0, TouchPhase::Ended, card - Vec2::Y * 20.0).settle();
    assert_eq!(client.seen["screen"], "Levels");
    assert!((card.y - client.button("First Detour").y - 20.0).abs() < 2.0);
}
