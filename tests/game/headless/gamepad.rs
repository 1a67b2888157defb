use GamepadButton::*;

use super::*;

/// Walks the focus to a button with the D-pad, and presses it.
#[track_caller]
fn choose(client: &mut Client, label: &str) {
    for turn in 0..30 {
        let focus = client.seen["focus"].as_str().unwrap().to_owned();
        if focus == label {
            return client.pad(&[South]);
        }
        let way = client.button(label) - client.button(&focus);
        let across = way.y.abs() < 25.0 || (way.x.abs() > 10.0 && turn % 3 == 2);
        let [less, more] = if across { [DPadLeft, DPadRight] } else { [DPadUp, DPadDown] };
        client.pad(&[if way[usize::from(!across)] < 0.0 { less } else { more }]);
    }
    panic!("the D-pad never reaches {label}");
}

#[test]
fn a_gamepad_goes_from_the_title_through_a_level_and_back() {
    let mut client = Client::title();
    client.pad(&[DPadDown]);
    choose(&mut client, "Settings");
    choose(&mut client, "Reduced motion");
    client.pad(&[East]);
    choose(&mut client, "Campaign");
    assert_eq!(client.seen["focus"], "First Steps");
    client.pad(&[DPadDown, DPadLeft, DPadLeft, DPadUp]);
    assert_eq!(client.seen["focus"], "First Steps", "the focus stops at the end of a row");
    client.pad(&[South]);
    assert_eq!(client.seen["screen"], "Play");

    client.pad(&[RightTrigger, RightTrigger, South, DPadUp, South]);
    let (towers, gold) = (client.towers(), client.gold());
    assert_eq!(towers.len(), 1);
    client.pad(&[East, South, West]);
    assert!(client.gold() < gold && client.shows("Tier 2"));
    client.pad(&[Select]);
    choose(&mut client, "Sell");
    assert!(client.towers().is_empty());

    client.pad(&[North, RightTrigger2, RightTrigger2, RightTrigger2]);
    assert_eq!((&client.seen["game"]["wave"], &client.seen["speed"]), (&json!(1), &json!(8)));
    client.pad(&[Start]);
    choose(&mut client, "Title screen");
    assert_eq!(client.seen["focus"], "Continue");
}

#[test]
fn the_left_stick_drags_a_line_while_a_is_held_and_the_right_turns_the_camera() {
    let mut client = Client::field();
    client.pad(&[RightTrigger, South, DPadUp]);
    client.pad_button(South, 1.0);
    for _ in 0..2 {
        client.stick(GamepadAxis::LeftStickX, -1.0).stick(GamepadAxis::LeftStickX, 0.0).settle();
    }
    client.pad_button(South, 0.0).settle();
    assert_eq!(client.towers(), [[4, 1], [5, 1], [6, 1]]);
    client.pad(&[LeftTrigger2]);
    assert!(client.towers().is_empty());
    client.stick(GamepadAxis::RightStickX, 0.2).pause();
    assert!(!client.shows("Reframe"), "a stick at rest is never quite in the middle");
    client.stick(GamepadAxis::RightStickX, 1.0).pause();
    assert!(client.shows("Reframe"));
}

#[test]
fn a_gamepad_paints_in_the_editor_and_leaves_it() {
    let mut client = Client::open(switchback::client::Launch::Edit(None));
    client.pad(&[LeftTrigger, LeftTrigger, LeftTrigger, LeftTrigger, South, DPadUp, South]);
    assert!(client.shows("not saved"));
    client.pad(&[Select]);
    choose(&mut client, "Save");
    client.pad(&[East, Start]);
    assert_eq!((&client.seen["screen"], client.store.levels().len()), (&json!("Title"), 1));
}

#[test]
fn hints_name_the_device_in_use() {
    let mut client = Client::field();
    client.point(client.button("Next wave")).settle();
    assert!(client.shows("Space") && !client.shows("LB RB"));
    client.pad(&[Select]);
    assert!(client.shows("Back to the board"));
    client.pad(&[Select]);
    assert!(client.shows("LB RB") && !client.shows("Space"));
    client.tap(client.cell([3, 0])).settle();
    assert!(!client.shows("LB RB"));
}

#[test]
fn a_selects_the_enemy_on_the_cursors_cell() {
    let mut client = Client::field();
    client.pad(&[
        South, DPadLeft, DPadLeft, DPadLeft, DPadLeft, DPadLeft, DPadLeft, North, LeftThumb, South,
    ]);
    assert!(client.shows("Route left"));
}

#[test]
fn the_focus_stays_on_a_button_that_disables_itself_or_gets_a_new_neighbour() {
    let mut client = Client::field();
    client.pad(&[RightTrigger, South, South, DPadUp, Select]);
    choose(&mut client, "Undo");
    client.pad(&[South, South]);
    assert!(client.towers().is_empty());
    client.pad(&[East, Select]);
    client.stick(GamepadAxis::RightStickX, 1.0).settle();
    assert!(client.shows("Reframe") && client.seen["focus"] == "Gains");
}
