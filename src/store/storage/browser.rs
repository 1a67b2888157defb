//! The browser's `localStorage`. Unlike IndexedDB it writes at once, so a page that is being closed
//! can still save, and every tab sees the same.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Arc;

use super::{KeyValue, Packed, Storage};

pub fn platform() -> Arc<dyn Storage> {
    Arc::new(Packed::open(LocalStorage, &home()))
}

pub fn home() -> PathBuf {
    "switchback".into()
}

/// Tells apart the tabs that run at once.
pub fn copy_id() -> u32 {
    (js_sys::Math::random() * 1e9) as u32
}

struct LocalStorage;

fn storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

impl KeyValue for LocalStorage {
    fn get(&self, key: &str) -> Option<String> {
        storage()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> io::Result<()> {
        let barred = || io::Error::other("this browser does not let the page store anything");
        let full = |_| io::Error::new(ErrorKind::StorageFull, "the browser's storage is full");
        storage().ok_or_else(barred)?.set_item(key, value).map_err(full)
    }

    fn remove(&self, key: &str) {
        storage().and_then(|storage| storage.remove_item(key).ok());
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = storage() else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }
}
