//! What whole games cost: ticks and builds in a great battle, starting a game, and the previews that
//! the window asks for while the player aims. Prints Markdown.

#[path = "routing/stopwatch.rs"]
mod stopwatch;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use stopwatch::{Laps, ROUNDS, Time, start_table};
use switchback::level::{Catalog, Source, Ticks};
use switchback::nav::{Cell, Size};
use switchback::sim::{Command, Edit, Game, Setup};

const CROWDS: [usize; 2] = [1_000, 10_000];
const GUNS: usize = 1_000;
const TICKS: usize = 120;
const EDITS: usize = 100;

fn main() {
    let mut battles = CROWDS.map(|crowd| battle(128, GUNS, crowd));
    ticks(&battles);
    builds(&mut battles);
    match peak_memory() {
        Some(megabytes) => println!("\nPeak memory so far, with both battles: {megabytes:.0} MB."),
        None => println!("\nThis platform does not report peak memory."),
    }
    starts();
    let [small, large] = battles;
    previews([battle(20, 30, 100), small, large, battle(512, GUNS, CROWDS[1])]);
}

fn shuffled(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells = Vec::from_iter(cells);
    cells.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    cells
}

/// A square board with spawns down its left side, the base down its right, and a tenth of it rock.
fn level(side: i32, rest: &str) -> Setup {
    let size = Size::new(side, side);
    // Rocks keep to every other row, so that none can cut a spawn off.
    let mut rocks = shuffled(size.cells().filter(|cell| cell.y % 2 == 1));
    rocks.truncate(size.area() / 10);
    rocks.sort_unstable();
    let letter = |cell: Cell| match cell.x {
        0 if cell.y % (side / 32).max(2) == 0 => 'S',
        x if x == side - 1 => 'B',
        _ if rocks.binary_search(&cell).is_ok() => '#',
        _ => '.',
    };
    let row = |y| (0..side).map(|x| letter(Cell::new(x, y))).collect::<String>() + "\n";
    let map: String = (0..side).map(row).collect();
    let text = format!("gold = 1000000000\nlives = 1000000000\nmap = '''\n{map}'''\n{rest}");
    Setup::of(Source::new("battle.toml", text)).expect("the level is sound")
}

/// Scattered guns, and walkers too tough to die, spread over the first three quarters of their way.
fn battle(side: i32, guns: usize, crowd: usize) -> Game {
    let catalog = Catalog::built_in();
    let seconds = 0.75 * f64::from(side.min(128)) / f64::from(catalog[catalog.walker()].speed);
    let gap = seconds / crowd as f64;
    let wave = format!(
        "[[wave]]\n[[wave.group]]\nenemy = 'walker'\ncount = {crowd}\ngap = {gap}\nhealth = 1e6"
    );
    let mut game = Game::new(level(side, &wave)).expect("the level has a route");
    let mut cells = shuffled(game.layout().size().cells()).into_iter().rev();
    while game.towers().count() < guns {
        let cells = cells.by_ref().take(guns - game.towers().count()).collect();
        game.apply(&Command::BuildLine { tower: "gun".into(), cells }).expect("a drag is accepted");
    }
    game.apply(&Command::Wave).expect("there is a wave");
    game.advance(Ticks::from_seconds(seconds) + Ticks(1));
    assert_eq!(game.enemies().len(), crowd);
    game
}

fn ticks(battles: &[Game; 2]) {
    let mut laps = [Laps::default(), Laps::default()];
    for _ in 0..ROUNDS {
        for (battle, laps) in battles.iter().zip(&mut laps) {
            // Each round plays the very same ticks. The first sets up the systems.
            let mut game = Game::restore(battle.setup().clone(), &battle.snapshot()).unwrap();
            game.advance(Ticks(1));
            (0..TICKS).for_each(|tick| laps.time(tick, || game.advance(Ticks(1))));
            assert_eq!(game.enemies().len(), battle.enemies().len());
        }
    }
    let columns = ["Enemies", "Shots in flight", "Mean", "Slowest", "Real time", "Against 1,000"];
    start_table("A tick with 1,000 guns on 128×128", &columns);
    for ((crowd, battle), own) in CROWDS.iter().zip(battles).zip(&laps) {
        let (shots, mean, slowest) = (battle.projectiles().len(), own.mean(), own.slowest());
        let (speed, growth) = (Time(Ticks(1).seconds()).over(mean), mean.over(laps[0].mean()));
        println!("| {crowd} | {shots} | {mean} | {slowest} | {speed} | {growth} |");
    }
}

/// Cells where a wall is allowed in all of `games`, half of them on a route.
fn sites(games: &mut [Game]) -> Vec<Cell> {
    let routes = games[0].board().routes().into_iter().flat_map(|route| route.cells);
    let (on_routes, anywhere) = (shuffled(routes), shuffled(games[0].layout().size().cells()));
    let wall = games[0].setup().catalog.wall();
    let mut pick = |cells: Vec<Cell>| {
        let allowed =
            |&cell: &Cell| games.iter_mut().all(|game| game.what_if().preview(wall, cell).is_ok());
        cells.into_iter().filter(allowed).take(EDITS / 2).collect::<Vec<_>>()
    };
    [pick(on_routes), pick(anywhere)].concat()
}

fn builds(battles: &mut [Game; 2]) {
    let (sites, mut laps) = (sites(battles), [Laps::default(), Laps::default()]);
    for _ in 0..ROUNDS {
        for (game, laps) in battles.iter_mut().zip(&mut laps) {
            for (piece, &at) in sites.iter().enumerate() {
                let build = Command::Build { tower: "wall".into(), at };
                laps.time(piece, || game.apply(&build)).expect("the preview allowed it");
                game.apply(&Command::Undo).expect("no tick has run");
            }
        }
    }
    let columns = ["Enemies", "Mean", "Slowest", "Against 1,000"];
    start_table("A whole `build` command in the same battles", &columns);
    for (crowd, own) in CROWDS.iter().zip(&laps) {
        let growth = own.mean().over(laps[0].mean());
        println!("| {crowd} | {} | {} | {growth} |", own.mean(), own.slowest());
    }
}

/// The most memory that this process has held, in megabytes, where Linux tells.
fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

fn starts() {
    start_table("Starting a game", &["Board", "`Game::new`"]);
    for side in [20, 128, 512] {
        let (setup, mut laps) = (level(side, ""), Laps::default());
        for _ in 0..ROUNDS {
            laps.time(0, || Game::new(setup.clone())).expect("the level has a route");
        }
        println!("| {side}×{side} | {} |", laps.mean());
    }
}

fn previews(battles: [Game; 4]) {
    let columns =
        ["Board", "Guns", "Enemies", "`forecast`", "`forbidden`", "The first after a build"];
    start_table("Previews", &columns);
    for mut game in battles {
        let (sites, wall) = (sites(std::slice::from_mut(&mut game)), game.setup().catalog.wall());
        let [mut forecasts, mut fresh, mut again] = [(); 3].map(|()| Laps::default());
        for _ in 0..ROUNDS {
            for (piece, &at) in sites.iter().enumerate() {
                forecasts.time(piece, || game.what_if().forecast(&Edit::Build(wall, vec![at])));
            }
            game.apply(&Command::Build { tower: "wall".into(), at: sites[0] }).expect("it fits");
            fresh.time(0, || game.what_if().forbidden());
            again.time(0, || game.what_if().forbidden());
            game.apply(&Command::Undo).expect("no tick has run");
        }
        let (side, guns, crowd) =
            (game.layout().size().width, game.towers().count(), game.enemies().len());
        let [forecast, again, fresh] = [forecasts, again, fresh].map(|laps| laps.mean());
        println!("| {side}×{side} | {guns} | {crowd} | {forecast} | {again} | {fresh} |");
    }
}
