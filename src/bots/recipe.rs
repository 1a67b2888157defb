//! The recipe that `greedy` follows: a maze made once, and half the gold in one favourite tower.

use rand::Rng;
use rand::seq::SliceRandom;

use super::{Player, play_out};
use crate::level::{Gold, TowerKind};
use crate::sim::{Command, Game, Outcome};

/// The most of the starting gold that goes on walls.
const WALL_SHARE: f64 = 0.6;
/// How many waves a favourite is tried for, in a game without a last one.
const TRIAL_WAVES: u32 = 30;

/// A wall on the cell with the biggest gain, for as long as the maze may grow.
pub fn next_wall(game: &Game, dice: &mut impl Rng) -> Option<Command> {
    let in_walls: Gold = game.towers().map(|tower| tower.spent).sum();
    let share = if game.setup().is_puzzle() { 1.0 } else { WALL_SHARE };
    if game.waves().called() > 0 || in_walls >= (in_walls + game.ledger().gold).scaled(share) {
        return None;
    }
    let mut gains = game.what_if().gains(|| true)?;
    gains.shuffle(dice);
    let at = gains.iter().max_by_key(|gain| gain.extra)?.cell;
    let catalog = &game.setup().catalog;
    game.what_if().preview(catalog.wall(), at).ok()?;
    Some(Command::Build { tower: catalog[catalog.wall()].name.clone(), at })
}

/// Whether the next purchase should be of the favourite.
pub fn is_short_of(game: &Game, favourite: TowerKind) -> bool {
    let wall = game.setup().catalog.wall();
    let spent = |is_favourite: bool| -> Gold {
        let towers =
            game.towers().filter(|it| it.kind != wall && (it.kind == favourite) == is_favourite);
        towers.map(|tower| tower.spent).sum()
    };
    spent(true) <= spent(false)
}

/// Plays a copy of the game to its end with each tower as the favourite, and takes the first that
/// wins, or else the one that lasts longest.
pub fn best_favourite(game: &Game, player: impl Fn(TowerKind) -> Player) -> TowerKind {
    let (setup, wall) = (game.setup(), game.setup().catalog.wall());
    let limit = setup.wave_count().unwrap_or(game.waves().called() + TRIAL_WAVES);
    let (start, mut best) = (game.snapshot(), (None, wall));
    for kind in setup.towers().filter(|&kind| kind != wall) {
        let Ok(mut copy) = Game::restore(setup.clone(), &start) else { break };
        play_out(&mut copy, player(kind), limit);
        if copy.ledger().outcome != Outcome::Lost {
            return kind;
        }
        best = best.max((Some((copy.waves().called(), copy.ledger().kills)), kind));
    }
    best.1
}
