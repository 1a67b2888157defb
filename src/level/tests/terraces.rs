//! Heights, ramps and challenges in a level file.

use super::*;
use crate::nav::{Cell, Size, Terrace};

const HILL: &str = r#"map = """
S....
./..B
....B
"""
heights = """
00111
00111
00111
"""
wave = [{ group = [{ enemy = "walker", count = 1 }] }]

[[challenge]]
name = "Lean"
without = ["mortar"]
most_towers = 9
"#;

#[test]
fn heights_are_as_forgiving_of_typing_as_the_map() {
    let clean = level(HILL);
    assert_eq!(clean.relief.top_of_ramp(Cell::new(1, 1)), Some(Cell::new(2, 1)));
    for typed in
        [windows(HILL), HILL.replace("00111\n", "\t 00111  \n"), edited(HILL, "heights", "Heights")]
    {
        assert_eq!(level(&typed).relief, clean.relief);
    }
}

#[test]
fn heights_of_nothing_but_zeros_are_no_heights() {
    let flat = edited(HILL, "/", ".").replace("00111", "00000");
    let without = edited(&flat, "heights = \"\"\"\n00000\n00000\n00000\n\"\"\"", "");
    assert_eq!(level(&flat).digest(), level(&without).digest());
    assert_ne!(level(&flat).digest(), level(&edited(HILL, "/", ".")).digest());
}

#[test]
fn a_mistake_in_heights_a_ramp_or_a_challenge_is_shown_at_its_line() {
    #[rustfmt::skip]
    let mistakes = [
        ("00111", "00141", 7, "0 to 3"),
        ("00111", "0011", 7, "5 cells"),
        ("00111\n", "", 8, "the map has 3"),
        ("./..B", "/...B", 3, "leads nowhere"),
        ("00111", "01111", 3, "more than one way"),
        ("00111\n\"", "00112\n\"", 4, "not level"),
        ("mortar", "catapult", 15, "unknown tower"),
        ("name = \"Lean\"", "name = \" \"", 13, "no name"),
        ("most_towers = 9", "[[challenge]]\nname = 'LEAN'", 16, "no name of its own"),
        ("wave = [", "# [", 13, "lists none"),
    ];
    for (old, new, line, words) in mistakes {
        let fault = parse(&edited(HILL, old, new)).expect_err(new);
        assert!(fault.line == Some(line) && fault.to_string().contains(words), "{new}: {fault}");
    }
}

#[test]
fn the_editor_writes_heights_only_when_there_are_some_and_resizes_them_with_the_map() {
    let catalog = Catalog::built_in();
    let mut draft = Draft::open(source(SAMPLE), &catalog).unwrap();
    draft.set_terrace(Cell::new(2, 0), Terrace(2));
    draft.resize(Size::new(14, 5));
    let (level, fault) = draft.level(&catalog);
    assert_eq!((fault, level.relief.size()), (None, Size::new(14, 5)));
    assert_eq!(level.relief.terrace(Cell::new(2, 0)), Terrace(2));
    draft.end_step();
    draft.undo();
    assert_eq!(&*draft.source().text, SAMPLE);
}

#[test]
fn a_challenge_lists_its_banned_towers_as_a_sentence() {
    for (list, words) in [
        ("'gun'", "No Gun."),
        ("'gun', 'beam'", "No Gun or Beam."),
        ("'gun', 'beam', 'frost'", "No Gun, Beam or Frost."),
    ] {
        let challenge = level(&edited(HILL, "\"mortar\"", list)).challenges.remove(0);
        assert!(challenge.rules(&Catalog::built_in()).starts_with(words), "{list}");
    }
}
