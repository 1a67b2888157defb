//! Typed, range-checked reading of a parsed TOML file, in which every refusal knows its place.
//!
//! Keys and the words of a choice match in any letter case, and `1` and `1.0` are the same number.

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fault::{one_of, quoted};
use super::{Fault, Gold, Lives, Source, Span, Ticks};

/// The most gold or lives that a file may name.
pub const MAX_AMOUNT: u32 = 1_000_000_000;

/// The top of a file, or one section of it.
pub struct Table<'a> {
    source: &'a Source,
    title: &'a str,
    entries: &'a DeTable<'a>,
    span: Span,
}

impl<'a> Table<'a> {
    pub fn root(source: &'a Source, entries: &'a DeTable<'a>) -> Self {
        Self { source, title: "file", entries, span: 0..0 }
    }

    /// Refuses the first key that is not among `keys`, or that is there twice.
    pub fn allow(&self, keys: &[&str]) -> Result<(), Fault> {
        let mut written: Vec<_> = self.entries.keys().collect();
        written.sort_by_key(|key| key.span().start);
        for (place, key) in written.iter().enumerate() {
            let is_key = |other: &str| other.eq_ignore_ascii_case(key.get_ref());
            if !keys.iter().any(|known| is_key(known)) {
                let cause = format!("unknown key {} in this {}", quoted(key.get_ref()), self.title);
                return Err(self.source.fault(key.span(), cause, one_of(keys.iter().copied())));
            }
            if written[..place].iter().any(|earlier| is_key(earlier.get_ref())) {
                let cause = format!("{} is given twice", quoted(key.get_ref()));
                return Err(self.source.fault(key.span(), cause, "keep only one of the two"));
            }
        }
        Ok(())
    }

    pub fn get(&self, key: &'a str) -> Option<TableEntry<'a>> {
        let (_, value) =
            self.entries.iter().find(|(k, _)| k.get_ref().eq_ignore_ascii_case(key))?;
        Some(TableEntry { source: self.source, key, value })
    }

    pub fn need(&self, key: &'a str) -> Result<TableEntry<'a>, Fault> {
        self.get(key).ok_or_else(|| {
            self.fault(format!("this {} has no `{key}`", self.title), format!("add `{key}` to it"))
        })
    }

    /// Reads `key` if it is there.
    pub fn maybe<T>(
        &self,
        key: &'a str,
        read: impl FnOnce(TableEntry<'a>) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.get(key).map(read).transpose()
    }

    /// Reads the table at `key`, which may have only `keys`, if it is there.
    pub fn section<T>(
        &self,
        key: &'a str,
        keys: &[&str],
        read: impl FnOnce(Table<'a>) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.maybe(key, |entry| read(entry.table(keys)?))
    }

    /// The `[[key]]` sections, of which there may be `most`.
    pub fn sections(&self, key: &'a str, most: usize) -> Result<Vec<TableEntry<'a>>, Fault> {
        match self.get(key) {
            Some(entry) if !entry.value.get_ref().is_array() => {
                let path =
                    if self.span.is_empty() { key } else { &format!("{}.{key}", self.title) };
                let fix = format!("start each one with `[[{path}]]`, in double brackets");
                Err(entry.fault(format!("`{key}` is not a list of sections"), fix))
            }
            Some(entry) => entry.list(most),
            None => Ok(Vec::new()),
        }
    }

    /// A yes or no that is no unless given.
    pub fn flag(&self, key: &'a str) -> Result<bool, Fault> {
        let read = |entry: TableEntry| {
            entry.value.get_ref().as_bool().ok_or_else(|| entry.expected("true or false"))
        };
        Ok(self.maybe(key, read)?.unwrap_or(false))
    }

    /// Text for people to read, which is `default` unless given.
    pub fn prose(&self, key: &'a str, default: &'a str) -> Result<String, Fault> {
        Ok(self.maybe(key, TableEntry::text)?.unwrap_or(default).to_owned())
    }

    pub fn fault(&self, cause: impl Into<String>, fix: impl Into<String>) -> Fault {
        self.source.fault(self.span.clone(), cause, fix)
    }
}

/// The value of a key, or one item of it.
#[derive(Clone, Copy)]
pub struct TableEntry<'a> {
    source: &'a Source,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> TableEntry<'a> {
    pub fn span(self) -> Span {
        self.value.span()
    }

    pub fn fault(self, cause: impl Into<String>, fix: impl Into<String>) -> Fault {
        self.source.fault(self.span(), cause, fix)
    }

    pub fn expected(self, wanted: impl Display) -> Fault {
        let written = self.source.text.get(self.span()).unwrap_or_default().replace('"', "");
        let found = match self.value.get_ref() {
            DeValue::String(_) => format!("the text {}", quoted(&written)),
            DeValue::Table(_) => "a table".to_owned(),
            _ => quoted(&written),
        };
        self.fault(format!("`{}` cannot be {found}", self.key), format!("use {wanted}"))
    }

    pub fn table(self, keys: &[&str]) -> Result<Table<'a>, Fault> {
        let wanted = || self.expected(format_args!("a table with the keys {}", keys.join(", ")));
        let entries = self.value.get_ref().as_table().ok_or_else(wanted)?;
        let table = Table { source: self.source, title: self.key, entries, span: self.span() };
        table.allow(keys)?;
        Ok(table)
    }

    pub fn list(self, most: usize) -> Result<Vec<TableEntry<'a>>, Fault> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.expected("a [list]"))?;
        if let Some(value) = items.get(most) {
            let cause = format!("`{}` has {} entries, which is too many", self.key, items.len());
            return Err(TableEntry { value, ..self }.fault(cause, format!("keep at most {most}")));
        }
        Ok(items.iter().map(|value| TableEntry { value, ..self }).collect())
    }

    /// A list of any length, each item read by `read`.
    pub fn each<T>(self, read: impl Fn(Self) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        self.list(usize::MAX)?.into_iter().map(read).collect()
    }

    pub fn pair<T>(self, read: impl Fn(Self) -> Result<T, Fault>) -> Result<[T; 2], Fault> {
        match self.list(2).as_deref() {
            Ok(&[x, y]) => Ok([read(x)?, read(y)?]),
            _ => Err(self.expected("two numbers, [x, y]")),
        }
    }

    pub fn text(self) -> Result<&'a str, Fault> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// What the word stands for among `choices`.
    pub fn choice<'c, T>(
        self,
        choices: impl IntoIterator<Item = (&'c str, T), IntoIter: Clone>,
    ) -> Result<T, Fault> {
        self.choice_of(self.key, choices)
    }

    /// As [`Self::choice`], where the key does not say what is being chosen.
    pub fn choice_of<'c, T>(
        self,
        what: &str,
        choices: impl IntoIterator<Item = (&'c str, T), IntoIter: Clone>,
    ) -> Result<T, Fault> {
        choose(what, self.text()?, choices).map_err(|(cause, fix)| self.fault(cause, fix))
    }

    pub fn as_number(self) -> Option<f64> {
        let number = match self.value.get_ref() {
            DeValue::Integer(n) => i128::from_str_radix(n.as_str(), n.radix()).ok()? as f64,
            DeValue::Float(n) => n.as_str().parse().ok()?,
            _ => return None,
        };
        // Adding zero turns -0 into 0, so that the two have one digest.
        number.is_finite().then_some(number + 0.0)
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64, Fault> {
        self.as_number().filter(|number| range.contains(number)).ok_or_else(|| {
            self.expected(format_args!("a number from {} to {}", range.start(), range.end()))
        })
    }

    /// A number in the precision that the board is measured in.
    pub fn measure(self, range: RangeInclusive<f64>) -> Result<f32, Fault> {
        Ok(self.number(range)? as f32)
    }

    pub fn positive(self, most: f64) -> Result<f64, Fault> {
        self.number(f64::from(f32::MIN_POSITIVE)..=most)
            .map_err(|_| self.expected(format_args!("a number above 0, up to {most}")))
    }

    pub fn whole<T>(self, range: RangeInclusive<T>) -> Result<T, Fault>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let whole = self.as_number().filter(|number| number.fract() == 0.0);
        whole.and_then(|n| T::try_from(n as i64).ok()).filter(|n| range.contains(n)).ok_or_else(
            || {
                self.expected(format_args!(
                    "a whole number from {} to {}",
                    range.start(),
                    range.end()
                ))
            },
        )
    }

    pub fn gold(self) -> Result<Gold, Fault> {
        self.whole(0..=MAX_AMOUNT.into()).map(Gold)
    }

    pub fn lives(self) -> Result<Lives, Fault> {
        self.whole(1..=MAX_AMOUNT.into()).map(Lives)
    }

    /// Seconds in the file; never less than one tick.
    pub fn duration(self) -> Result<Ticks, Fault> {
        self.number(0.01..=3600.0).map(Ticks::from_seconds)
    }
}

/// What `word` stands for among `choices`, or the cause and the fix of its being no `what`.
pub fn choose<'c, T>(
    what: &str,
    word: &str,
    choices: impl IntoIterator<Item = (&'c str, T), IntoIter: Clone>,
) -> Result<T, (String, String)> {
    let choices = choices.into_iter();
    match choices.clone().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
        Some((_, meaning)) => Ok(meaning),
        None => {
            let cause = format!("unknown {} {}", what.trim_end_matches('s'), quoted(word));
            Err((cause, one_of(choices.map(|(name, _)| name))))
        }
    }
}
