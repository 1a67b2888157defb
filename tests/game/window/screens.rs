//! Getting from screen to screen, by mouse alone and by keyboard alone.

use serde_json::json;

use super::driver::{Window, shows};
use super::{FIELD, home};

const SMALL: [u32; 2] = [1024, 600];

#[test]
fn the_mouse_goes_from_the_title_through_a_level_to_the_result_and_back() {
    let home = home();
    let mut window = Window::scaled(home.path(), "", 1.0, SMALL);
    window.press("Campaign");
    window.press("First Steps");
    window.until_text("Pick the Wall");
    window.press("Wall");
    window.drag([7, 6], [7, 13]);
    window.drag([9, 12], [9, 5]);
    window.drag([11, 6], [11, 13]);
    window.press("Gun");
    window.press("16×");
    for (wave, x) in (0..).zip([9, 9, 7, 7, 11, 11]) {
        window.until("the wave is over", |seen| {
            seen["game"]["wave"] == wave && seen["game"]["calm"] == true
        });
        window.drag([x, 12], [x, 6]);
        window.press("Next wave");
    }
    window.until_text("The base stands");
    window.press("Title screen");
    window.press("Campaign");
    window.until_text("★");

    window.press("Back");
    window.press("Saves and replays");
    window.press("Replays");
    window.press("Watch");
    window.press("3");
    window.until("the replay jumps", |seen| seen["game"]["wave"].as_u64() >= Some(2));
    window.press("Take over");
    window.button("Select");
}

#[test]
fn a_lost_game_rewinds_and_a_game_left_midway_continues() {
    let home = home();
    std::fs::write(home.path().join("field.toml"), format!("lives = 1\n{FIELD}")).unwrap();
    let mut window = Window::scaled(home.path(), "play field.toml", 1.0, SMALL);
    window.press("Wall");
    window.click_cell([4, 2]);
    window.press("8×");
    window.press("Next wave");
    window.until_text("The base has fallen");
    window.until_text("Wave 1 began with 498 gold unspent");
    assert!(window.seen["buttons"].as_array().unwrap().iter().all(|it| it["label"] != "Next wave"));
    window.press("Rewind");
    window.press("Wave 1");
    assert_eq!(
        (&window.seen["game"]["wave"], &window.seen["game"]["ledger"]["lives"]),
        (&json!(0), &json!(1))
    );

    window.press("Gun");
    window.click_cell([6, 0]);
    for button in ["Menu", "Title screen"] {
        window.press(button);
    }
    let quit = window.button("Quit");
    window.xdotool(&format!("{} click 1", super::driver::to(quit)));
    assert!(window.exits_cleanly());

    let mut window = Window::scaled(home.path(), "", 1.0, SMALL);
    window.press("Continue");
    window.until_towers(&[[4, 2], [6, 0]]);
}

/// Presses Tab until a button has the focus, then Enter.
fn choose(window: &mut Window, label: &str) {
    window.button(label);
    for _ in 0..60 {
        if window.seen["focus"] == label {
            window.xdotool("key Return");
            return window.settle();
        }
        let before = window.seen["focus"].clone();
        window.xdotool("key Tab");
        window.until("the focus moves", |seen| seen["focus"] != before);
    }
    panic!("Tab never reaches {label}");
}

#[test]
fn the_keyboard_alone_rebinds_a_key_starts_a_level_builds_and_sells() {
    let home = home();
    let mut window = Window::scaled(home.path(), "", 1.0, SMALL);
    for label in ["Settings", "Change keys", "Tower 1"] {
        choose(&mut window, label);
    }
    window.xdotool("key b Escape Escape");
    window.until("the dialogs close", |seen| !shows(seen, "Vsync") && !shows(seen, "Tower 1"));
    for label in ["Campaign", "First Steps"] {
        choose(&mut window, label);
    }
    window.xdotool("key b Left Left Left Left");
    window.settle();
    let [x, y]: [i32; 2] = serde_json::from_value(window.seen["hover"].clone()).unwrap();
    window.xdotool("keydown Return key Up Up keyup Return");
    window.until_towers(&[[x, y], [x, y - 1], [x, y - 2]]);
    window.xdotool("key x");
    window.until_towers(&[[x, y], [x, y - 1]]);
    assert!(std::fs::read_to_string(home.path().join("settings.json")).unwrap().contains("KeyB"));
}

#[test]
fn a_puzzle_is_solved_by_its_hints() {
    let home = home();
    let mut window = Window::scaled(home.path(), "play first-detour", 1.0, SMALL);
    let source = switchback::level::Source::find("first-detour".as_ref()).unwrap();
    for wall in switchback::sim::Setup::of(source).unwrap().level.solution.clone() {
        window.press("Hint");
        window.until_text("a wall on the marked cell");
        window.click_cell(wall.into());
        window.settle();
    }
    window.until("gold is earned", |seen| {
        seen["texts"].as_array().unwrap().iter().any(|text| text["label"] == "Gold")
    });
}

#[test]
fn entering_and_leaving_a_level_fifty_times_leaves_nothing_behind() {
    let home = home();
    let mut window = Window::scaled(home.path(), "", 1.0, [480, 400]);
    let mut counts = Vec::new();
    for _ in 0..50 {
        for label in ["Sandbox", "Replace it", "Delete for good"].iter().take(1 + 2 * counts.len())
        {
            let at = window.button(label);
            window.xdotool(&format!("{} click 1", super::driver::to(at)));
        }
        window.until("the level is up", |seen| seen["screen"] == "Play");
        window.xdotool(&format!("key 2 {} click 1 key Escape Escape", window.to_cell([8, 4])));
        window.until_towers(&[[8, 4]]);
        window.button("Title screen");
        window.settle();
        counts.push(window.seen["counts"].clone());
        let at = window.button("Title screen");
        window.xdotool(&format!("{} click 1", super::driver::to(at)));
    }
    assert!(counts.iter().all(|count| *count == counts[0]), "{counts:?}");
}
