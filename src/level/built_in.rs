//! The levels that ship inside the program.

use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::fault::one_of;
use super::{Fault, Level, Source, document};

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

impl LevelKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Campaign => "campaign",
            Self::Puzzle => "puzzle",
            Self::Sandbox => "sandbox",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    /// Its name on the command line, in saves and in progress: the file's stem without the number that orders it.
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
            let source = Source::new(name, file.contents_utf8()?).built_in_as(id);
            Some(BuiltIn { id, kind: *kind, source })
        }));
    }
    levels
}

impl BuiltIn {
    /// The level with this id or name.
    pub fn called(word: &str) -> Option<BuiltIn> {
        // No name has a dot or a slash, so a path need not wait for every level to be parsed.
        if word.contains(['.', '/']) {
            return None;
        }
        built_in_levels().into_iter().find(|level| {
            let name = || {
                document::read(&level.source, Level::FORMAT, |root| root.prose("name", level.id))
            };
            level.id.eq_ignore_ascii_case(word)
                || name().is_ok_and(|name| name.eq_ignore_ascii_case(word))
        })
    }

    /// This release's version of a level, if that is a built-in one.
    pub fn of(level: &Level) -> Option<BuiltIn> {
        let id = level.source.built_in.as_deref()?;
        built_in_levels().into_iter().find(|level| level.id == id)
    }

    /// The level of the same kind that follows it.
    pub fn next(&self) -> Option<BuiltIn> {
        let mut later = built_in_levels().into_iter().skip_while(|level| level.id != self.id);
        later.nth(1).filter(|level| level.kind == self.kind)
    }
}

impl Source {
    /// The built-in level with this id or name, or else the file at this path. A file that shares
    /// a level's id, as the program itself does, is reached as `./NAME`.
    pub fn find(path_or_id: &Path) -> Result<Source, Fault> {
        let word = path_or_id.to_string_lossy();
        if let Some(level) = BuiltIn::called(&word) {
            return Ok(level.source);
        }
        if matches!(path_or_id.try_exists(), Ok(false)) {
            let ids = one_of(built_in_levels().iter().map(|level| level.id));
            let fix = format!("check the path, or {ids}");
            return Err(Fault::in_file(word, "there is no such file or built-in level", fix));
        }
        Source::read(path_or_id)
    }
}
