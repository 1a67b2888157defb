use switchback::client::Launch;
use switchback::level::Source;

use super::*;

#[test]
fn the_pointer_finds_each_cell_of_a_mountain() {
    let mut client = Client::playing(Source::find("switchback".as_ref()).unwrap());
    for cell in [[14, 3], [10, 8], [4, 11], [15, 13], [23, 5], [12, 19]] {
        client.point(client.cell(cell)).frames(2);
        assert_eq!(client.seen["hover"], json!(cell));
    }
}

#[test]
fn the_editor_raises_ground_and_a_ramp_opens_the_way_up() {
    let mut client = Client::open(Launch::Edit(None));
    let last = client.seen["board"]["height"].as_i64().unwrap() as i32 - 1;
    client.press(&["Raise"]);
    client.drag([5, 0], [5, last]).settle();
    assert!(client.shows("no route"));
    client.press(&["Ramp"]);
    client.click_cell([4, 2]).settle();
    client.click_cell([6, 2]).settle();
    assert!(client.shows("Ready to play"));
}

#[test]
fn a_challenge_starts_from_its_level_and_all_waves_can_be_looked_through() {
    let level = crate::support::measure::campaign().unwrap().swap_remove(1).level;
    let mut client = Client::title();
    client.press(&["Campaign", &level.challenges[0].name]);
    assert!(client.seen["screen"] == "Play" && client.shows(&level.challenges[0].name));
    client.press(&["Waves"]);
    assert!(client.shows(&format!("Wave {}", level.waves.len())));
}
