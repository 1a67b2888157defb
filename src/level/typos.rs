//! What an author most likely meant, on a line that is not TOML.

use super::fault::quoted;
use super::{Fault, Source, Span};

/// What word processors and phones put in place of a straight quote.
const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

/// A cause and its fix.
type Diagnosis = (String, String);

fn says(cause: impl Into<String>, fix: impl Into<String>) -> Option<Diagnosis> {
    Some((cause.into(), fix.into()))
}

/// The fault of a file at which the parser stopped with `message`.
pub fn syntax_fault(source: &Source, span: Span, message: &str) -> Fault {
    let text = &*source.text;
    if text.trim_start_matches('\u{feff}').trim_start().starts_with('{') {
        let fix = "open a save with `play` or `sim`, and a recording with `replay`";
        return Fault::in_file(&source.name, "this is JSON, as a save or a recording is", fix);
    }
    let start = text[..text.floor_char_boundary(span.start)].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default().trim_start_matches('\u{feff}');
    let diagnosis = match message.contains("duplicate") {
        true => says("this key is given twice", "keep only one of the two"),
        false => odd_character(line).or_else(|| odd_shape(line)).or_else(|| odd_value(line)),
    };
    let (cause, fix) = diagnosis.unwrap_or_else(|| {
        let fix = "write `key = value`, with text in quotes and every quote and bracket closed";
        (format!("this is not valid TOML: {message}"), fix.to_owned())
    });
    source.fault(span, cause, fix)
}

/// The characters of a line that are neither in straight quotes nor in a comment.
fn bare_characters(line: &str) -> impl Iterator<Item = char> {
    let marked = line.chars().scan(None, |quote: &mut Option<char>, letter| {
        let was_bare = quote.is_none();
        match (*quote, letter) {
            (None, '#') => return None,
            (None, '"' | '\'') => *quote = Some(letter),
            (Some(open), _) if open == letter => *quote = None,
            _ => {}
        }
        Some(was_bare.then_some(letter))
    });
    marked.flatten()
}

fn odd_character(line: &str) -> Option<Diagnosis> {
    let closes_curly = line.trim_end().ends_with(CURLY_QUOTES);
    let odd = bare_characters(line).find_map(|letter| match letter {
        _ if CURLY_QUOTES.contains(&letter) => curly_quotes(),
        '\u{200b}' | '\u{2060}' => says("there is an invisible character here", "retype the line"),
        _ if letter.is_whitespace() && !letter.is_ascii() => says(
            "there is a no-break space, or another special one, on this line",
            "retype its spaces with the space bar",
        ),
        '–' | '—' | '−' => says("this dash is not a minus sign", "type `-` in its place"),
        _ => None,
    });
    odd.or_else(|| closes_curly.then(curly_quotes)?)
}

fn curly_quotes() -> Option<Diagnosis> {
    says("these are curly quotes, as a word processor makes them", "use straight ones: \"like so\"")
}

fn odd_shape(line: &str) -> Option<Diagnosis> {
    let bare: String = bare_characters(line).collect();
    if bare.contains("//") || bare.trim_start().starts_with(';') {
        return says("a comment starts with `#`", "put `#` in front of it");
    }
    let is_pair = bare.contains(':') && !bare.contains('=');
    is_pair.then(|| says("a key and its value are joined by `=`", "write `=` in place of `:`"))?
}

fn odd_value(line: &str) -> Option<Diagnosis> {
    let (key, value) = line.split_once('=')?;
    let value = value.split(" #").next()?.trim();
    let write = |value: &str| format!("write {}", example(key.trim(), value));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let unsigned = value.trim_start_matches('-');
    let groups: Vec<&str> = unsigned.split([',', ' ', '\'']).collect();
    let number = unsigned.trim_end_matches(|it: char| it.is_alphabetic() || " %°".contains(it));

    match &groups[..] {
        [""] => says(format!("{} has no value", quoted(key.trim())), "give it one after the `=`"),
        [first, rest @ ..] if !rest.is_empty() && groups.iter().all(|it| is_digits(it)) => {
            match rest.iter().all(|group| group.len() == 3) && *first != "0" {
                true => says(
                    "a number has no separator between its thousands",
                    write(&value.replace([',', ' ', '\''], "")) + ", or a point for decimals",
                ),
                false => says(
                    "decimals follow a point, not a comma",
                    write(&value.replace(',', ".")) + ", or brackets around a list",
                ),
            }
        }
        _ if unsigned.strip_prefix('.').is_some_and(is_digits) => {
            says("a number starts with a digit", write(&value.replace('.', "0.")))
        }
        _ if number != unsigned && number.parse::<f64>().is_ok() => says(
            "a number has no unit after it",
            write(&value[..value.len() - unsigned.len() + number.len()]),
        ),
        _ if ["true", "false", "yes", "no"].contains(&&*value.to_lowercase()) => {
            says("a yes or no is `true` or `false`, in small letters", "write one of those two")
        }
        _ if value.starts_with(char::is_alphabetic) => {
            says("text has to be in quotes", write(&format!("\"{value}\"")))
        }
        _ if value.starts_with('[') && value[1..].trim_start().starts_with(char::is_alphabetic) => {
            says("each word of a list has to be in quotes", "write it like `[\"wall\", \"gun\"]`")
        }
        _ => None,
    }
}

fn example(key: &str, value: &str) -> String {
    quoted(&format!("{key} = {value}")).replace("\\\"", "\"").replace("\\'", "'")
}
