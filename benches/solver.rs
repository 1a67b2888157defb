//! The solver against the best that players reached on puzzles from pathery.com, as a Markdown table.
//!
//! Reads the levels in `$SWITCHBACK_TEST_DATA/pathery`, each with a `# best known: N` comment.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use switchback::level::{Catalog, Level, Source, Terrain};
use switchback::nav::Grid;
use switchback::nav::solve::{Puzzle, solve};

const QUICK: Duration = Duration::from_millis(500);
const THOROUGH: Duration = Duration::from_secs(5);

fn main() -> Result<(), Box<dyn Error>> {
    let Some(data) = env::var_os("SWITCHBACK_TEST_DATA") else {
        eprintln!("Skipped: set SWITCHBACK_TEST_DATA to a folder that holds `pathery`.");
        return Ok(());
    };
    let mut paths: Vec<PathBuf> = fs::read_dir(Path::new(&data).join("pathery"))?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<_, _>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();

    println!(
        "| Puzzle | Size | Walls | Best known | In {QUICK:?} | In {THOROUGH:?} | Matched within |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    let (mut quick_shares, mut matches) = (0.0, 0);
    for path in &paths {
        let (puzzle, best_known) = read(path)?;
        let quick = solve(&puzzle, QUICK, |_, _| {}).length.cells();
        let mut matched_at = None;
        let thorough = solve(&puzzle, THOROUGH, |time, length| {
            if length.cells() >= best_known {
                matched_at.get_or_insert(time);
            }
        });
        let thorough = thorough.length.cells();
        quick_shares += quick / best_known;
        matches += usize::from(thorough >= best_known);

        let name = path.file_stem().unwrap_or_default().display();
        let size = puzzle.grid.size();
        let matched_at =
            matched_at.map_or("no".into(), |time| format!("{:.2} s", time.as_secs_f64()));
        println!(
            "| {name} | {}×{} | {} | {best_known} | {quick} | {thorough} | {matched_at} |",
            size.width, size.height, puzzle.walls,
        );
    }
    let (count, cores) = (paths.len(), thread::available_parallelism()?);
    let mean = quick_shares / count as f64;
    println!("\nOn {cores} cores: {mean:.4} of the best known on average in {QUICK:?};");
    println!("{matches} of {count} matched in {THOROUGH:?}.");
    Ok(())
}

/// A puzzle and the best length known for it.
fn read(path: &Path) -> Result<(Puzzle, f64), Box<dyn Error>> {
    let level = Level::parse(Source::read(path)?, &Catalog::built_in())?;
    let lacks = |what| format!("{} has no {what}", path.display());
    let puzzle = Puzzle {
        shut: None,
        grid: Grid::from_fn(level.map.size(), |cell| {
            level.map.get(cell).is_some_and(|terrain| !terrain.is_solid())
        }),
        course: level.course(),
        buildable: level.map.cells_of(Terrain::Grass).collect(),
        walls: level.walls.ok_or_else(|| lacks("`walls`"))?,
    };
    let text = fs::read_to_string(path)?;
    let best_known = text.lines().find_map(|line| line.strip_prefix("# best known:"));
    Ok((puzzle, best_known.ok_or_else(|| lacks("best known length"))?.trim().parse()?))
}
