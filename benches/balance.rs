//! Lets the bots play, and rewrites the tables at the end of `docs/balance.md`.

#[path = "../tests/game/support/measure/mod.rs"]
mod measure;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::ops::Range;

use self::measure::*;
use switchback::bots::Bot;
use switchback::level::{Catalog, Fault, generate};
use switchback::nav::{Cost, Size};
use switchback::sim::{Difficulty, Game, Mode, Outcome, Setup};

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
    let (levels, mut tables) = (campaign()?, String::new());
    for section in [
        the_campaign,
        waves,
        single_towers,
        best_buys,
        generated_levels,
        challenges,
        branches,
        endless_mode,
    ] {
        let section = section(&levels)?;
        print!("{section}");
        tables += &section;
    }
    let page = fs::read_to_string(PAGE)?;
    let (prose, _) = page.split_once(MARKER).ok_or("docs/balance.md has lost its marker line")?;
    Ok(fs::write(PAGE, format!("{prose}{MARKER}\n{tables}"))?)
}

fn the_campaign(levels: &[Setup]) -> Result<String, Fault> {
    use Difficulty::{Easy, Hard, Normal};
    let (mut rows, mut mixed) = (Vec::new(), Vec::new());
    for (setup, number) in levels.iter().zip(1..) {
        let on = |difficulty, bot| games(&Setup { difficulty, ..setup.clone() }, bot);
        let (normal, hard) = (on(Normal, Bot::Mazer)?, on(Hard, Bot::Mazer)?);
        let length = |game: &Game| game.board().lengths().into_iter().sum::<Cost>().cells();
        let untouched = length(&Game::new(setup.clone())?);
        rows.push(vec![
            format!("{number}. {}", setup.level.name),
            setup.level.waves.len().to_string(),
            record(&on(Easy, Bot::Roadside)?),
            record(&on(Normal, Bot::Greedy)?),
            record(&on(Hard, Bot::Greedy)?),
            record(&normal),
            record(&hard),
            span(hard.iter().map(|game| game.ledger().lives.0)),
            format!("×{:.1}", mean(hard.iter().map(length)) / untouched),
        ]);
        mixed.extend(normal.into_iter().chain(hard));
    }
    let head = "Level|Waves|`roadside`, easy|`greedy`, normal|`greedy`, hard|`mazer`, normal|`mazer`, hard|Lives left|Route";
    let note = "The last two columns are `mazer`'s on hard. Route is its final length beside the empty board's.";
    Ok(section("The campaign", note, head, &rows) + &damage_for_gold(&mixed))
}

fn damage_for_gold(games: &[Game]) -> String {
    let (catalog, takings) = (Catalog::built_in(), takings(games));
    let all: u64 = takings.values().map(|(spent, _)| spent.0).sum();
    let rows =
        takings.iter().zip(beside_the_median(&takings)).map(|((&kind, (spent, damage)), times)| {
            let share = format!("{:.0}%", 100.0 * spent.0 as f64 / all as f64);
            vec![
                catalog[kind].title.clone(),
                share,
                format!("{:.0}", damage / spent.0 as f64),
                format!("×{times:.2}"),
            ]
        });
    let note = "The armed towers that stand at the end of all `mazer`'s games above. Damage that a beacon adds\ncounts for the tower that deals it.";
    section(
        "Damage for gold",
        note,
        "Tower|Share of the gold|Damage for each gold|Beside the median",
        &Vec::from_iter(rows),
    )
}

fn challenges(levels: &[Setup]) -> Result<String, Fault> {
    let mut rows = Vec::new();
    for setup in levels {
        for challenge in &setup.level.challenges {
            let played = games(&setup.clone().with_challenge(&challenge.name)?, Bot::Mazer)?;
            let rules = challenge.rules(&setup.catalog);
            rows.push(vec![
                setup.level.name.clone(),
                challenge.name.clone(),
                rules,
                record(&played),
            ]);
        }
    }
    Ok(section("Challenges", "On normal difficulty.", "Level|Challenge|Rules|`mazer`", &rows))
}

fn branches(levels: &[Setup]) -> Result<String, Fault> {
    let catalog = Catalog::built_in();
    let results =
        levels.iter().map(|setup| on_all_cores(&seeded(setup), duels).into_iter().collect());
    let results: Vec<Vec<_>> = results.collect::<Result<_, _>>()?;
    let mut rows = Vec::new();
    for kind in armoury(&catalog) {
        let mut row = vec![catalog[kind].title.clone()];
        for (place, branch) in catalog[kind].branches.iter().enumerate() {
            let lead = |seeds: &[_]| -> f64 {
                let pairs =
                    seeds.iter().filter_map(|duels: &BTreeMap<_, [f64; 2]>| duels.get(&kind));
                pairs.map(|added| added[place] - added[1 - place]).sum()
            };
            let won = results.iter().zip(1..).filter(|(seeds, _)| lead(seeds) > 0.0);
            row.extend([
                branch.title.clone(),
                won.map(|(_, number)| format!("{number}")).collect::<Vec<_>>().join(", "),
            ]);
        }
        rows.push(row);
    }
    let note = "One more tower is added to `mazer`'s maze before the last wave, at the best of 24 places for each\n\
        branch, and that wave is played with four times its health. The better branch is the one that adds\n\
        more to the damage of all the towers, summed over the seeds.";
    Ok(section("Branches", note, "Tower|Branch|Better on levels|Branch|Better on levels", &rows))
}

fn waves(levels: &[Setup]) -> Result<String, Fault> {
    let row = |setup: &Setup| {
        let (swarmling, boss) = swarmling_and_boss(setup);
        let health = |health: Option<f64>| {
            health.filter(|&it| it > 0.0).map_or("none".into(), |it| format!("{it:.0}"))
        };
        vec![
            setup.level.name.clone(),
            format!("×{:.2}", steepest_rise(setup)),
            health(Some(swarmling)),
            health(boss),
        ]
    };
    let note = "The steepest rise is a wave's health beside that of the strongest before it, bosses aside. A\nswarmling's health is at the top of its spread, and a boss's at the bottom.";
    Ok(section(
        "Waves",
        note,
        "Level|Steepest rise|Toughest swarmling|Frailest boss",
        &Vec::from_iter(levels.iter().map(row)),
    ))
}

fn single_towers(levels: &[Setup]) -> Result<String, Fault> {
    let (catalog, last) = (Catalog::built_in(), &levels[levels.len() - 1]);
    let mut rows = Vec::new();
    for kind in armoury(&catalog) {
        rows.push(vec![
            catalog[kind].title.clone(),
            record(&games(&with_only(last, kind), Bot::Mazer)?),
        ]);
    }
    let note = "`mazer` on the last level on normal, with only walls and one tower on offer.";
    Ok(section("One tower alone", note, &format!("Tower|{}", last.level.name), &rows))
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
    for setup in levels.iter().step_by(6) {
        let endless = Setup { mode: Mode::Endless, ..setup.clone() };
        let mut row = vec![setup.level.name.clone()];
        for bot in [Bot::Roadside, Bot::Mazer, Bot::Juggler] {
            row.push(record(&games(&endless, bot)?));
        }
        rows.push(row);
    }
    let note = "Three levels on normal, played until the base falls.";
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

fn seeded(setup: &Setup) -> Vec<Setup> {
    SEEDS.map(|seed| Setup { seed, ..setup.clone() }).collect()
}

fn games(setup: &Setup, bot: Bot) -> Result<Vec<Game>, Fault> {
    on_all_cores(&seeded(setup), |setup| played(setup.clone(), bot, None)).into_iter().collect()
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
