//! `switchback route`

mod moving_ai;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args};
use serde::Serialize;
use serde_json::json;

use self::moving_ai::Scenario;
use super::Failure;
use super::options::CatalogOption;
use super::output::{print, print_json, progress_bar};
use crate::level::{Fault, Source};
use crate::nav::{Cell, Grid, Moves, Pathfinder, Size};
use crate::sim::inspect;

/// Find shortest routes on a level or a Moving AI map
#[derive(Args)]
#[command(group = ArgGroup::new("query").args(["from", "scen"]).required(true))]
pub struct Route {
    /// A level file, a built-in level's name, or a Moving AI .map of up to 1024x1024
    map: PathBuf,
    /// The cell to start from: column and row, from 0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    #[arg(requires = "to")]
    from: Option<Cell>,
    /// The cell to reach
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    #[arg(requires = "from", conflicts_with = "scen")]
    to: Option<Cell>,
    /// Answer each query of a Moving AI .scen file; eight-way, fail if a length disagrees with it
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    /// How many directions a step may take [default: the level's, or 8]
    #[arg(long, value_parser = moves_parser())]
    moves: Option<Moves>,
    /// Print a line of JSON for each query: {"length": ..., "cells": [...]}, or with --scen just
    /// the length; it is null if there is no route
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    catalog: CatalogOption,
}

#[derive(Serialize)]
struct RouteAnswer {
    length: Option<f64>,
    cells: Vec<Cell>,
}

impl Route {
    pub fn run(self) -> Result<(), Failure> {
        let (grid, own_moves) = self.board()?;
        let moves = self.moves.unwrap_or(own_moves);
        match (&self.scen, self.from.zip(self.to)) {
            (Some(file), _) => self.answer_scenarios(&grid, moves, file),
            (None, ends) => ends.map_or(Ok(()), |(from, to)| self.answer(&grid, moves, from, to)),
        }
    }

    /// A level need not be playable to have routes asked of it.
    fn board(&self) -> Result<(Grid, Moves), Fault> {
        let source = Source::find(&self.map)?;
        if moving_ai::is_map(&source) {
            return Ok((moving_ai::read_map(&source)?, Moves::Eight));
        }
        let setup = self.catalog.setup(source)?;
        let moves = setup.level.moves;
        Ok((inspect(setup)?.grid, moves))
    }

    fn answer(&self, grid: &Grid, moves: Moves, from: Cell, to: Cell) -> Result<(), Failure> {
        if let Some(complaint) = off_the_map(grid.size(), [from, to]) {
            return Err(Failure::new(complaint));
        }
        let route = Pathfinder::default().find_path(grid, moves, from, to);
        let length = route.as_ref().map(|route| route.length.cells());
        let cells = route.map(|route| route.cells).unwrap_or_default();
        if self.json {
            return print_json(&RouteAnswer { length, cells });
        }
        print(in_words(from, to, length))?;
        match cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ") {
            steps if steps.is_empty() => Ok(()),
            steps => print(steps),
        }
    }

    fn answer_scenarios(&self, grid: &Grid, moves: Moves, file: &Path) -> Result<(), Failure> {
        let source = Source::read(file)?;
        let scenarios = moving_ai::read_scenarios(&source, grid.size())?;
        let (bar, mut wrong) = (progress_bar(scenarios.len() as u64), Vec::new());
        measure(grid, moves, &scenarios, |scenario, length| {
            if moves == Moves::Eight && !scenario.agrees_with(length) {
                wrong.push((scenario.span.clone(), in_words(scenario.from, scenario.to, length)));
            }
            bar.inc(1);
            bar.suspend(|| match self.json {
                true => print_json(&json!({ "length": length })),
                false => print(in_words(scenario.from, scenario.to, length)),
            })
        })?;
        let Some((span, found)) = wrong.first() else { return Ok(()) };
        let (count, all) = (wrong.len(), scenarios.len());
        let cause = format!("{count} of {all} lengths disagree; the first found is {found}");
        Err(source.fault(span.clone(), cause, "check that the scenarios are for this map").into())
    }
}

/// Finds each scenario's length, on all cores, and hands them to `take` in order.
fn measure(
    grid: &Grid,
    moves: Moves,
    scenarios: &[Scenario],
    mut take: impl FnMut(&Scenario, Option<f64>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        let start_worker = |first| {
            let (sender, lengths) = mpsc::channel();
            let mut pathfinder = Pathfinder::default();
            scope.spawn(move || {
                scenarios.iter().skip(first).step_by(cores).try_for_each(|scenario| {
                    let route = pathfinder.find_path(grid, moves, scenario.from, scenario.to);
                    sender.send(route.map(|route| route.length.cells()))
                })
            });
            lengths
        };
        let workers: Vec<_> = (0..cores).map(start_worker).collect();
        (scenarios.iter().zip(workers.iter().cycle()))
            .try_for_each(|(scenario, worker)| take(scenario, worker.recv().map_err(Failure::new)?))
    })
}

fn in_words(from: Cell, to: Cell, length: Option<f64>) -> String {
    match length {
        Some(length) => format!("{from} to {to}: {length:.2}"),
        None => format!("{from} to {to}: no route"),
    }
}

fn off_the_map(size: Size, ends: [Cell; 2]) -> Option<String> {
    let cell = ends.into_iter().find(|&cell| !size.contains(cell))?;
    let corner = Cell::new(size.width - 1, size.height - 1);
    Some(format!("{cell} is off the map, which runs from [0, 0] to {corner}"))
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = text
        .trim_matches(['[', ']'])
        .split_once(',')
        .and_then(|(x, y)| Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    cell.ok_or("write a column and a row, such as 3,4")
}

fn moves_parser() -> impl TypedValueParser<Value = Moves> {
    let moves = |count: String| if count == "4" { Moves::Four } else { Moves::Eight };
    PossibleValuesParser::new(["4", "8"]).map(moves)
}
