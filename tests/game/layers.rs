//! Each folder of `src` builds only on those before it, and the lower ones keep clear of the engine.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 7] = ["nav", "level", "sim", "store", "bots", "client", "cli"];

const ROOMS: [&str; 10] =
    ["art", "shell", "kit", "stage", "camera", "controls", "guide", "view", "audio", "screens"];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Every Rust file under `path`, with its text less its comment lines.
fn code_under(path: &Path) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|it| code_under(&it.unwrap().path()))
            .collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") {
        return Vec::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    vec![(path.to_owned(), code.join("\n"))]
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// The names that directly follow `root` in paths, `root{a, b::c}` giving both `a` and `b`.
fn names_after<'a>(code: &'a str, root: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        let mut depth = 0;
        names.extend(words(rest).find(|word| !word.is_empty()));
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (..=0, _) => break,
                (1, ',') => names.extend(words(rest[at + 1..].trim_start()).next()),
                _ => {}
            }
        }
    }
    names
}

#[test]
fn paths_are_read_through_braces() {
    let code = "use crate::{nav::{Cell, cli}, sim}; crate::level::f(a, b);";
    assert_eq!(names_after(code, "crate::"), ["nav", "sim", "level"]);
}

/// Checks that `floors` are all the folders in `parent`, which code names by `root`, and that each
/// imports only from those before it.
fn assert_one_way(parent: &Path, root: &str, floors: &[&str]) {
    for entry in fs::read_dir(parent).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        assert!(!entry.path().is_dir() || floors.contains(&name.as_str()), "{name} has no place");
    }
    for (place, floor) in floors.iter().enumerate() {
        let folder = parent.join(floor);
        // Unit tests are not part of the game, and may read its levels from any layer.
        for (file, code) in code_under(&folder).iter().filter(|it| !it.0.ends_with("tests.rs")) {
            let depth = file.strip_prefix(&folder).unwrap().components().count();
            let up_to_the_root = "super::".repeat(depth + usize::from(!file.ends_with("mod.rs")));
            let used = [names_after(code, root), names_after(code, &up_to_the_root)].concat();
            for later in &floors[place + 1..] {
                assert!(!used.contains(later), "{} imports from {later}", file.display());
            }
        }
    }
}

#[test]
fn a_folder_imports_only_from_those_before_it() {
    assert_one_way(&source_folder(), "crate::", &LAYERS);
}

#[test]
fn a_room_of_the_client_imports_only_from_those_before_it() {
    assert_one_way(&source_folder().join("client"), "client::", &ROOMS);
}

#[test]
fn the_kit_knows_no_game_and_the_art_no_entities() {
    for (file, code) in code_under(&source_folder().join("client/kit")) {
        assert!(
            names_after(&code, "crate::").iter().all(|&it| it == "client"),
            "{}",
            file.display()
        );
    }
    for (file, code) in code_under(&source_folder().join("client/art")) {
        let used = names_after(&code, "bevy::");
        assert!(used.iter().all(|it| ["math", "color"].contains(it)), "{}", file.display());
    }
}

#[test]
fn navigation_and_levels_know_no_engine() {
    for layer in ["nav", "level"] {
        let files = code_under(&source_folder().join(layer));
        assert!(!files.is_empty());
        for (file, code) in files {
            assert!(!words(&code).any(|word| word.starts_with("bevy")), "{}", file.display());
        }
    }
}

#[test]
fn the_simulation_has_no_window_renderer_sound_or_assets() {
    const MODULES: [&str; 4] = ["prelude", "ecs", "math", "platform"];
    // What the prelude would let in.
    #[rustfmt::skip]
    const TYPES: [&str; 12] = [
        "AssetServer", "Assets", "AudioPlayer", "ButtonInput", "Camera", "Color", "DefaultPlugins",
        "Gizmos", "Mesh", "Mesh3d", "StandardMaterial", "Window",
    ];
    for (file, code) in code_under(&source_folder().join("sim")) {
        let foreign = names_after(&code, "bevy::").into_iter().find(|it| !MODULES.contains(it));
        let foreign = foreign.or(words(&code).find(|word| TYPES.contains(word)));
        assert_eq!(foreign, None, "in {}", file.display());
    }
}
