//! New levels from a seed, the same on every platform.
//!
//! Trails from the spawns to the base are laid first, and everything after respects them: a ridge
//! parts into a pass, a lake is crossed by a causeway, an obstacle stands well away. So there is a
//! route by construction, and no level is ever thrown away and tried again. Terraces come last.

mod land;
mod scenery;
mod terraces;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::land::Land;
use self::terraces::Terraces;
use super::{Draft, Fault, Gold, Look, Map, Source, Terrain};
use crate::nav::Size;

const MIN_SIDE: i32 = 8;

/// A level file with no listed waves. Sides go from 8 to 512 cells.
pub fn generate(seed: u64, size: Size) -> Result<Source, Fault> {
    make(seed, size, true)
}

/// The same level without its terraces.
pub fn generate_flat(seed: u64, size: Size) -> Result<Source, Fault> {
    make(seed, size, false)
}

fn make(seed: u64, size: Size, is_terraced: bool) -> Result<Source, Fault> {
    let Size { width, height } = size;
    if ![width, height].iter().all(|side| (MIN_SIDE..=Map::MAX_SIDE).contains(side)) {
        let fix = format!("choose a size from {MIN_SIDE}x{MIN_SIDE} to {0}x{0}", Map::MAX_SIDE);
        let cause = format!("a level of {width}x{height} cells cannot be generated");
        return Err(Fault::in_file("the generator", cause, fix));
    }
    let mut dice = MapDice(Xoshiro256PlusPlus::seed_from_u64(seed));
    let look = dice.pick(&Look::ALL);
    let land = Land::new(size, look, &mut dice);
    let spawns = land.map.cells_of(Terrain::Spawn).count() as u64;

    let (name, obstacles) = (scenery::name(look, &mut dice), scenery::obstacles(&land, &mut dice));
    let mut terraces = Terraces::flat(land.map, &obstacles);
    if is_terraced {
        terraces.raise_cliffs(&mut dice);
        terraces.raise_knolls(&mut dice);
    }
    let Terraces { map, heights, .. } = terraces;

    let mut draft = Draft::of_map(map);
    if heights.iter().any(|(_, terrace)| terrace.0 > 0) {
        draft.set_heights(&heights);
    }
    draft.set_name(&name);
    draft.set_look(look);
    // Each stream needs guns of its own until they meet, and a wider board takes more walls.
    draft.set_gold(Gold(80 + 60 * spawns + 10 * (width.min(height) / 4) as u64));
    obstacles.iter().for_each(|obstacle| draft.add_obstacle(obstacle));
    let flat = if is_terraced { "" } else { " --flat" };
    let heading = format!("# switchback generate --seed {seed} --size {width}x{height}{flat}");
    let text = format!("{heading}\n{}", draft.source().text);
    Ok(Source::new(format!("random-{seed}.toml"), text))
}

/// Whole numbers only, which no platform rounds in its own way.
struct MapDice(Xoshiro256PlusPlus);

impl MapDice {
    /// From `least` to `most`, both included.
    fn roll(&mut self, least: i32, most: i32) -> i32 {
        self.0.random_range(least..=most.max(least))
    }

    fn one_in(&mut self, odds: i32) -> bool {
        self.roll(1, odds) == 1
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0, choices.len() as i32 - 1) as usize]
    }
}
