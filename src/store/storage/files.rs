//! The file system.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, process};

use directories::ProjectDirs;

use super::{About, LARGEST_FILE, Storage, check_size, too_large};

/// A pipe does not tell its length, and may never end.
const LARGEST_STREAM: u64 = 64 << 20;
/// How the name of a file that is still being written begins and ends.
const UNFINISHED: (&str, &str) = (".switchback-", ".tmp");

pub fn platform() -> Arc<dyn Storage> {
    Arc::new(Files)
}

pub fn home() -> PathBuf {
    let chosen = env::var_os("SWITCHBACK_HOME").filter(|path| !path.is_empty());
    let usual = || Some(ProjectDirs::from("", "", "Switchback")?.data_dir().to_owned());
    chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| ".switchback".into())
}

/// Tells apart the copies of the game that run at once.
pub fn copy_id() -> u32 {
    process::id()
}

pub struct Files;

impl Storage for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let about = file.metadata()?;
        let most = if about.is_file() { LARGEST_FILE } else { LARGEST_STREAM };
        let mut bytes = Vec::new();
        if about.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
            return Err(too_large(most));
        }
        Ok(bytes)
    }

    /// Returns when the new text has reached the disk.
    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        check_size(text.len() as u64)?;
        let old = fs::metadata(path).ok();
        match &old {
            // The swap would replace a pipe or a device itself instead of writing through it.
            Some(old) if !old.is_file() => return fs::write(path, text),
            // The swap needs no leave to write to the old file, only to its folder.
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
            }
            _ => {}
        }
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        self.clear_unfinished(folder);
        let mut new = loop {
            let mut name = tempfile::Builder::new();
            let new = name
                .prefix(UNFINISHED.0)
                .suffix(UNFINISHED.1)
                .make_in(folder, |it| File::create_new(it))?;
            // Until it is locked, another copy may take it for one that was left behind.
            if new.as_file().lock().is_err() || new.path().exists() {
                break new;
            }
        };
        new.as_file_mut().write_all(text.as_bytes())?;
        if let Some(old) = old {
            // Some file systems have no permissions to keep.
            new.as_file().set_permissions(old.permissions()).ok();
        }
        new.as_file().sync_all()?;
        new.persist(&path)?;
        // Only some systems can sync a folder.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    fn append(&self, path: &Path, text: &str) -> io::Result<()> {
        let mut file = File::options().append(true).open(path)?;
        check_size(file.metadata()?.len() + text.len() as u64)?;
        file.write_all(text.as_bytes())?;
        file.sync_data()
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn about(&self, path: &Path) -> Option<About> {
        let about = fs::metadata(path).ok()?;
        Some(About { bytes: about.len(), modified: about.modified().ok() })
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn lock(&self, path: &Path) -> Option<File> {
        self.make_folder(path.parent()?).ok()?;
        File::create(path).ok().filter(|file| file.lock().is_ok())
    }

    fn keeps_spares(&self) -> bool {
        true
    }
}

impl Files {
    /// Removes what killed writers left in a folder. A live one holds a lock on its file.
    fn clear_unfinished(&self, folder: &Path) {
        let mut names = self.list(folder);
        names.retain(|name| name.starts_with(UNFINISHED.0) && name.ends_with(UNFINISHED.1));
        for path in names.into_iter().map(|name| folder.join(name)) {
            if let Some(_held) = File::open(&path).ok().filter(|file| file.try_lock().is_ok()) {
                fs::remove_file(&path).ok();
            }
        }
    }
}
