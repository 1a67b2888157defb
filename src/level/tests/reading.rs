//! Files that are right.

use std::path::Path;

use super::*;
use crate::nav::{Cell, Moves, Size};

#[test]
fn a_level_reads_as_written() {
    let level = level(SAMPLE);
    assert_eq!((level.name.as_str(), level.gold), ("Two Rocks", Gold(150)));
    assert_eq!(level.map.size(), Size::new(12, 3));
    let course = level.course();
    assert_eq!(course.spawns, [Cell::new(0, 0), Cell::new(0, 1)]);
    assert_eq!(course.checkpoints, [Cell::new(3, 1)]);
    assert_eq!(course.base, [Cell::new(11, 2)]);
    let shape = Shape::Box { size: [2.0, 0.3], height: 1.0 };
    let fence = Obstacle { shape, at: [8.5, 0.5], turn: -30.0, lift: 0.0, role: Role::Fixed };
    assert_eq!(level.obstacles[0], fence);
    assert_eq!(level.obstacles[1].role, Role::Boulder { price: Gold(40) });
    let enemy = Catalog::built_in().walker();
    assert_eq!(
        level.waves[0].groups,
        [Group { enemy, count: 20, gap: 0.5, delay: 0.0, health: 2.0 }]
    );
}

#[test]
fn only_the_map_is_required() {
    let level = level("map = 'SB'");
    assert_eq!(level.name, "mine");
    assert_eq!((level.gold, level.lives, level.moves), (Gold(120), Lives(20), Moves::Eight));
}

#[test]
fn checkpoints_go_by_number_not_by_place() {
    assert_eq!(level("map = 'S21B'").course().checkpoints, [Cell::new(2, 0), Cell::new(1, 0)]);
}

#[test]
fn ordinary_ways_of_typing_a_level_load_alike() {
    let variants = [
        windows(SAMPLE),
        SAMPLE.to_lowercase(),
        SAMPLE.to_uppercase(),
        SAMPLE.replace("\n  ", "\n"),
        SAMPLE.replace("\n  ", "\n\t\t"),
        SAMPLE.replace('\n', " \t\n"),
        SAMPLE.replace(r#"""""#, "'''"),
        SAMPLE.replace(r#"""""#, "\"\"\"\n\n").replace("__B", "__B\n \n"),
        SAMPLE.replace("2.0", "2").replace("count = 20", "count = 20.0"),
        SAMPLE.trim_end().to_owned(),
    ];
    for variant in variants {
        let other = Level::parse(Source::new("other", &*variant), &Catalog::built_in());
        assert_eq!(other.map(|other| other.digest()), Ok(level(SAMPLE).digest()), "{variant}");
    }
}

#[test]
fn whatever_decides_play_changes_the_digest() {
    let changes = [
        ("150", "151"),
        ("~~", "~."),
        ("-30", "30"),
        ("0.5\nh", "1\nh"),
        ("format = 1", "moves = 4"),
    ];
    for (old, new) in changes {
        assert_ne!(level(&edited(SAMPLE, old, new)).digest(), level(SAMPLE).digest(), "{new}");
    }
}

#[test]
fn a_cell_is_found_again_in_any_style_of_string() {
    let styles = [
        r#"map = "S..\n..B""#,
        r#"map = "\u0053..\r\n\t.\u002eB""#,
        "map = '''S..\n..B'''",
        "map = \"\"\"\\\n  S.\\\n  .\n  ..B\n\"\"\"",
        &windows("map = '''\n S..\n ..B\n'''"),
    ];
    for text in styles {
        let fault = level(text).fault_at(Cell::new(2, 1), "cause", "fix");
        let above = &text[..text.find('B').unwrap()];
        let (line, column) =
            (above.split('\n').count(), above.rsplit('\n').next().unwrap().len() + 1);
        assert!(fault.to_string().contains(&format!("mine.toml:{line}:{column}\n")), "{fault}");
    }
}

#[test]
fn utf_16_is_read_and_other_encodings_are_refused_by_line() {
    let bytes: Vec<_> = windows(SAMPLE).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(*Source::from_bytes("a", &bytes).unwrap().text, windows(SAMPLE));
    let fault = Source::from_bytes("a", b"map = 'SB'\nname = 'caf\xe9'").unwrap_err();
    assert_eq!((fault.line, fault.fix.as_str()), (Some(2), "save the file as UTF-8"));
}

#[test]
fn a_source_carried_in_a_save_gives_the_same_level() {
    let level = level(&windows("map = 'SB'\n"));
    let carried = serde_json::from_str(&serde_json::to_string(&level.source).unwrap()).unwrap();
    assert_eq!(Level::parse(carried, &Catalog::built_in()), Ok(level));
}

#[test]
fn a_level_at_every_limit_loads_and_one_past_it_does_not() {
    let board = |width: usize, height: usize| {
        let rows = format!("{}\n", ".".repeat(width)).repeat(height).replacen("..", "SB", 1);
        format!("map = '''\n{rows}'''\n")
    };
    let ball = "[[obstacle]]\nshape = 'ball'\nat = [9, 9]\nradius = 1024\n";
    let largest = board(512, 512) + &ball.repeat(10_000);
    assert_eq!(level(&largest).obstacles.len(), 10_000);
    assert!(parse(&(largest + ball)).unwrap_err().fix.contains("10000"));
    assert!(parse(&board(513, 1)).unwrap_err().fix.contains("512x512"));
    assert!(parse(&board(2, 513)).unwrap_err().fix.contains("512x512"));
}

#[test]
fn a_file_over_four_mebibytes_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(Source::MAX_BYTES as u64).unwrap();
    assert!(Source::read(file.path()).is_ok());
    file.as_file().set_len(Source::MAX_BYTES as u64 + 1).unwrap();
    assert!(Source::read(file.path()).unwrap_err().cause.contains("4 MiB"));
    assert!(parse(&" ".repeat(Source::MAX_BYTES + 1)).unwrap_err().cause.contains("4 MiB"));
}

#[test]
fn every_built_in_level_loads_and_is_found_by_id_and_by_name() {
    for built_in in built_in_levels() {
        let level = level(&built_in.source.text);
        assert_eq!(level.walls.is_some(), built_in.kind == LevelKind::Puzzle, "{}", built_in.id);
        for word in [built_in.id, &level.name.to_uppercase()] {
            assert_eq!(Source::find(Path::new(word)).as_ref(), Ok(&built_in.source), "{word}");
        }
    }
    assert_eq!(built_in_levels()[0].id, "first-steps");
    assert!(Source::find(Path::new("no-such-level")).unwrap_err().fix.contains("first-steps"));
}

#[test]
fn the_manual_s_example_loads() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/levels.md"));
    let manual = manual.unwrap();
    let example = manual.split("```").find_map(|block| block.strip_prefix("toml")).unwrap();
    assert_eq!(level(example).waves.len(), 1);
}

#[test]
fn sections_may_differ_in_letter_case_and_the_editor_finds_them_all() {
    let group = |head: &str, count| format!("[[{head}]]\nenemy = 'walker'\ncount = {count}\n");
    let [a, b, c] =
        [("Wave.Group", 1), ("wave.group", 2), ("WAVE.group", 3)].map(|(h, n)| group(h, n));
    let text = format!("map = 'S.B'\n[[wave]]\n{a}{b}[[Wave]]\n{c}");
    let counts = |level: &Level| level.waves.iter().map(Wave::enemy_count).collect::<Vec<_>>();
    assert_eq!(counts(&level(&text)), [3, 3]);

    let catalog = Catalog::built_in();
    let mut draft = Draft::open(Source::new("mixed.toml", text), &catalog).unwrap();
    draft.remove_group(0, 0);
    assert_eq!(counts(&draft.level(&catalog).0), [2, 3]);
}
