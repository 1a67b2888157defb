//! One state of a draft's text. An edit leaves the bytes around it as they were.

use toml_edit::{DocumentMut, TableLike};

use super::section::{put, remove};
use crate::level::rows::{self, Letter, Rows};
use crate::level::{Fault, Heights, Level, Map, Source, Span, Terrain, document};
use crate::nav::{Cell, Size, Terrace};

const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What the solver found out about a board.
const PAR_KEYS: [&str; 2] = ["par", "solution"];

/// Valid TOML with a map that can be drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    text: String,
    map: Block<Terrain>,
    /// `None` if the file has none, or none that can be read.
    heights: Option<Block<Terrace>>,
    has_par: bool,
}

/// Rows of letters, and where they are written.
#[derive(Clone, Debug, PartialEq)]
struct Block<T> {
    rows: Rows<T>,
    span: Span,
}

impl<T: Letter> Block<T> {
    fn letter_span(&self, text: &str, cell: Cell) -> Option<Span> {
        rows::letter_span(text, &self.span, self.rows.size().index(cell)?)
    }
}

impl Page {
    /// The lines of `head`, then the map.
    pub fn new(head: &str, map: Map) -> Page {
        let text = format!("{head}map = \n");
        let span = text.len() - 1..text.len() - 1;
        let mut page = Page { text, map: Block { rows: map, span }, heights: None, has_par: false };
        page.rewrite(page.map.span.clone(), &page.map().to_string());
        page
    }

    pub fn read(source: &Source) -> Result<Page, Fault> {
        document::read(source, Level::FORMAT, |root| {
            let entry = root.need(Terrain::KEY)?;
            let map = Block { rows: Map::read(source, entry, None)?, span: entry.span() };
            let heights = root.get(Terrace::KEY).and_then(|entry| {
                let rows = Heights::read(source, entry, Some(map.rows.size())).ok()?;
                Some(Block { rows, span: entry.span() })
            });
            let has_par = PAR_KEYS.iter().any(|key| root.get(key).is_some());
            Ok(Page { text: source.text.to_string(), map, heights, has_par })
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn map(&self) -> &Map {
        &self.map.rows
    }

    pub fn terrace(&self, cell: Cell) -> Terrace {
        self.heights.as_ref().and_then(|heights| heights.rows.get(cell)).unwrap_or_default()
    }

    /// Replaces one letter of the map.
    pub fn paint(&mut self, cell: Cell, terrain: Terrain) {
        if let Some(span) = self.map.letter_span(&self.text, cell) {
            self.splice(span, &terrain.write().to_string());
            self.map.rows.set(cell, terrain);
        }
    }

    /// Replaces one digit of the heights, which are written out first if they are not yet.
    pub fn raise(&mut self, cell: Cell, terrace: Terrace) {
        if self.heights.is_none() {
            self.set_heights(&Heights::from_fn(self.map().size(), |_| Terrace::default()));
        }
        if let Some(span) = self.heights.as_ref().and_then(|it| it.letter_span(&self.text, cell)) {
            self.splice(span, &terrace.write().to_string());
            self.heights.iter_mut().for_each(|heights| heights.rows.set(cell, terrace));
        }
    }

    pub fn set_heights(&mut self, heights: &Heights) {
        self.edit(|root| put(root, Terrace::KEY, heights.to_string()));
    }

    pub fn resize(&mut self, size: Size) {
        self.map.rows = self.map().resized(size);
        self.rewrite(self.map.span.clone(), &self.map().to_string());
        if let Some(heights) = &mut self.heights {
            heights.rows = heights.rows.resized(size);
            let (span, rows) = (heights.span.clone(), heights.rows.to_string());
            self.rewrite(span, &rows);
        }
    }

    /// Replaces a whole block, indented as its first row was.
    fn rewrite(&mut self, block: Span, rows: &str) {
        let first = rows::letter_span(&self.text, &block, 0).unwrap_or_default();
        let lead = self.text[..first.start].rsplit('\n').next().unwrap_or_default();
        let indent = if lead.trim().is_empty() { lead } else { "" };
        let rows: String = rows.lines().map(|row| format!("{indent}{row}\n")).collect();
        let written = format!("\"\"\"\n{rows}{indent}\"\"\"").replace('\n', self.line_end());
        self.splice(block, &written);
    }

    /// Replaces a block or a part of one, and keeps track of where both blocks are.
    fn splice(&mut self, span: Span, written: &str) {
        let heights = self.heights.as_mut().map(|heights| &mut heights.span);
        for block in heights.into_iter().chain([&mut self.map.span]) {
            let moved = |place: usize| place + written.len() - span.len();
            if block.start > span.start {
                *block = moved(block.start)..moved(block.end);
            } else if block.end >= span.end {
                block.end = moved(block.end);
            }
        }
        self.text.replace_range(span, written);
    }

    pub fn drop_par(&mut self) {
        if self.has_par {
            self.edit(|root| PAR_KEYS.iter().for_each(|key| remove(root, key)));
        }
    }

    /// Changes keys and sections, unless the file would grow too large to be read again.
    pub fn edit(&mut self, change: impl FnOnce(&mut dyn TableLike)) {
        // `toml_edit` keeps comments and layout, but neither the mark nor carriage returns.
        let mark = if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        let plain = document::with_one_spelling(&self.text[mark.len()..]).replace("\r\n", "\n");
        let Ok(mut document) = plain.parse::<DocumentMut>() else { return };
        let before = document.to_string();
        change(document.as_table_mut());
        let after = document.to_string();
        if after != before {
            let text = format!("{mark}{}", after.replace('\n', self.line_end()));
            if let Ok(page) = Page::read(&Source::new("", text)) {
                *self = page;
            }
        }
    }

    fn line_end(&self) -> &'static str {
        match self.text.split_once('\n') {
            Some((line, _)) if line.ends_with('\r') => "\r\n",
            _ => "\n",
        }
    }
}
