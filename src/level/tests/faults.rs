//! Level files that are wrong.

use super::*;
use crate::nav::Cell;

/// An edit of the sample, then the line, part of the cause and part of the fix that it earns.
#[rustfmt::skip]
const MISTAKES: &[(&str, &str, usize, &str, &str)] = &[
    ("format = 1", "format = 0", 2, "`format` cannot be `0`", "use 1"),
    ("gold = 150", "glod = 150", 4, "unknown key `glod`", "gold"),
    ("map =", "mapp =", 5, "unknown key `mapp`", "map"),
    ("gold = 150", "gold = 150\nGold = 1", 5, "twice", "only one"),
    ("gold = 150", "gold = 150\ngold = 1", 5, "twice", "only one"),
    ("gold = 150", "gold = [1", 5, "not valid TOML", "closed"),
    ("gold = 150", "gold = lots", 4, "no number", "write a number"),
    ("gold = 150", "blurb = “Ford”", 4, "curly quotes", "`blurb = \"Ford\"`"),
    ("gold = 150", "blurb = \"Ford”", 4, "curly quotes", "`blurb = \"Ford\"`"),
    ("gold = 150", "blurb = Ford", 4, "in quotes", "`blurb = \"Ford\"`"),
    ("gold = 150", "blurb = Ford\"", 4, "in quotes", "`blurb = \"Ford\"`"),
    ("gold = 150", "blurb = No", 4, "in quotes", "`blurb = \"No\"`"),
    ("gold = 150", "blurb = 2 Rivers – West", 4, "in quotes", "`blurb = \"2 Rivers – West\"`"),
    ("gold = 150", "blurb = Hare’s Leap # mine", 4, "in quotes", "`blurb = \"Hare’s Leap\"`"),
    ("gold = 150", "blurb = \"C:\\dir\"", 4, "backslash", "`blurb = 'C:\\dir'`"),
    ("gold = 150", "towers = [wall, gun]", 4, "in quotes", "`towers = [\"wall\", \"gun\"]`"),
    ("gold = 150", "towers = wall, gun", 4, "brackets", "`towers = [\"wall\", \"gun\"]`"),
    ("gold = 150", "gold = 1,000", 4, "thousands", "`gold = 1000`"),
    ("gold = 150", "gold = 1 000 000", 4, "thousands", "`gold = 1000000`"),
    ("gold = 150", "gold = 1k", 4, "no letter", "digits alone"),
    ("gold = 150", "gold = 050", 4, "zeros", "`gold = 50`"),
    ("gold = 150", "gold = 100;", 4, "semicolon", "`gold = 100`"),
    ("gold = 150", "gold\u{a0}= 150", 4, "no-break space", "space bar"),
    ("gold = 150", "gold =\u{a0}150", 4, "no-break space", "space bar"),
    ("gold = 150", "gold: 150", 4, "joined by `=`", "in place of `:`"),
    ("gold = 150", "gold =", 4, "`gold` has no value", "after the `=`"),
    ("gold = 150", "gold = 150 // plenty", 4, "comment", "`#`"),
    ("gold = 150", "tutorial = True", 4, "small letters", "`tutorial = true`"),
    ("-30", "−30", 16, "minus sign", "= -30`"),
    ("gap = 0.5", "gap = 0,5# half", 28, "a point, not a comma", "`gap = 0.5`"),
    ("gap = 0.5", "gap = 1.000,5", 28, "a point, not a comma", "`gap = 1000.5`"),
    ("gap = 0.5", "x = { count = 2, gap = 0,5 }", 28, "a point, not a comma", "`gap = 0.5`"),
    ("gap = 0.5", "gap = .5", 28, "starts with a digit", "`gap = 0.5`"),
    ("gap = 0.5", "gap = 0.5s", 28, "unit", "in seconds"),
    ("gold = 150", "gold = '150'", 4, "the text", "whole number"),
    ("gold = 150", "gold = -1", 4, "`-1`", "0 to 1000000000"),
    ("gold = 150", "gold = 1_000_000_001", 4, "`gold`", "0 to 1000000000"),
    ("gold = 150", "gold = 1.5", 4, "`1.5`", "whole number"),
    ("gold = 150", "lives = 0", 4, "`lives`", "from 1"),
    ("gold = 150", "moves = 6", 4, "`moves`", "4 or 8"),
    ("gold = 150", "look = 'moon'", 4, "unknown look `moon`", "meadow, desert, snow"),
    ("gold = 150", "towers = ['wall', 'laser']", 4, "unknown tower `laser`", "wall, gun"),
    ("gold = 150", "towers = []", 4, "no tower", "remove `towers`"),
    ("gold = 150", "walls = 5", 4, "no waves", "remove either"),
    ("gold = 150", "solution = [[12, 0]]", 4, "off the board", "`solution`"),
    ("S..1", "S.x1", 7, "unknown letter `x` in the map at [2, 1]", "# rock"),
    ("S..1", "S. 1", 7, "unknown letter ` `", "# rock"),
    ("S..1", "S.1", 7, "11 cells, not 12", "12 cells wide"),
    ("S.....#", "S......#", 6, "13 cells, not 12", "12 cells wide"),
    ("~~\n", "~~\n\n", 9, "blank line", "remove"),
    ("S.....#.....\n  S", "......#.....\n  .", 5, "no spawn", "`S`"),
    ("__B", "___", 5, "no base", "`B`"),
    ("~~", "B~", 8, "in pieces", "side by side"),
    ("__B", "1_B", 8, "checkpoint 1 is on the map twice", "one cell"),
    ("__B", "3_B", 8, "no checkpoint 2", "without gaps"),
    ("\"box\"", "'cube'", 13, "unknown shape `cube`", "box, ball, cylinder"),
    ("size  = [2, 0.3]", "", 12, "no `size`", "add `size`"),
    ("size  = [2, 0.3]", "radius = 1", 15, "no `radius`", "size = [x, y]"),
    ("[2, 0.3]", "[2]", 15, "`size`", "two numbers"),
    ("[2, 0.3]", "[2, 0]", 15, "`size`", "above 0"),
    ("[2, 0.3]", "[1025, 1]", 15, "`1025`", "1024"),
    ("[8.5, 0.5]", "[nan, 0.5]", 14, "`nan`", "a number"),
    ("-30", "-inf", 16, "`-inf`", "a number"),
    ("clear = 40", "gate = []", 22, "`gate`", "\"open\""),
    ("clear = 40", "gate = ['ajar']", 22, "`ajar`", "open, closed"),
    ("clear = 40", "clear = 40\ngate = ['open']", 23, "cannot be cleared", "remove either"),
    ("[[wave]]", "[wave]", 24, "not a list", "[[wave]]"),
    ("[[wave.group]]", "[wave.group]", 25, "not a list", "[[wave.group]]"),
    ("[[wave]]", "[[wave]]\n[[wave]]", 24, "no enemies", "[[wave.group]]"),
    ("\"walker\"", "'wlaker'", 26, "unknown enemy `wlaker`", "walker"),
    ("count = 20", "count = 0", 27, "`count`", "1 to 1000000"),
    ("health = 2.0", "[[wave.group]]\nenemy = 'flyer'\ncount = 999981", 24, "1000001", "1000000"),
    ("gap = 0.5", "gap = 3601", 28, "`gap`", "0 to 3600"),
    ("health = 2.0", "health = 0", 29, "`health`", "above 0"),
    ("health = 2.0", "health = 1e7", 29, "`health`", "1000000"),
];

#[test]
fn each_mistake_names_its_file_line_cause_and_fix() {
    for &(old, new, line, cause, fix) in MISTAKES {
        let text = edited(SAMPLE, old, new);
        for text in [windows(&text), text] {
            let fault = parse(&text).expect_err(new);
            assert_eq!(fault.line, Some(line), "{fault}");
            assert!(fault.cause.contains(cause) && fault.fix.contains(fix), "{fault}");
            let shown = fault.to_string();
            assert!(shown.contains(&format!("maps/mine.toml:{line}:")), "{shown}");
            assert!(shown.contains(&fault.cause) && shown.contains(&fault.fix), "{shown}");
        }
    }
}

#[test]
fn a_file_without_a_map_says_so() {
    assert!(parse("").unwrap_err().to_string().contains("has no `map`"));
    assert_eq!(parse("map = '  '").unwrap_err().cause, "the map is empty");
}

#[test]
fn a_newer_format_is_refused_by_name_before_anything_else() {
    for text in ["portals = 3\nformat = 2\nmap = 7", "format = 2\nmap = <<new syntax>>"] {
        assert!(parse(text).unwrap_err().cause.contains("format 2 is newer"), "{text}");
    }
}

#[test]
fn a_fault_found_later_still_points_into_the_file() {
    let fault = level(SAMPLE).fault_in_obstacle(1, "too thin", "thicken it");
    assert_eq!((fault.line, fault.cell), (Some(18), Some(Cell::new(4, 2))));
    let fault = level(SAMPLE).fault_at(Cell::new(3, 1), "no route", "open one");
    assert!(fault.to_string().contains("7 |   S..1......~~\n  |      ^\n"), "{fault}");
}

#[test]
fn a_very_long_line_is_cut_around_the_fault() {
    for filler in ["x", "é", "漢", "\t"] {
        let long = filler.repeat(20_000);
        for text in
            [format!("{long} = 1"), format!("map = '{long}' ? {long}"), format!("'{long}' = 1")]
        {
            let shown = parse(&text).unwrap_err().to_string();
            assert!(shown.chars().count() < 800, "{shown}");
        }
    }
}
