//! The files of the Moving AI benchmarks. The `movingai` crate parses them, once they are tidied and
//! checked here, where a fault can still be given its line.

use movingai::Map2D;
use movingai::parser::{parse_map, parse_scen};

use super::off_the_map;
use crate::level::{Fault, Source, Span};
use crate::nav::{Cell, Grid, Size};

const FREE: &str = ".GS";
const BLOCKED: &str = "@OTW";

/// One query, with its published eight-way length.
pub struct Scenario {
    pub from: Cell,
    pub to: Cell,
    length: f64,
    pub span: Span,
}

impl Scenario {
    /// Some files round to two decimals, and others to six digits.
    pub fn agrees_with(&self, length: Option<f64>) -> bool {
        length.is_some_and(|length| (length - self.length).abs() <= 0.01 + length * 1e-5)
    }
}

/// The lines that are not blank, trimmed, each with its place.
fn lines(source: &Source) -> impl Iterator<Item = (&str, Span)> {
    let ends = source.text.split_inclusive(['\n', '\r']).scan(0, |end, line| {
        *end += line.len();
        Some((line, *end))
    });
    ends.filter_map(|(line, end)| {
        let rest = line.trim_start_matches('\u{feff}').trim_start();
        let (start, text) = (end - rest.len(), rest.trim_end());
        (!text.is_empty()).then(|| (text, start..start + text.len()))
    })
}

pub fn is_map(source: &Source) -> bool {
    source.name.to_lowercase().ends_with(".map")
        || lines(source).next().is_some_and(|(line, _)| line.starts_with("type octile"))
}

pub fn read_map(source: &Source) -> Result<Grid, Fault> {
    let mut lines = lines(source);
    let head: Vec<_> = (lines.by_ref().map(|(line, _)| line.to_lowercase()))
        .take_while(|line| line != "map")
        .collect();
    let rows: Vec<_> = lines.collect();
    let width = rows.first().map_or(0, |(row, _)| row.len());
    rows.iter().try_for_each(|(row, span)| check_row(source, row, span, width))?;
    if width.max(rows.len()) > Grid::MAX_SIDE as usize {
        let fix = format!("cut it down to {0}x{0}", Grid::MAX_SIDE);
        let cause = format!("the map is too large, at {width}x{} cells", rows.len());
        return Err(Fault::in_file(&source.name, cause, fix));
    }

    let misfit = |cause: String| {
        let head = format!("`type octile`, `height {}`, `width {width}` and `map`", rows.len());
        let head =
            if rows.is_empty() { "`type octile`, `height H`, `width W` and `map`" } else { &head };
        Fault::in_file(&source.name, cause, format!("put the lines {head} before the rows"))
    };
    let cells: String = rows.iter().map(|&(row, _)| row).collect();
    let map = parse_map(&format!("{}\nmap\n{cells}", head.join("\n")));
    let map = map.map_err(|error| misfit(format!("this is no Moving AI map: {error:.200}")))?;
    if (map.width(), map.height()) != (width, rows.len()) {
        return Err(misfit("the rows do not have the stated height and width".to_owned()));
    }
    let is_free = |cell: Cell| FREE.contains(map[(cell.x as usize, cell.y as usize)]);
    Ok(Grid::from_fn(Size::new(width as i32, rows.len() as i32), is_free))
}

fn check_row(source: &Source, row: &str, span: &Span, width: usize) -> Result<(), Fault> {
    if let Some(at) = row.find(|letter| !FREE.contains(letter) && !BLOCKED.contains(letter)) {
        let fix = format!("use one of {FREE} for a free cell, or of {BLOCKED} for a blocked one");
        let at = span.start + at;
        return Err(source.fault(at..at + 1, "this is no letter of a Moving AI map", fix));
    }
    if row.len() != width {
        let cause = format!("this row has {} cells, and the first has {width}", row.len());
        return Err(source.fault(span.clone(), cause, "make all rows as long as each other"));
    }
    Ok(())
}

pub fn read_scenarios(source: &Source, size: Size) -> Result<Vec<Scenario>, Fault> {
    let is_query = |(line, _): &(&str, Span)| !line.to_lowercase().starts_with("version");
    let read = |(line, span): (&str, Span)| {
        let fault = |cause: String, fix| source.fault(span.clone(), cause, fix);
        let fields = "write: bucket, map, width, height, start x and y, goal x and y, length";
        // The parser takes only tabs, and the older files have spaces.
        let mut words: Vec<&str> = match line.split('\t').count() {
            7 | 9 => line.split('\t').map(str::trim).collect(),
            _ => line.split_whitespace().collect(),
        };
        // The oldest leave out the map's width and height, which are not used here.
        if words.len() == 7 {
            words.splice(2..2, ["0", "0"]);
        }
        let record =
            parse_scen(&words.join("\t")).map_err(|error| fault(error.to_string(), fields))?.pop();
        let record = record.filter(|record| record.optimal_length.is_finite());
        let record = record.ok_or_else(|| fault("the length is no number".to_owned(), fields))?;
        let place = |at: usize| at.try_into().unwrap_or(i32::MAX);
        let [from, to] =
            [record.start_pos, record.goal_pos].map(|(x, y)| Cell::new(place(x), place(y)));
        match off_the_map(size, [from, to]) {
            Some(cause) => Err(fault(cause, "check that the scenarios are for this map")),
            None => Ok(Scenario { from, to, length: record.optimal_length, span }),
        }
    };
    match lines(source).next() {
        Some(_) => lines(source).filter(is_query).map(read).collect(),
        None => {
            Err(Fault::in_file(&source.name, "the file is empty", "name a Moving AI .scen file"))
        }
    }
}
