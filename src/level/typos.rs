//! What an author most likely meant, on a line that is not TOML.

use toml::de::DeValue;

use super::fault::quoted;
use super::{Fault, Source, Span};

/// What word processors and phones put in place of a straight quote.
const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];
/// The keys of levels and catalogs whose value is text, and those whose value is a list of words.
const TEXTS: [&str; 11] =
    ["model", "role", "name", "blurb", "title", "about", "look", "shape", "enemy", "into", "for"];
const WORD_LISTS: [&str; 3] = ["towers", "gate", "without"];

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
    let at = text.floor_char_boundary(span.start);
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let diagnosis = match message.contains("duplicate") {
        true => says("this key is given twice", "keep only one of the two"),
        false => odd_line(line).or_else(|| odd_value(pair_at(line, at - start)?)),
    };
    let (cause, fix) = diagnosis.unwrap_or_else(|| {
        let fix = "write `key = value`, with text in quotes and every quote and bracket closed";
        (format!("this is not valid TOML: {message}"), fix.to_owned())
    });
    source.fault(span, cause, fix)
}

/// Where a line has characters that are neither in straight quotes nor in a comment.
fn bare_characters(line: &str) -> impl Iterator<Item = (usize, char)> {
    let marked = line.char_indices().scan(None, |quote: &mut Option<char>, (at, letter)| {
        let was_bare = quote.is_none();
        match (*quote, letter) {
            (None, '#') => return None,
            (None, '"' | '\'') => *quote = Some(letter),
            (Some(open), _) if open == letter => *quote = None,
            _ => {}
        }
        Some(was_bare.then_some((at, letter)))
    });
    marked.flatten()
}

fn odd_line(line: &str) -> Option<Diagnosis> {
    let bare: String = bare_characters(line).map(|(_, letter)| letter).collect();
    if bare.contains(|it: char| (it.is_whitespace() && !it.is_ascii()) || it == '\u{200b}') {
        let cause = "there is a no-break space, or another special one, on this line";
        says(cause, "retype its spaces with the space bar")
    } else if bare.contains("//") || bare.trim_start().starts_with(';') {
        says("a comment starts with `#`", "put `#` in front of it")
    } else if bare.contains(':') && !bare.contains('=') {
        says("a key and its value are joined by `=`", "write `=` in place of `:`")
    } else {
        None
    }
}

/// The key and the value as typed at a place in a line, which may hold an inline table of several.
fn pair_at(line: &str, place: usize) -> Option<(&str, &str)> {
    let signs: Vec<usize> = bare_characters(line).filter(|it| it.1 == '=').map(|it| it.0).collect();
    let is_inline = line.contains('{');
    let sign = if is_inline { signs.iter().rfind(|&&sign| sign <= place) } else { signs.first() };
    let (before, after) = (line[..*sign?].trim_end(), &line[sign? + 1..]);
    let key = before.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next()?;
    let value = match after.split_once('=').filter(|_| is_inline) {
        Some((value, _next_key)) => value.rsplit_once(',')?.0,
        None => after.split(if is_inline { "}" } else { "#" }).next()?,
    };
    Some((key, value.trim()))
}

fn odd_value((key, value): (&str, &str)) -> Option<Diagnosis> {
    let is_quote = |letter: char| CURLY_QUOTES.contains(&letter) || matches!(letter, '"' | '\'');
    let in_quotes =
        |text: &str| toml_edit::Value::from(text.trim().trim_matches(is_quote)).to_string();
    let is_curly = |text: &str| text.starts_with(CURLY_QUOTES) || text.ends_with(CURLY_QUOTES);
    let (name, bare) = (&*key.to_lowercase(), value.trim_end_matches([',', ';']).trim_end());
    let words = || bare.trim_matches(['[', ']']).split(',').map(str::trim);
    let (cause, meant) = if value.is_empty() {
        return says(format!("{} has no value", quoted(key)), "give it one after the `=`");
    } else if bare != value && DeValue::parse(bare).is_ok() {
        ("a line ends with its value, not with a comma or a semicolon", bare.to_owned())
    } else if TEXTS.contains(&name) && bare.starts_with('"') && bare.contains('\\') {
        ("between double quotes, a backslash starts an escape", in_quotes(bare))
    } else if TEXTS.contains(&name) {
        (if is_curly(bare) { CURLY } else { "text has to be in quotes" }, in_quotes(bare))
    } else if WORD_LISTS.contains(&name) {
        let cause = if words().any(is_curly) {
            CURLY
        } else {
            "a list has brackets, and each word in quotes"
        };
        (cause, format!("[{}]", words().map(in_quotes).collect::<Vec<_>>().join(", ")))
    } else if bare.starts_with(CURLY_QUOTES) {
        return says(CURLY, "use straight ones");
    } else {
        return odd_number(key, bare);
    };
    says(cause, rewrite(key, &meant))
}

const CURLY: &str = "these are curly quotes, as a word processor makes them";

fn odd_number(key: &str, value: &str) -> Option<Diagnosis> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let unsigned = value.trim_start_matches(['-', '–', '—', '−']);
    let sign = if unsigned == value { "" } else { "-" };
    let (whole, decimals) = unsigned.rsplit_once(',').unwrap_or((unsigned, ""));
    let groups: Vec<&str> = unsigned.split([',', ' ', '\'']).collect();
    let is_thousands = |group: &&str| group.len() == 3 && is_digits(group);
    let number = unsigned.trim_end_matches(|it: char| it.is_alphabetic() || " %°".contains(it));
    let (cause, meant) = match &*unsigned.to_lowercase() {
        "true" | "yes" => ("a yes is `true`, in small letters", "true".to_owned()),
        "false" | "no" => ("a no is `false`, in small letters", "false".to_owned()),
        _ if groups.len() > 1 && groups[0] != "0" && groups[1..].iter().all(is_thousands) => {
            ("a number has no separator between its thousands", groups.concat())
        }
        _ if is_digits(decimals) => (
            "decimals follow a point, not a comma",
            format!("{}.{decimals}", whole.replace('.', "")),
        ),
        _ if unsigned.starts_with('.') => ("a number starts with a digit", format!("0{unsigned}")),
        _ if is_digits(unsigned) && unsigned.starts_with('0') => {
            ("a number has no zeros in front", unsigned.parse::<u64>().ok()?.to_string())
        }
        _ if unsigned.starts_with(char::is_alphabetic) => {
            return says(
                "this is no number, and text has to be in quotes",
                "write a number, or add quotes",
            );
        }
        _ if number != unsigned && number.parse::<f64>().is_ok() => {
            return says(
                "a number has no letter or unit after it",
                "write it in digits alone; times are in seconds",
            );
        }
        _ if !value.starts_with('-') && sign == "-" => {
            ("this dash is not a minus sign", unsigned.to_owned())
        }
        _ => return None,
    };
    let meant = format!("{sign}{meant}");
    DeValue::parse(&meant).ok().and_then(|_| says(cause, rewrite(key, &meant)))
}

fn rewrite(key: &str, value: &str) -> String {
    let line = format!("{key} = {value}");
    match line.chars().count() < 100 && !line.contains(char::is_control) {
        true => format!("write `{line}`"),
        false => "write `key = value`, with text in straight quotes".to_owned(),
    }
}
