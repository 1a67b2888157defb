//! One state of a draft's text. An edit leaves the bytes around it as they were.

use toml_edit::{DocumentMut, TableLike};

use super::section::remove;
use crate::level::{Fault, Level, Map, Source, Span, Terrain, document, map_text};
use crate::nav::Cell;

const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What the solver found out about a board.
const PAR_KEYS: [&str; 2] = ["par", "solution"];

/// Valid TOML with a map that can be drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    text: String,
    map: Map,
    map_span: Span,
    has_par: bool,
}

impl Page {
    /// The lines of `head`, then the map.
    pub fn new(head: &str, map: Map) -> Page {
        let text = format!("{head}map = \n");
        let end = text.len() - 1;
        let mut page = Page { text, map: map.clone(), map_span: end..end, has_par: false };
        page.redraw(map);
        page
    }

    pub fn read(source: &Source) -> Result<Page, Fault> {
        document::read(source, Level::FORMAT, |root| {
            let map = root.need("map")?;
            Ok(Page {
                text: source.text.to_string(),
                map: map_text::read(source, map)?,
                map_span: map.span(),
                has_par: PAR_KEYS.iter().any(|key| root.get(key).is_some()),
            })
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Replaces one letter of the map.
    pub fn paint(&mut self, cell: Cell, terrain: Terrain) {
        let letter = self.map.size().index(cell);
        let span = letter.and_then(|n| map_text::letter_span(&self.text, &self.map_span, n));
        if let Some(span) = span {
            self.splice_map(span, &terrain.letter().to_string());
            self.map.set(cell, terrain);
        }
    }

    /// Replaces the whole map, indented as its first row was.
    pub fn redraw(&mut self, map: Map) {
        let first = map_text::letter_span(&self.text, &self.map_span, 0).unwrap_or_default();
        let lead = self.text[..first.start].rsplit('\n').next().unwrap_or_default();
        let indent = if lead.trim().is_empty() { lead } else { "" };
        let rows: String = map.to_string().lines().map(|row| format!("{indent}{row}\n")).collect();
        let written = format!("\"\"\"\n{rows}{indent}\"\"\"").replace('\n', self.line_end());
        self.splice_map(self.map_span.clone(), &written);
        self.map = map;
    }

    fn splice_map(&mut self, span: Span, written: &str) {
        self.map_span.end = self.map_span.end + written.len() - span.len();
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
