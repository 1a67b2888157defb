//! Seeded random boards, and a player who does anything at all.

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use switchback::nav::{Cell, Size};
use switchback::sim::{Command, Game, Setup, Targeting};

use super::{Play, group, oracle};

pub type Dice = Xoshiro256PlusPlus;

pub fn dice(seed: u64) -> Dice {
    Dice::seed_from_u64(seed)
}

/// `SWITCHBACK_MUTANTS` multiplies how many are tried, for a longer hunt.
pub fn seeds(usual: u64) -> Range<u64> {
    0..usual * std::env::var("SWITCHBACK_MUTANTS").map_or(1, |factor| factor.parse().unwrap())
}

/// A level with a bit of everything. It need not have a route.
pub fn setup(dice: &mut Dice) -> Setup {
    let size = Size::new(dice.random_range(6..13), dice.random_range(4..9));
    let moves = [4, 8, 8].choose(dice).unwrap();
    let gold = [40, 300, 2000].choose(dice).unwrap();
    let lives = [12, 1000, 1000, 1000].choose(dice).unwrap();
    let mut rest = format!("moves = {moves}\ngold = {gold}\nlives = {lives}\n");
    let mut letters = map(size, dice);
    if dice.random_bool(0.5) {
        rest +=
            &format!("heights = '''\n{}\n'''\n", rows(size, &terraces(size, &mut letters, dice)));
    }
    for _ in 0..dice.random_range(0..5) {
        rest += &obstacle(size, dice);
    }
    for _ in 0..8 {
        rest += &wave(dice);
    }
    let mut setup = super::setup(&rows(size, &letters), &rest);
    Arc::make_mut(&mut setup.catalog).rules.health_spread = 0.2;
    Setup { seed: dice.random(), ..setup }
}

fn map(size: Size, dice: &mut Dice) -> Vec<u8> {
    let ground = b"#~_.................";
    let mut letters: Vec<u8> = size.cells().map(|_| *ground.choose(dice).unwrap()).collect();
    let mut places: Vec<Cell> = size.cells().collect();
    places.shuffle(dice);
    let base = &[places[0], places[0].offset(1, 0), places[0].offset(0, 1)];
    let base = &base[..dice.random_range(1..=3)];
    places.retain(|cell| !base.contains(cell));
    let spawns = &b"SSS"[..dice.random_range(1..=3)];
    let checkpoints = &b"12"[..dice.random_range(0..=2)];
    let marks = places.iter().zip(spawns.iter().chain(checkpoints));
    for (&cell, &letter) in marks.chain(base.iter().zip(b"BBB")) {
        if let Some(index) = size.index(cell) {
            letters[index] = letter;
        }
    }
    letters
}

/// The digits of a few raised blocks, with ramps put into `letters` along some of their feet.
fn terraces(size: Size, letters: &mut [u8], dice: &mut Dice) -> Vec<u8> {
    let mut digits = vec![b'0'; size.area()];
    for _ in 0..dice.random_range(1..=3) {
        let (x, y) = (dice.random_range(-2..size.width), dice.random_range(-2..size.height));
        let block = Size::new(dice.random_range(3..9), dice.random_range(3..9)).cells();
        block.filter_map(|cell| size.index(cell.offset(x, y))).for_each(|index| digits[index] += 1);
    }
    let base: Vec<usize> = (0..size.area()).filter(|&index| letters[index] == b'B').collect();
    base.iter().for_each(|&index| digits[index] = digits[base[0]]);
    for (index, cell) in size.cells().enumerate() {
        let sides = cell.sides().into_iter().filter_map(|side| size.index(side));
        let ways_up = sides.filter(|&side| digits[side] == digits[index] + 1).count();
        if letters[index] == b'.' && ways_up == 1 && dice.random_bool(0.4) {
            letters[index] = b'/';
        }
    }
    digits
}

fn rows(size: Size, letters: &[u8]) -> String {
    let rows: Vec<_> = letters.chunks(size.width as usize).map(String::from_utf8_lossy).collect();
    rows.join("\n")
}

fn obstacle(size: Size, dice: &mut Dice) -> String {
    let role = *["", "clear = 8", "gate = ['open', 'closed']", "gate = ['closed', 'open', 'open']"]
        .choose(dice)
        .unwrap();
    let (form, lifted) = (dice.random_range(0..3), dice.random_bool(0.3));
    let mut number = |range: Range<f64>| dice.random_range(range);
    let (x, y) = (number(-1.0..size.width.into()), number(-1.0..size.height.into()));
    let (long, short, height) = (number(0.1..3.0), number(0.1..1.0), number(0.2..2.0));
    let (turn, lift) = (number(-400.0..400.0), if lifted { number(-1.0..0.8) } else { 0.0 });
    let mut text = format!("[[obstacle]]\nat = [{x}, {y}]\nturn = {turn}\nlift = {lift}\n{role}\n");
    match form {
        0 => writeln!(text, "shape = 'box'\nsize = [{long}, {short}]\nheight = {height}"),
        1 => writeln!(text, "shape = 'cylinder'\nradius = {short}\nheight = {height}"),
        _ => writeln!(text, "shape = 'ball'\nradius = {short}"),
    }
    .unwrap();
    text
}

fn wave(dice: &mut Dice) -> String {
    let kinds = ["walker", "walker", "runner", "flyer", "vaulter", "vaulter", "splitter"];
    let mut text = format!("[[wave]]\n{}", group(kinds.choose(dice).unwrap(), 4, 0.7));
    let rare = ["healer", "shielded", "armoured", "boss", "runner", "runner", "vaulter", "walker"];
    text += &group(rare.choose(dice).unwrap(), 2, 0.0);
    if dice.random_bool(0.3) {
        text += &group(
            ["breaker", "breaker", "widow", "piper", "charger"].choose(dice).unwrap(),
            1,
            0.0,
        );
    }
    text
}

/// One playable game for each seed, with the dice to play it by.
pub fn games(seeds: Range<u64>) -> impl Iterator<Item = (Game, Dice)> {
    seeds.map(|seed| {
        let mut dice = dice(seed);
        let game = std::iter::repeat_with(|| Game::new(setup(&mut dice))).find_map(Result::ok);
        // A test's output is only shown when it fails, and then ends with the game at fault.
        println!("seed {seed}\n{}", game.as_ref().unwrap().setup().level.map);
        (game.unwrap(), dice)
    })
}

/// Any cell, though most often one that matters to an enemy, and now and then one off the board.
pub fn cell(game: &Game, dice: &mut Dice) -> Cell {
    let path = game.roll().choose(dice).and_then(|enemy| game.path_of(enemy));
    let path = path.unwrap_or_else(|| game.board().routes().choose(dice).unwrap().cells.clone());
    let size = game.layout().size();
    match dice.random_range(0..3) {
        0 => Cell::new(dice.random_range(-1..=size.width), dice.random_range(-1..=size.height)),
        1 => *path.choose(dice).unwrap().sides().choose(dice).unwrap(),
        _ => *path.choose(dice).unwrap(),
    }
}

/// The cells around some enemy, if there is one.
pub fn fence(game: &Game, dice: &mut Dice) -> Option<Vec<Cell>> {
    let held = oracle::held(&game.roll().choose(dice)?.stride);
    let mut fence: Vec<_> = held.iter().flat_map(|cell| cell.sides()).collect();
    fence.shuffle(dice);
    Some(fence)
}

/// The cells of a drag, which may cross itself or try to fence an enemy in.
pub fn line(game: &Game, dice: &mut Dice) -> Vec<Cell> {
    if let Some(fence) = fence(game, dice).filter(|_| dice.random_bool(0.4)) {
        return fence;
    }
    let (first, length) = (cell(game, dice), dice.random_range(1..7));
    let wander = |cell: &Cell| cell.sides().choose(dice).copied();
    std::iter::successors(Some(first), wander).take(length).collect()
}

pub fn tower(game: &Game, dice: &mut Dice) -> String {
    let any = &game.setup().catalog.towers.choose(dice).unwrap().name;
    match dice.random_range(0..20) {
        0..13 => "wall".into(),
        13..15 => "bombard".into(),
        15 => "archer".into(),
        _ => any.clone(),
    }
}

/// The cell of a tower, if there is one.
pub fn tower_cell(game: &Game, dice: &mut Dice) -> Cell {
    let cells: Vec<Cell> =
        game.towers().flat_map(|it| oracle::square(game, it.kind, it.at)).collect();
    cells.choose(dice).copied().unwrap_or_default()
}

/// A few cells of towers, which may repeat.
pub fn tower_cells(game: &Game, dice: &mut Dice) -> Vec<Cell> {
    (0..dice.random_range(1..5)).map(|_| tower_cell(game, dice)).collect()
}

pub fn command(game: &Game, dice: &mut Dice) -> Command {
    let modes = [Targeting::First, Targeting::Last, Targeting::Strongest, Targeting::Closest];
    let covered: Vec<Cell> =
        game.board().fixtures().iter().flat_map(|it| it.footprint.clone()).collect();
    match dice.random_range(0..25) {
        0..8 => Command::Build { tower: tower(game, dice), at: cell(game, dice) },
        8..11 => Command::BuildLine { tower: tower(game, dice), cells: line(game, dice) },
        11..14 => Command::Sell { at: tower_cell(game, dice) },
        14 => Command::Upgrade { at: tower_cell(game, dice), branch: None },
        15 => Command::Target { at: tower_cell(game, dice), mode: *modes.choose(dice).unwrap() },
        16 => Command::Clear { at: covered.choose(dice).copied().unwrap_or_default() },
        17 => Command::Undo,
        18 | 19 => Command::Wave,
        20 => Command::Queue { tower: tower(game, dice), cells: line(game, dice) },
        21 => Command::Move { from: tower_cell(game, dice), to: cell(game, dice) },
        22 => Command::SellAll { cells: tower_cells(game, dice) },
        23 => Command::UpgradeAll {
            cells: tower_cells(game, dice),
            branch: dice.random_bool(0.5).then(|| "volley".into()),
        },
        _ => match game.waiting_builds().choose(dice) {
            Some(build) => Command::Cancel { at: build.at },
            None => Command::Auto { on: dice.random() },
        },
    }
}

/// How long to wait before the next command. Often not at all, as in a pause.
pub fn wait(dice: &mut Dice) -> u64 {
    *[0, 0, 1, 7, 20, 45].choose(dice).unwrap()
}

/// Plays each seed's game at random, and lets `look` at it after each of its `turns`.
pub fn play(seeds: Range<u64>, turns: usize, mut look: impl FnMut(&mut Game, &mut Dice)) {
    for (mut game, mut dice) in games(seeds) {
        for _ in 0..turns {
            let command = command(&game, &mut dice);
            game.apply(&command).ok();
            game.run(wait(&mut dice));
            look(&mut game, &mut dice);
        }
    }
}
