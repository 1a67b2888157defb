//! The coach: the one build, upgrade or sale that does most against the coming wave for its price.

use std::collections::{BTreeMap, BTreeSet};

use super::defence::{Defence, Match};
use super::lanes::trodden;
use super::outlook::Outlook;
use crate::level::{EnemyKind, Gold, Grade, TowerKind};
use crate::nav::{Cell, Cost};
use crate::sim::{Edit, Game, Scenario};

/// A smaller share of the risk than this is not worth a word.
const NOTICEABLE: f64 = 0.01;
/// A move takes the player's attention too, which counts as this much gold.
const TROUBLE: Gold = Gold(10);

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub edit: Edit,
    /// The kind in the wave that it helps most against.
    pub against: EnemyKind,
    /// How the towers stand against that kind now.
    pub now: Match,
    /// What each of those would take on top of that, averaged over the routes.
    pub extra_damage: f64,
    /// The growth in the sum of the routes, in cells. It may be negative.
    pub extra_length: f64,
    /// The share of the wave's risk that it takes away, for each gold.
    pub worth: f64,
}

/// A search over every affordable edit, which can be left and taken up again.
pub struct Coach {
    revision: u64,
    outlook: Outlook,
    risk: f64,
    by_kind: BTreeMap<EnemyKind, Match>,
    is_safe: bool,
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
        let (scenario, outlook) = (game.what_if().scenario(), Outlook::of_next_wave(game));
        let defence = Defence::new(&scenario, &outlook);
        Self {
            revision: game.revision(),
            risk: defence.risk(),
            by_kind: defence.by_kind(),
            is_safe: defence.is_safe(),
            length: length(&scenario),
            trodden: trodden(&scenario.routes),
            cells: game.layout().size().cells().take_while(|_| !outlook.foes.is_empty()).collect(),
            edits: Vec::new(),
            best: None,
            outlook,
        }
    }

    /// Works until `keep_going` says no, and tells whether the search is over. It asks after each
    /// edit, and starts afresh if the board has changed since the last call.
    pub fn work(&mut self, game: &Game, mut keep_going: impl FnMut() -> bool) -> bool {
        if self.revision != game.revision() {
            *self = Self::new(game);
        }
        while !self.is_done() {
            if let Some(edit) = self.edits.pop() {
                let to_beat = self.best.as_ref().map_or(0.0, |best| best.worth);
                self.best =
                    self.weigh(game, edit).filter(|it| it.worth > to_beat).or(self.best.take());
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

    /// Whether the towers that stand should stop the wave with much to spare.
    pub fn is_safe(&self) -> bool {
        self.is_safe
    }

    fn is_done(&self) -> bool {
        self.cells.is_empty() && self.edits.is_empty()
    }

    /// What an edit would do, if it is allowed and helps.
    pub(super) fn weigh(&self, game: &Game, edit: Edit) -> Option<Advice> {
        game.what_if().suppose(&edit, |scenario, reply, price| {
            let defence =
                reply.refused.is_empty().then(|| Defence::new(scenario, &self.outlook))?;
            let share =
                Some(1.0 - defence.risk() / self.risk).filter(|&share| share > NOTICEABLE)?;
            let changes = (defence.by_kind().into_iter())
                .filter_map(|(kind, then)| Some((kind, *self.by_kind.get(&kind)?, then)));
            let relief = |(_, now, then): &(EnemyKind, Match, Match)| now.risk - then.risk;
            let (against, now, then) = changes.max_by(|a, b| relief(a).total_cmp(&relief(b)))?;
            Some(Advice {
                edit: edit.clone(),
                against,
                now,
                extra_damage: then.mean_damage - now.mean_damage,
                extra_length: length(scenario).cells() - self.length.cells(),
                worth: share / (price + TROUBLE).0 as f64,
            })
        })
    }

    /// The edits of a cell that could change anything.
    fn edits_at(&self, game: &Game, cell: Cell) -> Vec<Edit> {
        let (setup, standing, wall) =
            (game.setup(), game.tower_at(cell), game.setup().catalog.wall());
        let mut edits = Vec::new();
        if let Some(tower) = standing.filter(|tower| tower.at == cell) {
            edits.push(Edit::Sell(vec![cell]));
            edits.extend(setup.upgrades(&tower).map(|(grade, _)| Edit::Upgrade(cell, grade)));
        }
        if standing.map_or(game.board().is_open_grass(cell), |tower| tower.kind == wall) {
            let is_affordable = |&kind: &TowerKind| {
                let walls = setup.catalog[kind].cells(cell).filter_map(|cell| game.tower_at(cell));
                let purse = game.ledger().gold + walls.map(|wall| wall.spent).sum();
                setup.price(kind, Grade::FIRST) <= Some(purse)
            };
            // A wall does nothing where no enemy would tread.
            let matters = |&kind: &TowerKind| kind != wall || self.trodden.contains(&cell);
            let kinds = setup.towers().filter(is_affordable).filter(matters);
            edits.extend(kinds.map(|kind| Edit::Build(kind, vec![cell])));
        }
        edits
    }
}

fn length(scenario: &Scenario) -> Cost {
    scenario.routes.iter().map(|route| route.length).sum()
}

/// How much more the towers could deal to the coming wave after an edit, by the bots' estimate.
pub fn gain_against_wave(game: &Game, edit: &Edit) -> f64 {
    let outlook = Outlook::of_next_wave(game);
    let damage = |scenario: &Scenario| Defence::new(scenario, &outlook).damage();
    game.what_if().suppose(edit, |scenario, _, _| damage(scenario))
        - damage(&game.what_if().scenario())
}
