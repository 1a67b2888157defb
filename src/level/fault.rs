//! What is wrong with a file, where, and what to do about it.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Source, Span};
use crate::nav::Cell;

/// Characters shown from a fault on. The renderer cuts a long line before it.
const CONTEXT: usize = 48;

/// A mistake in a level or catalog. It displays as the cause, the place, the text there and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.render())]
pub struct Fault {
    pub cause: String,
    pub fix: String,
    /// From 1; none when the whole file is at fault.
    pub line: Option<usize>,
    /// The place on the board, for the editor to mark.
    pub cell: Option<Cell>,
    place: Box<Place>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Place {
    file: String,
    excerpt: String,
    /// The part of the excerpt to underline.
    marked: Span,
}

impl Fault {
    /// A fault of a file as a whole.
    pub fn in_file(
        file: impl Into<String>,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) -> Fault {
        let place = Box::new(Place { file: file.into(), ..Place::default() });
        Fault { cause: cause.into(), fix: fix.into(), line: None, cell: None, place }
    }

    pub(super) fn in_text(source: &Source, span: Span, cause: String, fix: String) -> Fault {
        let text = &*source.text;
        let (above, below) = text.split_at(text.floor_char_boundary(span.start));
        let before = above.rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}');
        let after = below.lines().next().unwrap_or_default().trim_start_matches('\u{feff}');

        let excerpt = format!("{before}{}", shortened(after, CONTEXT));
        let end = excerpt.ceil_char_boundary(before.len().saturating_add(span.len()));

        let line = Some(above.matches('\n').count() + 1);
        let place = Place { file: source.name.clone(), excerpt, marked: before.len()..end };
        Fault { cause, fix, line, cell: None, place: Box::new(place) }
    }

    pub(super) fn at(self, cell: Cell) -> Fault {
        Fault { cell: Some(cell), ..self }
    }

    fn render(&self) -> String {
        let Place { file, excerpt, marked } = &*self.place;
        // Whoever shows the fault says that it is an error, or only a warning.
        let report = Group::with_title(Level::ERROR.no_name().primary_title(&self.cause));
        let report = match self.line {
            Some(line) => {
                let mark = AnnotationKind::Primary.span(marked.clone());
                report
                    .element(Snippet::source(excerpt).path(file).line_start(line).annotation(mark))
            }
            None => report.element(Origin::path(file)),
        };
        Renderer::plain()
            .term_width(100)
            .render(&[report.element(Level::HELP.with_name("fix").message(&self.fix))])
    }
}

fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// An author's word as a message quotes it: short, and with nothing that a terminal would act on.
pub(super) fn quoted(word: &str) -> String {
    format!("`{}`", shortened(word, CONTEXT).escape_debug())
}

/// The advice for a word that is not among `choices`.
pub(super) fn one_of<'a>(choices: impl IntoIterator<Item = &'a str>) -> String {
    format!("use one of: {}", choices.into_iter().collect::<Vec<_>>().join(", "))
}
