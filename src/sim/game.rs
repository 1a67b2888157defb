//! One game, as everything outside the simulation holds it.

use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;

use super::board::{self, BoardView, Layout, Mazes};
use super::rebuild::RoutesChanged;
use super::schedule::Tick;
use super::waves::WavesView;
use super::{
    Announcement, Command, Ledger, Outcome, Refusal, Reply, Setup, Snapshot, WhatIf, audit,
    command, snapshot,
};
use crate::level::{Fault, Ticks};
use crate::nav::{Cell, Survey};

/// A running game. It owns a whole ECS world, so any number can run side by side, and dropping one
/// leaves nothing behind. Only [`Game::apply`], [`Game::advance`] and [`Game::revert`] change it.
pub struct Game {
    pub(super) world: World,
    /// The digests of the level and the catalog, which the hash covers.
    pub(super) digests: [u64; 2],
    scratch: Mutex<Option<WhatIfScratch>>,
    revision: u64,
    listening: bool,
}

/// A copy of the mazes for questions to search and try things on, so that none needs the game's own.
pub(super) struct WhatIfScratch {
    pub mazes: Mazes,
    /// The survey of the grid as it stands, as far as it has got.
    pub survey: Option<Survey>,
    /// The cells in which the game's mazes may have changed since.
    behind: Vec<Cell>,
}

impl Game {
    /// Starts a game, or says what is wrong with the level once its colliders are sampled.
    pub fn new(setup: Setup) -> Result<Self, Fault> {
        audit::check_limits(&setup.level)?;
        let opening = Snapshot::opening(&setup);
        let game = Self::from_world(snapshot::lay_out(setup, &opening));
        audit::faults(&game).into_iter().next().map_or(Ok(game), Err)
    }

    pub(super) fn from_world(world: World) -> Self {
        let setup = world.resource::<Setup>();
        let digests = [setup.level.digest(), setup.catalog.digest()];
        Self { world, digests, scratch: default(), revision: 0, listening: false }
    }

    pub(super) fn replace_with(&mut self, other: Game) {
        *self = Self { revision: self.revision + 1, listening: self.listening, ..other };
    }

    /// The one way to change the game, besides letting time pass.
    pub fn apply(&mut self, command: &Command) -> Result<Reply, Refusal> {
        let reply = command::apply(&mut self.world, command)?;
        self.tidy_up(true);
        Ok(reply)
    }

    /// Lets time pass. It stops early if the game ends.
    pub fn advance(&mut self, ticks: Ticks) {
        let end = self.ledger().tick + ticks;
        while self.ledger().tick < end && self.ledger().outcome == Outcome::Playing {
            if self.is_idle() {
                self.world.resource_mut::<Ledger>().tick = end;
                break;
            }
            let (calls_a_wave, waiting) = (self.waves().is_due(), self.waiting_builds().len());
            let rubble = self.board().rubble().len();
            self.world.run_schedule(Tick);
            self.world.clear_trackers();
            let is_cleared = self.board().rubble().len() != rubble;
            self.tidy_up(calls_a_wave || is_cleared || self.waiting_builds().len() != waiting);
        }
    }

    fn tidy_up(&mut self, mut is_edited: bool) {
        let scratch = self.scratch.get_mut().unwrap_or_else(PoisonError::into_inner);
        for RoutesChanged(cells) in self.world.resource_mut::<Messages<_>>().drain() {
            is_edited = true;
            // One that nobody has asked for so long is cheaper to copy anew.
            scratch.take_if(|it| it.behind.len() > it.mazes.live.grid().size().area());
            scratch.iter_mut().for_each(|scratch| scratch.behind.extend(&cells));
        }
        self.revision += u64::from(is_edited);
        if !self.listening {
            self.world.resource_mut::<Messages<Announcement>>().clear();
        }
    }

    /// Lends the scratch copy, made the same as the board. `question` must leave its grids so.
    pub(super) fn with_scratch<T>(&self, question: impl FnOnce(&mut WhatIfScratch) -> T) -> T {
        let mazes = self.board().inner().mazes();
        let mut scratch = self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let fresh = || WhatIfScratch { mazes: mazes.clone(), survey: None, behind: Vec::new() };
        let scratch = scratch.get_or_insert_with(fresh);
        if !scratch.behind.is_empty() {
            scratch.mazes.copy_cells(mazes, &std::mem::take(&mut scratch.behind));
            scratch.survey = None;
        }
        question(scratch)
    }

    /// Whether a tick would change nothing but the clock.
    pub fn is_idle(&self) -> bool {
        self.waves().is_calm()
            && !self.waves().is_due()
            && board::gates_are_set(self.world.resource(), self.world.resource())
            && self.projectiles().is_empty()
    }

    /// Takes what has been announced since the last call. Before the first, nothing is kept.
    pub fn announcements(&mut self) -> Vec<Announcement> {
        self.listening = true;
        self.world.resource_mut::<Messages<Announcement>>().drain().collect()
    }

    /// Goes up with every accepted command, every jump in time, and whatever a tick builds or calls.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn setup(&self) -> &Setup {
        self.world.resource()
    }

    pub fn ledger(&self) -> &Ledger {
        self.world.resource()
    }

    pub fn layout(&self) -> Layout<'_> {
        Layout::of(&self.setup().level)
    }

    pub fn board(&self) -> BoardView<'_> {
        BoardView(self)
    }

    pub fn waves(&self) -> WavesView<'_> {
        WavesView(self)
    }

    pub fn what_if(&self) -> WhatIf<'_> {
        WhatIf(self)
    }
}
