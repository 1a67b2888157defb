//! Boards and games as text for a person to read.

use std::fmt;

use super::output::one_line;
use crate::level::{Map, Terrain};
use crate::nav::{Cell, Grid, Relief, Size};
use crate::sim::{Game, Outcome};

/// A board with one letter for each cell.
pub struct Picture {
    size: Size,
    letters: Vec<char>,
}

impl Picture {
    pub const KEY: &str = "# blocked  * route  S spawn  1-9 checkpoint  B base";

    /// The map's letters, with `#` wherever the sampled grid is blocked.
    pub fn new(map: &Map, grid: &Grid) -> Self {
        let letter = |(cell, terrain): (Cell, Terrain)| match grid.is_free(cell) {
            true => terrain.letter(),
            false => '#',
        };
        Self { size: map.size(), letters: map.iter().map(letter).collect() }
    }

    /// Each cell's terrace, as a digit.
    pub fn of_heights(relief: &Relief) -> Self {
        let digit = |cell| char::from(b'0' + relief.terrace(cell).0);
        Self { size: relief.size(), letters: relief.size().cells().map(digit).collect() }
    }

    /// Puts `letter` on those of `cells` that show plain ground.
    pub fn mark<'a>(&mut self, letter: char, cells: impl IntoIterator<Item = &'a Cell>) {
        let plain = [Terrain::Grass, Terrain::Paving].map(Terrain::letter);
        for index in cells.into_iter().filter_map(|&cell| self.size.index(cell)) {
            if plain.contains(&self.letters[index]) {
                self.letters[index] = letter;
            }
        }
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut rows = self.letters.chunks(self.size.width as usize);
        rows.try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
    }
}

/// How a game stands, in one line.
pub fn summary(game: &Game) -> String {
    let (ledger, setup) = (game.ledger(), game.setup());
    let outcome = match ledger.outcome {
        Outcome::Playing => "still playing",
        Outcome::Won => "won",
        Outcome::Lost => "lost",
    };
    format!(
        "{}: {outcome} at wave {}{}, with {} of {} lives, {} gold and {} towers, scoring {} (tick {}, hash {})",
        one_line(&setup.level.name),
        game.waves().called(),
        setup.wave_count().map(|count| format!(" of {count}")).unwrap_or_default(),
        ledger.lives,
        setup.starting_lives(),
        ledger.gold,
        game.towers().count(),
        game.score().total(),
        ledger.tick,
        game.hash(),
    )
}
