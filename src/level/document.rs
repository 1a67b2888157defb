//! From a file's text to its top table: TOML, in a format that this build knows.

use std::borrow::Cow;
use std::collections::HashMap;

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::table::{Table, TableEntry};
use super::typos::syntax_fault;
use super::{Fault, Source};

/// Parses a file whose format is at most `newest`, and hands its top table to `read`.
pub fn read<T>(
    source: &Source,
    newest: u32,
    read: impl FnOnce(&Table) -> Result<T, Fault>,
) -> Result<T, Fault> {
    Source::check_length(&source.name, source.text.len() as u64)?;
    let text = with_one_spelling(&source.text);
    let error = match DeTable::parse(&text) {
        Ok(entries) => return read(&of_known_format(source, entries.get_ref(), newest)?),
        Err(error) => error,
    };
    // What this build cannot parse may be fine in a newer format, named further up.
    let span = error.span().unwrap_or_default();
    let above = text.get(..span.start).and_then(|text| text.rsplit_once('\n'));
    if let Ok(entries) = DeTable::parse(above.unwrap_or_default().0) {
        of_known_format(source, entries.get_ref(), newest)?;
    }
    Err(syntax_fault(source, span, error.message()))
}

fn of_known_format<'a>(
    source: &'a Source,
    entries: &'a DeTable<'a>,
    newest: u32,
) -> Result<Table<'a>, Fault> {
    let root = Table::root(source, entries);
    root.maybe("format", |entry| check_format(entry, newest))?;
    Ok(root)
}

fn check_format(entry: TableEntry, newest: u32) -> Result<(), Fault> {
    match entry.as_number() {
        Some(format) if format > f64::from(newest) => Err(entry.fault(
            format!("format {format} is newer than this build, which reads format {newest}"),
            "update Switchback",
        )),
        Some(format) if format >= 1.0 && format.fract() == 0.0 => Ok(()),
        _ => Err(entry.expected(newest)),
    }
}

/// The text with each table's name spelled as it first was. To TOML, `[[wave]]` and
/// `[[Wave.Group]]` have nothing to do with each other. Every byte keeps its place.
pub fn with_one_spelling(text: &str) -> Cow<'_, str> {
    use TokenKind::*;
    let (mut uniform, mut spellings) = (Cow::Borrowed(text), HashMap::new());
    let (mut depth, mut in_value) = (0_usize, false);
    let lexer = toml_parser::Source::new(text).lex();
    let mut tokens = lexer.filter(|token| token.kind() != Whitespace).peekable();
    while let Some(token) = tokens.next() {
        let leads_on = tokens.peek().is_some_and(|next| next.kind() == Dot);
        match token.kind() {
            LeftSquareBracket | LeftCurlyBracket => depth += 1,
            RightSquareBracket | RightCurlyBracket => depth = depth.saturating_sub(1),
            Equals => in_value = true,
            Newline if depth == 0 => in_value = false,
            Atom if !in_value && (depth > 0 || leads_on) => {
                let span = token.span().start()..token.span().end();
                let name = &text[span.clone()];
                let first = *spellings.entry(name.to_ascii_lowercase()).or_insert(name);
                if first != name {
                    uniform.to_mut().replace_range(span, first);
                }
            }
            _ => {}
        }
    }
    uniform
}
