//! Races Switchback's navigation against other crates and prints the results as Markdown.
//!
//! `cargo bench --bench routing -- [edits] [terraces] [queries] [survey] [overlays] [chart]` runs the named
//! parts, or all. `chart` also redraws `docs/images/routing.svg`. The Moving AI maps are used if
//! `SWITCHBACK_TEST_DATA` names the folder that holds them.

mod boards;
mod chart;
mod edits;
mod jump_points;
mod northstar;
mod overlays;
mod pathfinding_crate;
mod queries;
mod script;
mod stopwatch;
mod survey;

use std::error::Error;
use std::{env, fs};

const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/routing.svg");

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = env::args().skip(1).collect();
    let asked = |wanted: &str| words.iter().any(|word| word == wanted);
    if !asked("--bench") {
        // `cargo test --all-targets` runs this too, and should not wait for a race.
        return Ok(());
    }
    let all = !["edits", "terraces", "queries", "survey", "overlays"].into_iter().any(asked);
    let maps = boards::published()?;
    if maps.is_empty() {
        eprintln!("SWITCHBACK_TEST_DATA is not set, so the Moving AI maps are left out.");
    }
    if all || asked("edits") || asked("chart") {
        let chart_rows = edits::race(&maps);
        if asked("chart") {
            fs::write(CHART, chart::draw(&chart_rows))?;
        }
    }
    if all || asked("terraces") {
        edits::race_on_terraces();
    }
    if !maps.is_empty() && (all || asked("queries")) {
        queries::race(&maps);
    }
    if all || asked("survey") {
        survey::race(&maps);
    }
    if all || asked("overlays") {
        overlays::measure();
    }
    Ok(())
}
