//! Draws the edit race as an SVG dot plot on a logarithmic scale.

use crate::stopwatch::Time;

/// The mean time for an edit on one family of boards.
pub struct Row {
    pub board: String,
    pub ours: Time,
    pub rebuild: Time,
    pub peer: Time,
}

const WIDTH: usize = 720;
const TOP: usize = 72;
const ROW_HEIGHT: usize = 24;
const PLOT_LEFT: f64 = 170.0;
const DECADE_WIDTH: f64 = 110.0;
const TICKS: [(f64, &str); 5] =
    [(1e-6, "1 µs"), (1e-5, "10 µs"), (1e-4, "100 µs"), (1e-3, "1 ms"), (1e-2, "10 ms")];

/// Each series has its own shape as well as its own colour.
const SERIES: [(&str, &str, &str); 3] = [
    ("Switchback", "#0b6e4f", "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0"),
    ("its full rebuild", "#8a8f98", "m-4-4h8v8h-8z"),
    ("fastest peer", "#c8551b", "m0-6l6 11h-12z"),
];

fn across(time: Time) -> f64 {
    PLOT_LEFT + (time.0 / TICKS[0].0).log10() * DECADE_WIDTH
}

fn text(x: f64, y: usize, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y}" dy="4" text-anchor="{anchor}">{words}</text>"#)
}

fn marker(x: f64, y: usize, series: usize) -> String {
    let (_, colour, shape) = SERIES[series];
    format!(r#"<path transform="translate({x:.0} {y})" d="{shape}" fill="{colour}"/>"#)
}

pub fn draw(rows: &[Row]) -> String {
    let bottom = TOP + rows.len() * ROW_HEIGHT;
    let (height, right) = (bottom + ROW_HEIGHT, WIDTH as f64 - 16.0);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="12">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        text(16.0, 18, "start", "Mean time to check a placement and reroute 100 enemies"),
        text(right, 44, "end", "lead"),
    ];
    for (series, (name, ..)) in SERIES.iter().enumerate() {
        let x = PLOT_LEFT + 130.0 * series as f64;
        lines.extend([marker(x, 44, series), text(x + 12.0, 44, "start", name)]);
    }
    for (seconds, label) in TICKS {
        let (x, top, end) = (across(Time(seconds)), TOP - 12, bottom - 10);
        lines.push(format!(r#"<path d="M{x:.0} {top}V{end}" stroke="gainsboro"/>"#));
        lines.push(text(x, bottom, "middle", label));
    }
    for (row, y) in rows.iter().zip((TOP..).step_by(ROW_HEIGHT)) {
        let places = [row.ours, row.rebuild, row.peer].map(across);
        lines.push(text(16.0, y, "start", &row.board));
        lines
            .push(format!(r#"<path d="M{:.0} {y}H{:.0}" stroke="silver"/>"#, places[0], places[2]));
        lines.extend(places.into_iter().enumerate().map(|(series, x)| marker(x, y, series)));
        lines.push(text(right, y, "end", &row.peer.over(row.ours).to_string()));
    }
    lines.join("\n") + "\n</svg>\n"
}
