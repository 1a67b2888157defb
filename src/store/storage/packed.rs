//! Files kept compressed in a small store of strings, such as a browser's.
//!
//! A value is any number of packed blocks and then plain text, so appending never packs anything
//! twice. A block is a zlib stream in base64, between [`BLOCK`] and a line end.

use std::io::{self, ErrorKind};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::{About, LARGEST_FILE, Storage, check_size};

/// A control character, with which no stored text begins.
const BLOCK: char = '\u{1}';
/// Appended text is packed once there is this much of it.
const LONGEST_PLAIN: usize = 8 << 10;
/// Packing happens within a frame, and higher levels gain little on JSON.
const EFFORT: u8 = 3;

/// Strings by key. Each is set whole or not at all.
pub trait KeyValue: Send + Sync {
    fn get(&self, key: &str) -> Option<String>;
    fn set(&self, key: &str, value: &str) -> io::Result<()>;
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
}

pub struct Packed<K>(K);

impl<K: KeyValue> Packed<K> {
    /// Packs whatever lies plain under `home`, as all did that the first release stored.
    pub fn open(values: K, home: &Path) -> Self {
        for key in values.keys().iter().filter(|key| Path::new(key).starts_with(home)) {
            let is_plain =
                |value: &String| value.len() > LONGEST_PLAIN && !value.starts_with(BLOCK);
            if let Some(plain) = values.get(key).filter(is_plain) {
                // One that stays plain is read all the same.
                values.set(key, &pack(&plain)).ok();
            }
        }
        Self(values)
    }

    fn get(&self, path: &Path) -> io::Result<String> {
        self.0.get(&key(path)).ok_or_else(|| ErrorKind::NotFound.into())
    }
}

fn key(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

fn pack(text: &str) -> String {
    format!("{BLOCK}{}\n", BASE64_STANDARD.encode(compress_to_vec_zlib(text.as_bytes(), EFFORT)))
}

/// A value's blocks, and the plain text after them.
fn split(value: &str) -> (Vec<&str>, &str) {
    let (mut blocks, mut rest) = (Vec::new(), value);
    while let Some((block, after)) = rest.strip_prefix(BLOCK).and_then(|it| it.split_once('\n')) {
        blocks.push(block);
        rest = after;
    }
    (blocks, rest)
}

fn unpack(value: &str) -> Option<Vec<u8>> {
    let (blocks, plain) = split(value);
    let mut bytes = Vec::new();
    for block in blocks {
        let (packed, room) =
            (BASE64_STANDARD.decode(block).ok()?, LARGEST_FILE as usize - bytes.len());
        bytes.extend(decompress_to_vec_zlib_with_limit(&packed, room).ok()?);
    }
    bytes.extend(plain.as_bytes());
    Some(bytes)
}

impl<K: KeyValue> Storage for Packed<K> {
    /// A value that does not unpack is given as it is, for its reader to find damaged.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(path).map(|value| unpack(&value).unwrap_or_else(|| value.into_bytes()))
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        check_size(text.len() as u64)?;
        self.0.set(&key(path), &pack(text))
    }

    fn append(&self, path: &Path, text: &str) -> io::Result<()> {
        let mut value = self.get(path)? + text;
        let plain = split(&value).1;
        if plain.len() > LONGEST_PLAIN {
            let (start, packed) = (value.len() - plain.len(), pack(plain));
            value.replace_range(start.., &packed);
        }
        self.0.set(&key(path), &value)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.0.set(&key(to), &self.get(from)?)?;
        self.remove(from)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.0.remove(&key(path));
        Ok(())
    }

    fn about(&self, path: &Path) -> Option<About> {
        Some(About { bytes: self.0.get(&key(path))?.len() as u64, modified: None })
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let prefix = key(folder) + "/";
        self.0.keys().iter().filter_map(|key| Some(key.strip_prefix(&prefix)?.to_owned())).collect()
    }
}
