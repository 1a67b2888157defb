//! The coach: the one build or sale that would add most to the damage that a walker takes.

use std::collections::BTreeSet;

use super::lanes::trodden;
use crate::level::{Tier, TowerKind};
use crate::nav::{Cell, Cost};
use crate::sim::{Edit, Game, Stats, centre};

/// Less than this is rounding, not help.
const NOTICEABLE: f64 = 1e-3;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub edit: Edit,
    /// What a walker would take on top of what it takes now, averaged over the routes.
    pub extra_damage: f64,
    /// The growth in the sum of the routes, in cells. It may be negative.
    pub extra_length: f64,
}

/// A search over every affordable edit, which can be left and taken up again.
#[derive(Clone, Debug)]
pub struct Coach {
    revision: u64,
    damage: f64,
    length: Cost,
    trodden: BTreeSet<Cell>,
    /// The cells still to look at.
    cells: Vec<Cell>,
    /// The edits of the present cell that are still to try.
    edits: Vec<Edit>,
    best: Option<Advice>,
}

impl Coach {
    pub fn new(game: &Game) -> Self {
        let routes = game.board().routes();
        Self {
            revision: game.revision(),
            damage: game.what_if().threat().mean_along(&routes),
            length: routes.iter().map(|route| route.length).sum(),
            trodden: trodden(&routes),
            cells: game.layout().0.cells().collect(),
            edits: Vec::new(),
            best: None,
        }
    }

    /// Works until `keep_going` says no, and tells whether the search is over. It asks after each
    /// forecast, and starts afresh if the board has changed since the last call.
    pub fn work(&mut self, game: &Game, mut keep_going: impl FnMut() -> bool) -> bool {
        if self.revision != game.revision() {
            *self = Self::new(game);
        }
        while !self.is_done() {
            if let Some(edit) = self.edits.pop() {
                self.weigh(game, edit);
            } else if let Some(cell) = self.cells.pop() {
                self.edits = self.edits_at(game, cell);
            }
            if !keep_going() {
                break;
            }
        }
        self.is_done()
    }

    /// The best edit, once the search is over and if any helps.
    pub fn advice(&self) -> Option<Advice> {
        self.best.clone().filter(|_| self.is_done())
    }

    fn is_done(&self) -> bool {
        self.cells.is_empty() && self.edits.is_empty()
    }

    fn weigh(&mut self, game: &Game, edit: Edit) {
        let forecast = game.what_if().forecast(&edit);
        let extra_damage = forecast.damage - self.damage;
        let to_beat = self.best.as_ref().map_or(0.0, |best| best.extra_damage);
        if forecast.reply.refused.is_empty() && extra_damage > to_beat + NOTICEABLE {
            let extra_length = forecast.length.cells() - self.length.cells();
            self.best = Some(Advice { edit, extra_damage, extra_length });
        }
    }

    /// The edits of a cell that could change anything.
    fn edits_at(&self, game: &Game, cell: Cell) -> Vec<Edit> {
        let (setup, standing) = (game.setup(), game.tower_at(cell));
        let mut edits: Vec<_> = standing.map(|_| Edit::Sell(cell)).into_iter().collect();
        if standing
            .map_or(game.board().is_open_grass(cell), |tower| tower.kind == setup.catalog.wall())
        {
            let purse = game.ledger().gold + standing.map(|wall| wall.spent).unwrap_or_default();
            let affordable = |&kind: &TowerKind| setup.price(kind, Tier::FIRST) <= Some(purse);
            let kinds =
                setup.towers().filter(affordable).filter(|&it| self.matters(game, it, cell));
            edits.extend(kinds.map(|kind| Edit::Build(kind, vec![cell])));
        }
        edits
    }

    /// Whether a tower would move a route, reach one, or boost a neighbour.
    fn matters(&self, game: &Game, kind: TowerKind, cell: Cell) -> bool {
        let Some(spec) = game.setup().catalog.tier(kind, Tier::FIRST) else { return false };
        let range = spec.weapon.map_or(0, |weapon| weapon.range as i32);
        let mut in_rows =
            self.trodden.range(cell.offset(-range, -range)..=cell.offset(range, range));
        let is_near =
            |reach: i32, at: Cell| (at.x - cell.x).abs().max((at.y - cell.y).abs()) <= reach;
        self.trodden.contains(&cell)
            || in_rows.any(|&step| Stats::alone(spec).covers(centre(step) - centre(cell)))
            || spec.boost.is_some_and(|boost| game.towers().any(|it| is_near(boost.reach, it.at)))
    }
}
