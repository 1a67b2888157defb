//! The rules of the level and catalog files, held through the module's public face.

mod catalog;
mod draft;
mod endless;
mod faults;
mod generator;
mod mutation;
mod reading;
mod terraces;

use super::*;

/// Uses every kind of section, with the comments and spacing of a file typed by hand.
const SAMPLE: &str = r#"# A small level.
format = 1
name = "Two Rocks"   # shown in the list
gold = 150
map = """
  S.....#.....
  S..1......~~
  ......#..__B
  """

# A fence.
[[obstacle]]
shape = "box"
at    = [8.5, 0.5]   # its centre
size  = [2, 0.3]
turn  = -30

[[obstacle]]
shape = "ball"
at = [4, 2]
radius = 0.8
clear = 40

[[wave]]
[[wave.group]]
enemy = "walker"
count = 20
gap = 0.5
health = 2.0
"#;

fn source(text: &str) -> Source {
    Source::new("maps/mine.toml", text)
}

fn parse(text: &str) -> Result<Level, Fault> {
    Level::parse(source(text), &Catalog::built_in())
}

fn level(text: &str) -> Level {
    parse(text).unwrap_or_else(|fault| panic!("{fault}"))
}

/// `text` with its first `old` replaced.
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old:?} is not in the text");
    text.replacen(old, new, 1)
}

/// `text` as a Windows editor saves it.
fn windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn gold_stops_at_nothing_and_at_its_limit() {
    assert_eq!(Gold(3) - Gold(5), Gold::ZERO);
    assert_eq!([Gold::MAX, Gold(u64::MAX)].into_iter().sum::<Gold>(), Gold::MAX);
    assert_eq!(Gold(7).scaled(0.75), Gold(5));
    assert_eq!(Gold(7).scaled(f64::INFINITY), Gold::MAX);
}
