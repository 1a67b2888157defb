use bevy::input::ButtonState;

use super::*;

/// Two guns and two walls along the top, with nothing in hand.
fn built_up() -> Client {
    let mut client = Client::field();
    client.type_in("2").drag([2, 0], [3, 0]).type_in("1").drag([4, 0], [5, 0]).settle();
    client.press(&["Select"]);
    client
}

#[test]
fn a_box_selects_towers_to_upgrade_branch_and_sell_together() {
    let mut client = built_up();
    client.press(&["Box"]);
    client.drag([1, 1], [4, 0]).settle();
    assert!(client.shows("3 towers"));
    client.press(&["Only Gun", "Upgrade", "Long Gun"]);
    assert_eq!(client.gold(), 500 - 4 - 2 * (12 + 18 + 45));
    client.press(&["Sell"]);
    assert_eq!(client.towers(), [[4, 0], [5, 0]]);
}

#[test]
fn shift_draws_a_box_and_all_alike_selects_a_kind() {
    let mut client = built_up();
    client.key_event(KeyCode::ShiftLeft, Key::Shift, ButtonState::Pressed).drag([5, 1], [6, 0]);
    client.key_event(KeyCode::ShiftLeft, Key::Shift, ButtonState::Released).settle();
    assert_eq!(client.seen["selected"], json!([[5, 0]]));
    client.press(&["All alike"]);
    assert_eq!(client.seen["selected"], json!([[4, 0], [5, 0]]));
}

#[test]
fn a_drag_with_the_sell_tool_is_one_step_to_undo() {
    let mut client = built_up();
    client.press(&["Sell tool"]);
    client.drag([3, 0], [6, 0]).settle();
    assert_eq!(client.towers(), [[2, 0]]);
    client.press(&["Undo"]);
    assert_eq!(client.towers().len(), 4);
}

#[test]
fn a_wall_is_moved_by_a_drag_or_by_its_button_and_selected_by_a_click() {
    let mut client = built_up();
    client.drag([5, 0], [6, 3]).settle();
    client.click_cell([4, 0]).settle();
    assert!(client.shows("Move  ● 1"));
    client.press(&["Move"]);
    client.click_cell([1, 4]).settle();
    assert_eq!(client.towers(), [[1, 4], [2, 0], [3, 0], [6, 3]]);
}

#[test]
fn the_choice_of_a_branch_shows_what_each_would_deal_here() {
    let mut client = built_up();
    client.click_cell([2, 0]).settle();
    client.press(&["Upgrade"]);
    assert!(
        ["Gatling", "Long Gun", "Corners", "Straight", "Damage to a walker"]
            .iter()
            .all(|it| client.shows(it))
    );
    client.press(&["Long Gun"]);
    assert!(client.shows("Top tier") && client.shows("12 of 12"));
}
