//! Reading what the client's probe tells of a frame, in a real window or without one.

use bevy::math::{Mat4, Vec2};
use serde_json::Value;
use switchback::nav::{Relief, Size};
use switchback::sim::Layout;

/// A field that three walls down column 8 would seal, and one slow wave that nothing can kill.
pub const FIELD: &str = r#"
gold = 500
map = """
........#...
............
S..........B
............
........#...
"""
[[wave]]
[[wave.group]]
enemy = "walker"
count = 1
health = 100000
"#;

pub fn shows(seen: &Value, words: &str) -> bool {
    let mut texts = seen["texts"].as_array().into_iter().flatten();
    texts.any(|text| text["label"].as_str().is_some_and(|text| text.contains(words)))
}

/// The pixel in the middle of the last of the `"buttons"` or `"texts"` that has a label.
pub fn place_of(seen: &Value, list: &str, label: &str) -> Option<Vec2> {
    let found = seen[list].as_array()?.iter().rfind(|it| it["label"] == label)?;
    serde_json::from_value(found["at"].clone()).ok()
}

/// The pixel at a height above the centre of a cell.
pub fn above(seen: &Value, cell: [i32; 2], height: f32) -> Vec2 {
    let read = |key: &str| seen[key].clone();
    let size: Size = serde_json::from_value(read("board")).unwrap();
    let ground = size.index(cell.into()).and_then(|index| seen["ground"][index].as_f64());
    let at =
        Layout(&Relief::flat(size)).node(cell.into()).with_y(ground.unwrap_or(0.0) as f32 + height);
    let camera: Mat4 = serde_json::from_value(read("clip_from_world")).unwrap();
    let seen = camera.project_point3(at);
    Vec2::new(1.0 + seen.x, 1.0 - seen.y) / 2.0
        * serde_json::from_value::<Vec2>(read("window")).unwrap()
}
