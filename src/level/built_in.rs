//! The levels that ship inside the program.

use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::fault::one_of;
use super::table::Document;
use super::{Fault, Source};

static FOLDERS: [(LevelKind, Dir); 3] = [
    (LevelKind::Campaign, include_dir!("$CARGO_MANIFEST_DIR/assets/campaign")),
    (LevelKind::Puzzle, include_dir!("$CARGO_MANIFEST_DIR/assets/puzzles")),
    (LevelKind::Sandbox, include_dir!("$CARGO_MANIFEST_DIR/assets/levels")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LevelKind {
    Campaign,
    Puzzle,
    Sandbox,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    /// Its name on the command line: the file's stem without the number that orders it.
    pub id: &'static str,
    pub kind: LevelKind,
    pub source: Source,
}

/// Every built-in level, in play order.
pub fn built_in_levels() -> Vec<BuiltIn> {
    let mut levels = Vec::new();
    for (kind, folder) in &FOLDERS {
        let mut files: Vec<_> = folder.files().collect();
        files.sort_by_key(|file| file.path());
        levels.extend(files.into_iter().filter_map(|file| {
            let name = file.path().to_str()?;
            let stem = name.strip_suffix(".toml")?;
            let id = stem.trim_start_matches(char::is_numeric).strip_prefix('-').unwrap_or(stem);
            Some(BuiltIn { id, kind: *kind, source: Source::new(name, file.contents_utf8()?) })
        }));
    }
    levels
}

impl BuiltIn {
    fn is_called(&self, word: &str) -> bool {
        let name = || Document::parse(&self.source)?.root().prose("name", self.id);
        self.id.eq_ignore_ascii_case(word)
            || name().is_ok_and(|name| name.eq_ignore_ascii_case(word))
    }
}

impl Source {
    /// The file at this path, or else the built-in level with this id or name.
    pub fn find(path_or_id: &Path) -> Result<Source, Fault> {
        let word = path_or_id.to_string_lossy();
        let levels = built_in_levels();
        // A folder that happens to share a level's id does not hide the level.
        if !path_or_id.is_file()
            && let Some(level) = levels.iter().find(|level| level.is_called(&word))
        {
            return Ok(level.source.clone());
        }
        if matches!(path_or_id.try_exists(), Ok(false)) {
            let fix = format!("check the path, or {}", one_of(levels.iter().map(|level| level.id)));
            return Err(Fault::in_file(word, "there is no such file or built-in level", fix));
        }
        Source::read(path_or_id)
    }
}
