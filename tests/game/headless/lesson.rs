use switchback::level::Source;

use super::*;
use crate::support::seen;

fn first_steps() -> Client {
    Client::playing(Source::find("first-steps".as_ref()).unwrap())
}

fn route(client: &Client) -> usize {
    client.seen["game"]["routes"][0].as_array().unwrap().len()
}

/// Does the one thing that the lesson asks for, by the mouse.
fn obey(client: &mut Client) {
    let lesson = client.seen["lesson"].clone();
    let cells: Vec<[i32; 2]> = serde_json::from_value(lesson["cells"].clone()).unwrap_or_default();
    match lesson["step"].as_str() {
        Some("arm") => {
            client.press(&["Gun"]);
            client.click_cell(cells[0]).settle();
        }
        Some("upgrade") => {
            client.click(seen::above(&client.seen, cells[0], 0.4)).settle();
            client.press(&[if client.shows("Choose a branch") { "Gatling" } else { "Upgrade" }]);
        }
        Some("call_wave") => client.press(&["Next wave"]),
        None if lesson["step"].is_object() => {
            client.press(&["Wall"]);
            client.drag(cells[0], cells[cells.len() - 1]).settle();
        }
        _ => client.frames(20),
    }
}

#[test]
fn doing_just_what_the_lesson_says_doubles_the_route_and_wins_three_stars() {
    let mut client = first_steps();
    let (bare, mut steps) = (route(&client), Vec::new());
    client.press(&["16×"]);
    while client.seen["game"]["ledger"]["outcome"] == "playing" {
        steps.push(client.seen["lesson"]["step"].clone());
        obey(&mut client);
        assert!(steps.len() < 200, "the lesson is stuck at {}", client.seen["lesson"]);
    }
    assert!(route(&client) >= 2 * bare && steps.contains(&json!("upgrade")));
    assert!(client.seen["game"]["ledger"]["lives"].as_u64() >= Some(18));
    client.frames(30);
    assert!(
        ["The base stands", "Score", "What got through", "earned it"]
            .iter()
            .all(|it| client.shows(it))
    );
}

#[test]
fn the_lesson_goes_on_after_a_reload_and_leaves_the_pause_notice_in_sight() {
    let mut client = first_steps();
    obey(&mut client);
    let lesson = client.seen["lesson"].clone();
    client.press(&["Menu", "Title screen", "Continue", "Pause"]);
    assert_eq!(client.seen["lesson"], lesson);
    assert!(client.shows("double back") && client.shows("Paused"));
}
