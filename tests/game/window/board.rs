//! Building, being refused and picking, by real input.

use serde_json::{Value, json};

use super::driver::{Window, to};
use super::{headless, home};

#[test]
fn a_player_builds_is_refused_a_seal_and_turns_a_marching_enemy() {
    let home = home();
    let mut window = Window::open(home.path(), "play field.toml --record game.jsonl");
    window.press("Wall");
    window.click_cell([8, 1]);
    window.click_cell([8, 3]);
    window.until_towers(&[[8, 1], [8, 3]]);

    let gold = window.seen["game"]["ledger"]["gold"].clone();
    window.click_cell([8, 2]);
    window.until_text("✕  That would leave no route");
    window.until_towers(&[[8, 1], [8, 3]]);
    assert_eq!(window.seen["game"]["ledger"]["gold"], gold);

    window.press("Next wave");
    window.until("an enemy marches", |seen| seen["game"]["enemies"] == 1);
    window.xdotool("key p");
    window.until("it is paused", |seen| seen["paused"] == true);
    let passes = |seen: &Value| seen["game"]["lead"].as_array().unwrap().contains(&json!([6, 2]));
    assert!(passes(&window.seen));
    window.click_cell([6, 2]);
    window.until_towers(&[[8, 1], [8, 3], [6, 2]]);
    assert!(!passes(&window.seen), "the enemy is rerouted in the pause");

    window.xdotool("key p");
    window.press("8×");
    window.until("the enemy gets round", |seen| seen["game"]["ledger"]["outcome"] == "won");
    drop(window);
    let recorded = std::fs::read_to_string(home.path().join("game.jsonl")).unwrap();
    assert_eq!(recorded.matches(r#""do":"build""#).count(), 3);
    assert!(headless(&home, "replay game.jsonl --verify").status.success());
}

#[test]
fn input_that_lands_in_one_frame_takes_effect_in_order() {
    let home = home();
    let mut window = Window::open(home.path(), "play field.toml");
    let [a, b, c, d] = [[2, 0], [4, 4], [5, 0], [10, 0]].map(|cell| window.to_cell(cell));
    window.xdotool(&format!(
        "key 1 {a} click 1 key 2 {b} click 1 click 3 {c} click 1 key 1 {d} click 1"
    ));
    window.until_towers(&[[2, 0], [4, 4], [10, 0]]);
    assert_eq!(window.seen["game"]["ledger"]["gold"], 500 - 2 - 12 - 2);
}

#[test]
fn one_undo_takes_back_a_drag_and_a_selected_tower_sells() {
    let home = home();
    let mut window = Window::open(home.path(), "play field.toml");
    window.press("Gun");
    window.click_cell([10, 4]);
    window.press("Wall");
    window.drag([3, 0], [3, 4]);
    window.until_towers(&[[3, 0], [3, 1], [3, 2], [3, 3], [10, 4]]);
    window.press("Undo");
    window.until_towers(&[[10, 4]]);
    window.press("Select");
    window.click_cell([10, 4]);
    window.press("Sell");
    window.until_towers(&[]);
    assert_eq!(window.seen["game"]["ledger"]["gold"], 500 - 12 + 9);
}

#[test]
fn a_click_on_a_held_cell_waits_and_builds_when_the_enemy_has_passed() {
    let home = home();
    let mut window = Window::open(home.path(), "play field.toml");
    window.xdotool("key 1 space");
    window.until("an enemy marches", |seen| seen["game"]["enemies"] == 1);
    window.xdotool("key p");
    window.until("it is paused", |seen| seen["paused"] == true);
    let held: [i32; 2] = serde_json::from_value(window.seen["game"]["lead"][0].clone()).unwrap();
    window.click_cell(held);
    window.until("the build waits", |seen| seen["game"]["waiting"] == 1);
    window.until_towers(&[]);
    window.xdotool("click 3 key 1 key z");
    window.until("undo takes it back", |seen| seen["game"]["waiting"] == 0);
    window.click_cell(held);
    window.xdotool("click 3");
    window.settle();
    assert_eq!(window.seen["game"]["waiting"], 1, "putting the tower down leaves it");
    window.xdotool("key p");
    window.until_towers(&[held]);
}

#[test]
fn a_click_on_a_button_does_not_also_hit_the_board_under_it() {
    let home = home();
    let field = format!(
        "map = '''\nS{0}\n{1}{0}B\n'''",
        ".".repeat(39),
        format!("{}\n", ".".repeat(40)).repeat(38)
    );
    std::fs::write(home.path().join("wide.toml"), field).unwrap();
    let mut window = Window::open(home.path(), "play wide.toml");
    window.press("Wall");
    window.xdotool(&format!("{} click --repeat 12 --delay 1 4", window.to_cell([20, 20])));
    window.settle();
    // The board now fills the window: the gaps between the panels are board too.
    let (button, beside) =
        (window.button("Next wave"), window.button("Gains") - bevy::math::Vec2::X * 200.0);
    window.xdotool(&format!("{} click 1 {} click 1", to(button), to(beside)));
    window.until("the wave is called", |seen| seen["game"]["wave"] == 1);
    window.settle();
    assert_eq!(window.seen["game"]["towers"].as_array().unwrap().len(), 1);
}

#[test]
fn every_cell_of_the_framed_board_can_be_clicked() {
    let home = home();
    let mut window = Window::open(home.path(), "play first-steps");
    let (left, right) = (window.above([0, 0], 0.0), window.above([19, 0], 0.0));
    assert!(left.x < right.x && (left.y - right.y).abs() < 1.0, "rows run left to right");
    let edge = (0..20).step_by(3).flat_map(|n| [[n, 0], [n, 19], [0, n], [19, n]]);
    for cell in edge.chain([[19, 19]]) {
        window.xdotool(&window.to_cell(cell));
        window
            .until(&format!("{cell:?} is under the pointer"), |seen| seen["hover"] == json!(cell));
    }
}

#[test]
fn picking_is_right_at_any_scale_from_any_angle_and_on_top_of_a_tower() {
    for (scale, size) in [(1.0, [1024, 600]), (1.5, [1200, 750]), (2.0, [1400, 900])] {
        let home = home();
        let mut window = Window::scaled(home.path(), "play field.toml", scale, size);
        window.press("Sniper");
        window.click_cell([5, 3]);
        window.until_towers(&[[5, 3]]);
        window.press("Select");
        for orbit in ["0 0", "200 -60", "230 150"] {
            let from = window.to_cell([6, 2]);
            window.xdotool(&format!("{from} mousedown 3 mousemove_relative -- {orbit} mouseup 3"));
            window.settle();
            for cell in [[3, 1], [7, 4], [9, 1]] {
                window.xdotool(&window.to_cell(cell));
                window.until(&format!("{cell:?} at scale {scale}"), |seen| {
                    seen["hover"] == json!(cell)
                });
            }
            window.xdotool(&format!("{} click 1", to(window.above([5, 3], 0.72))));
            window.until("the tower is selected by its top", |seen| {
                seen["selected"] == json!([[5, 3]])
            });
            window.xdotool("key Escape");
            window.until("Esc drops it", |seen| seen["selected"] == json!([]));
        }
    }
}

#[test]
fn the_game_pauses_when_its_window_loses_focus_during_a_wave() {
    let home = home();
    let mut window = Window::open(home.path(), "play field.toml");
    window.press("Next wave");
    window
        .until("an enemy marches", |seen| seen["game"]["enemies"] == 1 && seen["paused"] == false);
    window.xdotool("search --maxdepth 0 --name ^$ windowfocus");
    window.until("it pauses", |seen| seen["paused"] == true);
}

#[test]
fn a_level_reloads_when_its_file_is_saved() {
    let home = home();
    let mut window = Window::open(home.path(), "play field.toml");
    std::fs::write(home.path().join("field.toml"), "map = 'S....B'").unwrap();
    window.until("the new board shows", |seen| seen["board"] == json!({"width": 6, "height": 1}));
    std::fs::write(home.path().join("field.toml"), "map = 'S..?.B'").unwrap();
    window.until_text("field.toml:1");
}
