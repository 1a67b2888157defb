//! Making a level by mouse.

use serde_json::json;

use super::driver::Window;
use super::{FIELD, headless, home};

#[test]
fn a_level_is_made_by_mouse_saved_and_played() {
    let home = home();
    let mut window = Window::open(home.path(), "edit new.toml");
    window.press("Rock");
    window.drag([6, 0], [6, 13]);
    window.until_text("no route");
    window.press("Grass");
    window.click_cell([6, 1]);
    window.until_text("Ready to play");
    window.press("Checkpoint");
    window.click_cell([10, 11]);
    window.press("Ball");
    window.drag([12, 3], [14, 3]);
    for button in ["Radius +", "Undo", "Redo", "Waves", "Add wave", "Count +", "Save"] {
        window.press(button);
    }
    window.until_text("Saved to");

    let checked = headless(&home, "check new.toml --json");
    let state: serde_json::Value = serde_json::from_slice(&checked.stdout).unwrap();
    assert_eq!(state["grid"][3], "......#......###....");
    assert_eq!(state["waves"], 1);
    let route = state["routes"][0]["cells"].as_array().unwrap();
    assert!(route.contains(&json!([6, 1])) && route.contains(&json!([10, 11])));

    window.press("Test");
    window.press("Wall");
    window.click_cell([3, 10]);
    window.until_towers(&[[3, 10]]);
    for button in ["Menu", "Back to the editor"] {
        window.press(button);
    }
    assert_eq!(window.seen["screen"], "Editor");
}

#[test]
fn the_editor_asks_before_it_drops_work_or_overwrites_a_changed_file() {
    let home = home();
    let path = home.path().join("field.toml");
    let mut window = Window::open(home.path(), "edit field.toml");
    window.press("Water");
    window.click_cell([3, 0]);
    window.press("Leave");
    window.until_text("Save the level?");
    window.press("Cancel");

    let theirs = format!("# changed elsewhere\n{FIELD}");
    std::fs::write(&path, &theirs).unwrap();
    window.until_text("The file changed");
    window.press("Cancel");
    window.press("Save");
    window.until_text("Overwrite the file?");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), theirs);
    window.press("Overwrite");
    assert_eq!(
        std::fs::read_to_string(&path).unwrap(),
        FIELD.replacen("........#", "...~....#", 1)
    );
}

#[test]
fn a_text_field_copies_and_pastes() {
    let home = home();
    let mut window = Window::open(home.path(), "edit field.toml");
    window.press("Rename");
    window.xdotool("key a b ctrl+a ctrl+c");
    window.settle();
    window.xdotool("key End ctrl+v Return");
    window.until_text("abab");
}
