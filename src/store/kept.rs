//! Values of which the player has one, such as their settings. A change is always made to the file
//! as it is then, so that what another running copy has done survives.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::envelope::Format;
use super::folder::{Folder, lock};
use super::{Store, StoreError};

pub trait Kept: Serialize + DeserializeOwned + Default + 'static {
    /// Its file's name, without the ending.
    const NAME: &str;
    /// Raise it when older builds must no longer touch the file. Files of lower versions are read
    /// into the same type, so a new field needs a default.
    const VERSION: u32;
}

fn format_of<T: Kept>() -> Format {
    Format { kind: T::NAME, version: T::VERSION }
}

/// For each [`Kept`] value, the changes that its file does not have yet.
#[derive(Default)]
pub struct Changes(BTreeMap<&'static str, Vec<Box<dyn Fn(&mut dyn Any) + Send>>>);

impl Changes {
    /// Makes them, and tells how many there were.
    fn apply<T: Kept>(&self, value: &mut T) -> usize {
        self.0.get(T::NAME).into_iter().flatten().map(|change| change(value)).count()
    }
}

impl Store {
    /// The stored value, or the default if there is none that can be used.
    pub fn load<T: Kept>(&self) -> T {
        self.flush();
        let mut value = self.folder.load();
        lock(&self.folder.changes).apply(&mut value);
        value
    }

    /// Changes the stored value, and returns at once.
    pub fn update<T: Kept>(&self, change: impl Fn(&mut T) + Send + 'static) {
        let change = move |value: &mut dyn Any| value.downcast_mut().into_iter().for_each(&change);
        lock(&self.folder.changes).0.entry(T::NAME).or_default().push(Box::new(change));
        self.write(T::NAME, |folder| {
            let made = folder.change(|value: &mut T| lock(&folder.changes).apply(value))?;
            lock(&folder.changes).0.entry(T::NAME).or_default().drain(..made);
            Ok(())
        });
    }
}

impl Folder {
    pub fn load<T: Kept>(&self) -> T {
        self.locked(T::NAME, || self.stored())
    }

    pub fn change<T: Kept, R>(&self, change: impl FnOnce(&mut T) -> R) -> Result<R, StoreError> {
        self.locked(T::NAME, || {
            let (format, mut value) = (format_of::<T>(), self.stored());
            let before = format.seal(&value);
            let result = change(&mut value);
            let after = format.seal(&value);
            if after != before {
                self.replace::<T>(&self.path_of::<T>(), format, &after)?;
            }
            Ok(result)
        })
    }

    /// Makes the spare the same as the file.
    pub fn renew_spare<T: Kept>(&self) -> Result<(), StoreError> {
        let (path, format) = (self.path_of::<T>(), format_of::<T>());
        self.locked(T::NAME, || self.replace::<T>(&path, format, &format.seal(&self.stored::<T>())))
    }

    fn path_of<T: Kept>(&self) -> PathBuf {
        self.root.join(T::NAME).with_added_extension("json")
    }

    fn stored<T: Kept>(&self) -> T {
        let parse = |bytes: &[u8], path: &Path| Ok(format_of::<T>().open(bytes, path)?.data);
        self.or_report(self.open(&self.path_of::<T>(), parse)).flatten().unwrap_or_default()
    }
}
