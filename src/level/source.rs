//! The text of a level or catalog, with the name to blame when it is wrong.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};

use super::Fault;

/// A stretch of a [`Source`], in bytes.
pub type Span = Range<usize>;

/// A file as it was written, byte-order mark and line ends included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The file name that errors show.
    pub name: String,
    pub text: Arc<str>,
    /// Its id, if it came inside the game. The id outlasts every change that a release makes to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub built_in: Option<String>,
}

impl Source {
    pub const MAX_BYTES: usize = 4 << 20;

    pub fn new(name: impl Into<String>, text: impl Into<Arc<str>>) -> Source {
        Source { name: name.into(), text: text.into(), built_in: None }
    }

    pub fn built_in_as(self, id: &str) -> Source {
        Source { built_in: Some(id.to_owned()), ..self }
    }

    /// The same without its folder, which tells whose machine it was on.
    pub fn without_folder(&self) -> Source {
        Source { name: self.file_name().to_owned(), ..self.clone() }
    }

    /// Reads a file, but never more of it than it takes to know that it is too large.
    pub fn read(path: &Path) -> Result<Source, Fault> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let enough = Self::MAX_BYTES as u64 + 1;
        match File::open(path).and_then(|file| file.take(enough).read_to_end(&mut bytes)) {
            Ok(_) => Self::from_bytes(name, &bytes),
            Err(error) => Err(Self::unreadable(&name, &error)),
        }
    }

    pub fn unreadable(name: &str, error: &io::Error) -> Fault {
        let fix = match error.kind() {
            ErrorKind::IsADirectory => "name a file inside this folder",
            ErrorKind::PermissionDenied => "make the file readable",
            _ => "check the path",
        };
        Fault::in_file(name, format!("cannot read the file: {error}"), fix)
    }

    pub fn check_length(name: &str, bytes: u64) -> Result<(), Fault> {
        if bytes > Self::MAX_BYTES as u64 {
            let cause = format!("the file is larger than {} MiB", Self::MAX_BYTES >> 20);
            return Err(Fault::in_file(
                name,
                cause,
                "shorten it, or check that it is the right file",
            ));
        }
        Ok(())
    }

    /// Decodes UTF-8, or UTF-16 behind a byte-order mark.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Source, Fault> {
        let name = name.into();
        Self::check_length(&name, bytes.len() as u64)?;
        let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
        // The mark stays in the text, so that the editor saves what it opened.
        let (text, malformed) = encoding.decode_without_bom_handling(bytes);
        let source = Source::new(name, text);
        match malformed.then(|| source.text.find(char::REPLACEMENT_CHARACTER)).flatten() {
            Some(at) => Err(source.fault(at..at, "this is not UTF-8", "save the file as UTF-8")),
            None => Ok(source),
        }
    }

    /// A fault in the text at `span`.
    pub fn fault(&self, span: Span, cause: impl Into<String>, fix: impl Into<String>) -> Fault {
        Fault::in_text(self, span, cause.into(), fix.into())
    }

    fn file_name(&self) -> &str {
        // Not `Path`: a save may be opened on a platform with other separators.
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// The name without its folder and extension.
    pub fn stem(&self) -> &str {
        let file = self.file_name();
        file.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(file)
    }
}
