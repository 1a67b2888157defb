//! The wrapping that says what a stored value is and which version wrote it.

use std::fmt::Display;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::StoreError;

/// A kind of file, with the newest version of it that this build knows.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub kind: &'static str,
    pub version: u32,
}

/// Read apart from the contents, whose shape a newer version may have changed.
#[derive(Serialize, Deserialize)]
struct Stamp {
    switchback: String,
    format: u64,
}

#[derive(Serialize)]
struct Sealed<'a, T> {
    #[serde(flatten)]
    stamp: Stamp,
    data: &'a T,
}

#[derive(Deserialize)]
struct Opened<T> {
    data: T,
}

impl Format {
    /// One line of JSON.
    pub fn seal(self, data: &impl Serialize) -> String {
        let stamp = Stamp { switchback: self.kind.to_owned(), format: self.version.into() };
        json_line(&Sealed { stamp, data })
    }

    /// The value that `bytes` hold. `path` is only the name to blame.
    pub fn open<T: DeserializeOwned>(self, bytes: &[u8], path: &Path) -> Result<T, StoreError> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        // Only the first value, so that a recording given for a save is called what it is.
        let Stamp { switchback: kind, format: found } =
            Stamp::deserialize(&mut serde_json::Deserializer::from_slice(bytes))
                .map_err(|cause| self.damaged(path, cause))?;
        if kind != self.kind {
            return Err(self.damaged(path, format!("it says that it is a {kind:.40?} file")));
        }
        if found > self.version.into() {
            return Err(StoreError::Newer { path: path.into(), found, known: self.version });
        }
        let opened = serde_json::from_slice::<Opened<T>>(bytes);
        opened.map(|opened| opened.data).map_err(|cause| self.damaged(path, cause))
    }

    pub fn damaged(self, path: &Path, cause: impl Display) -> StoreError {
        StoreError::Damaged { path: path.into(), kind: self.kind, cause: cause.to_string() }
    }
}

pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored maps have keys that JSON can spell") + "\n"
}
