//! Lets the bots play, and rewrites the tables at the end of `docs/balance.md`.

#[path = "../tests/game/support/measure.rs"]
mod measure;

use std::error::Error;
use std::fs;
use std::ops::Range;
use std::time::Instant;

use self::measure::{Contest, armoury, campaign, played, to_spare, with_only};
use switchback::bots::Bot;
use switchback::level::{Catalog, Fault, generate};
use switchback::nav::{Cost, Size};
use switchback::sim::{Game, Mode, Outcome, Setup};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/balance.md");
/// All of the page after this line is generated.
const MARKER: &str = "<!-- Everything below is written by `cargo bench --bench balance`. -->";
const SEEDS: Range<u64> = 0..10;

type Row = Vec<String>;

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let page = fs::read_to_string(PAGE)?;
    let (prose, _) = page.split_once(MARKER).ok_or("docs/balance.md has lost its marker line")?;
    let levels = campaign()?;
    let mut page = format!("{prose}{MARKER}\n");
    for section in [the_campaign, single_towers, best_buys, endless_mode, generated_levels] {
        let section = section(&levels)?;
        print!("{section}");
        page += &section;
    }
    Ok(fs::write(PAGE, page)?)
}

fn the_campaign(levels: &[Setup]) -> Result<String, Fault> {
    let mut rows = Vec::new();
    let mut seconds = 0.0;
    for (setup, number) in levels.iter().zip(1..) {
        let start = Instant::now();
        let mazer = games(setup, Bot::Mazer)?;
        seconds += start.elapsed().as_secs_f64() / mazer.len() as f64;
        let length = |game: &Game| game.board().lengths().into_iter().sum::<Cost>().cells();
        let untouched = length(&Game::new(setup.clone())?);
        let spare = seeded(setup).map(|it| to_spare(&it)).collect::<Result<Vec<_>, _>>()?;
        let typical = mean(spare.iter().map(|factor| factor.ln())).exp();
        rows.push(vec![
            format!("{number}. {}", setup.level.name),
            setup.level.waves.len().to_string(),
            record(&games(setup, Bot::Idle)?),
            record(&games(setup, Bot::Roadside)?),
            record(&mazer),
            span(mazer.iter().map(|game| game.ledger().lives.0)),
            format!("×{:.1}", mean(mazer.iter().map(length)) / untouched),
            format!("**×{typical:.2}**"),
            format!("×{:.2}", spare.into_iter().fold(f64::MAX, f64::min)),
        ]);
    }
    let head = "Level|Waves|`idle`|`roadside`|`mazer`|Lives left|Route|To spare|At least";
    let note = format!(
        "The last four columns are `mazer`'s. Route is its final length beside the empty board's. \
         To spare is the\ngeometric mean over the seeds, and the last column the worst seed. \
         `mazer` played the whole campaign\nonce in {seconds:.1} s on one core."
    );
    Ok(section("The campaign", &note, head, &rows))
}

fn single_towers(levels: &[Setup]) -> Result<String, Fault> {
    let (catalog, last) = (Catalog::built_in(), &levels[levels.len().saturating_sub(4)..]);
    let mut rows = Vec::new();
    for kind in armoury(&catalog) {
        let mut row = vec![catalog[kind].title.clone()];
        for setup in last {
            row.push(record(&games(&with_only(setup, kind), Bot::Mazer)?));
        }
        rows.push(row);
    }
    let names: Vec<_> = last.iter().map(|setup| setup.level.name.as_str()).collect();
    let note = "`mazer` on the last four levels, with only walls and one tower on offer.";
    Ok(section("One tower alone", note, &format!("Tower|{}", names.join("|")), &rows))
}

fn best_buys(_: &[Setup]) -> Result<String, Fault> {
    let catalog = Catalog::built_in();
    let mut rows = Vec::new();
    for contest in Contest::ALL {
        let Contest { arena, enemy, count, gap } = contest;
        let scores = contest.scores(&catalog)?;
        let best = scores.iter().map(|&(_, score)| score).fold(0.0, f64::max);
        let apart = if count > 1 { format!(", {gap} s apart") } else { String::new() };
        let shares = scores.iter().map(|&(_, score)| match score == best {
            true => "**100**".to_owned(),
            false => format!("{:.0}", 100.0 * score / best),
        });
        let wave = format!("{count} × {enemy}{apart}");
        rows.push([wave, arena.name.to_owned()].into_iter().chain(shares).collect());
    }
    let titles: Vec<_> = armoury(&catalog).map(|kind| catalog[kind].title.as_str()).collect();
    let note = format!(
        "`roadside` spends {} gold on one kind of tower in a finished maze. The score is the most \
         health at which\nit stops the whole wave, as a percentage of the row's best. Each row is \
         chosen to suit one tower, and\nis played on one seed.",
        Contest::PURSE
    );
    Ok(section("Best buys", &note, &format!("Wave|Maze|{}", titles.join("|")), &rows))
}

fn endless_mode(levels: &[Setup]) -> Result<String, Fault> {
    let mut rows = Vec::new();
    for setup in levels.iter().step_by(4) {
        let endless = Setup { mode: Mode::Endless, ..setup.clone() };
        let mut row = vec![setup.level.name.clone()];
        for bot in [Bot::Roadside, Bot::Mazer, Bot::Juggler] {
            row.push(record(&games(&endless, bot)?));
        }
        rows.push(row);
    }
    let note = "The first level of each landscape, played until the base falls.";
    Ok(section("Endless mode", note, "Level|`roadside`|`mazer`|`juggler`", &rows))
}

fn generated_levels(_: &[Setup]) -> Result<String, Fault> {
    let mut rows = Vec::new();
    for (width, height) in [(8, 8), (16, 10), (24, 16), (40, 24), (96, 64)] {
        let mut lives = Vec::new();
        for seed in SEEDS {
            let setup = Setup::of(generate(seed, Size::new(width, height))?)?;
            lives.push(played(Setup { seed, ..setup }, Bot::Mazer, Some(10))?.ledger().lives.0);
        }
        let survived = lives.iter().filter(|&&lives| lives > 0).count();
        let survived = format!("{survived} of {}", lives.len());
        rows.push(vec![format!("{width}×{height}"), survived, span(lives.into_iter())]);
    }
    let note = "`mazer` for ten waves, on a new map for each seed.";
    Ok(section("Generated levels", note, "Size|Survived|Lives left", &rows))
}

fn seeded(setup: &Setup) -> impl Iterator<Item = Setup> {
    SEEDS.map(|seed| Setup { seed, ..setup.clone() })
}

fn games(setup: &Setup, bot: Bot) -> Result<Vec<Game>, Fault> {
    seeded(setup).map(|setup| played(setup, bot, None)).collect()
}

/// How many of the games were not lost, or else the waves in which they were.
fn record(games: &[Game]) -> String {
    match games.iter().filter(|game| game.ledger().outcome != Outcome::Lost).count() {
        0 => format!("falls in {}", span(games.iter().map(|game| game.waves().called().into()))),
        won => format!("wins {won} of {}", games.len()),
    }
}

fn span(numbers: impl Iterator<Item = u64>) -> String {
    let (least, most) = numbers.fold((u64::MAX, 0), |(a, b), it| (a.min(it), b.max(it)));
    if least == most { least.to_string() } else { format!("{least}–{most}") }
}

fn mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = numbers.len() as f64;
    numbers.sum::<f64>() / count
}

/// A heading, a note and a table whose column names are separated by `|`.
fn section(title: &str, note: &str, head: &str, rows: &[Row]) -> String {
    let head: Row = head.split('|').map(str::to_owned).collect();
    let rule = vec!["---".to_owned(); head.len()];
    let lines =
        [&head, &rule].into_iter().chain(rows).map(|row| format!("| {} |\n", row.join(" | ")));
    format!("\n## {title}\n\n{note}\n\n{}", lines.collect::<String>())
}
