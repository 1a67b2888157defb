//! The wrapping that says what a stored value is and which version wrote it.

use std::fmt::Display;
use std::io::BufRead;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::StoreError;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A kind of file, with the newest version of it that this build knows.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub kind: &'static str,
    pub version: u32,
}

/// Read apart from the contents, whose shape a newer version may have changed.
#[derive(Serialize, Deserialize)]
pub struct Stamp {
    pub switchback: String,
    pub format: u64,
}

impl Stamp {
    /// Reads only the first value, so that a recording given for a save is called what it is.
    pub fn read(mut input: impl BufRead) -> serde_json::Result<Self> {
        if input.fill_buf().is_ok_and(|start| start.starts_with(BYTE_ORDER_MARK)) {
            input.consume(BYTE_ORDER_MARK.len());
        }
        Self::deserialize(&mut serde_json::Deserializer::from_reader(input))
    }
}

#[derive(Serialize)]
struct Wrapped<'a, T> {
    #[serde(flatten)]
    stamp: Stamp,
    data: &'a T,
}

/// A stored value, and the version that wrote it.
#[derive(Deserialize)]
pub struct Opened<T> {
    pub format: u32,
    pub data: T,
}

impl Format {
    /// One line of JSON.
    pub fn seal(self, data: &impl Serialize) -> String {
        let stamp = Stamp { switchback: self.kind.to_owned(), format: self.version.into() };
        json_line(&Wrapped { stamp, data })
    }

    /// The value that `bytes` hold. `path` is only the name to blame.
    pub fn open<T: DeserializeOwned>(
        self,
        bytes: &[u8],
        path: &Path,
    ) -> Result<Opened<T>, StoreError> {
        let stamp = Stamp::read(bytes).map_err(|cause| self.damaged(path, cause))?;
        if stamp.switchback != self.kind {
            let kind = stamp.switchback;
            let opener = match &*kind {
                "save" => ", which `play` and `sim` open",
                "recording" => ", which `replay` opens",
                _ => "",
            };
            return Err(
                self.damaged(path, format!("it says that it is a {kind:.40?} file{opener}"))
            );
        }
        self.check_version(&stamp, path)?;
        let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        serde_json::from_slice(bytes).map_err(|cause| self.damaged(path, cause))
    }

    pub fn check_version(self, stamp: &Stamp, path: &Path) -> Result<(), StoreError> {
        match stamp.format > self.version.into() {
            true => Err(StoreError::Newer {
                path: path.into(),
                found: stamp.format,
                known: self.version,
            }),
            false => Ok(()),
        }
    }

    pub fn damaged(self, path: &Path, cause: impl Display) -> StoreError {
        StoreError::Damaged { path: path.into(), kind: self.kind, cause: cause.to_string() }
    }
}

pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored maps have keys that JSON can spell") + "\n"
}
