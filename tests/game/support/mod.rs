//! Small games to test rules on, and short ways to play them.

pub mod measure;
pub mod oracle;
pub mod random;
pub mod seen;

use std::sync::{Arc, LazyLock};

use switchback::level::{Catalog, Level, Source, Ticks, TowerKind};
use switchback::nav::Cell;
use switchback::sim::{Command, EnemyView, Game, Mode, Plot, Refusal, Reply, Setup};

const CATALOG: &str = include_str!("catalog.toml");

/// A level with the tests' own catalog. `rest` follows the map, which starts on line 2.
pub fn setup(map: &str, rest: &str) -> Setup {
    static PARSED: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
        // It stands in for the built-in one, so results with it count.
        let source = Source::new("catalog.toml", CATALOG).built_in_as(Catalog::BUILT_IN_ID);
        Catalog::parse(source).unwrap().into()
    });
    setup_with(PARSED.clone(), map, rest)
}

/// The tests' catalog with some more sections, as a player's own.
pub fn catalog_with(more: &str) -> Arc<Catalog> {
    let source = Source::new("mine.toml", format!("{CATALOG}\n{more}"));
    Catalog::parse(source).unwrap_or_else(|fault| panic!("{fault}")).into()
}

pub fn setup_with(catalog: Arc<Catalog>, map: &str, rest: &str) -> Setup {
    let gold = if rest.contains("gold =") { "" } else { "gold = 1000" };
    let text = format!("map = '''\n{}\n'''\n{gold}\n{rest}", map.trim());
    let level = Level::parse(Source::new("test.toml", text), &catalog);
    Setup::new(level.unwrap_or_else(|fault| panic!("{fault}")), catalog)
}

pub fn game(map: &str, rest: &str) -> Game {
    Game::new(setup(map, rest)).unwrap_or_else(|fault| panic!("{fault}"))
}

/// The text of a wave whose first group is `count` enemies that enter together.
pub fn wave(enemy: &str, count: u32) -> String {
    format!("[[wave]]\n{}", group(enemy, count, 0.0))
}

/// The text of a further group. More of its keys may follow.
pub fn group(enemy: &str, count: u32, gap: f64) -> String {
    format!("[[wave.group]]\nenemy = '{enemy}'\ncount = {count}\ngap = {gap}\n")
}

/// The same game with no weapons and no dawdlers, so that everyone soon walks out alive. Nothing
/// is built or called in it by itself.
pub fn harmless_copy(game: &Game) -> Game {
    let mut setup = game.setup().clone();
    let catalog = Arc::make_mut(&mut setup.catalog);
    for tower in &mut catalog.towers {
        let branches = tower.branches.iter_mut().map(|branch| &mut branch.tier);
        tower.tiers.iter_mut().chain(branches).for_each(|tier| tier.weapon = None);
    }
    catalog.enemies.iter_mut().for_each(|enemy| enemy.speed = 6.0);
    setup.mode = Mode::Sandbox;
    let mut copy = Game::restore(setup, &game.snapshot()).unwrap();
    let cancels = copy.waiting_builds().into_iter().map(|build| Command::Cancel { at: build.at });
    cancels.chain([Command::Auto { on: false }]).for_each(|command| drop(copy.apply(&command)));
    copy
}

/// Whether a tower may be smashed.
pub fn has_breaker(game: &Game) -> bool {
    game.menaces().iter().any(|menace| matches!(menace.plot, Plot::Smash(_)))
}

pub fn cells(places: &[[i32; 2]]) -> Vec<Cell> {
    places.iter().map(|&place| place.into()).collect()
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64, within: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

/// Shorthand for playing. Only `try_build` and `refusal` expect to be refused.
pub trait Play {
    fn kind(&self, tower: &str) -> TowerKind;
    fn try_build(&mut self, tower: &str, at: [i32; 2]) -> Result<Reply, Refusal>;
    fn build(&mut self, tower: &str, at: [i32; 2]);
    fn drag(&mut self, tower: &str, places: &[[i32; 2]]) -> Reply;
    fn queue(&mut self, tower: &str, places: &[[i32; 2]]) -> Reply;
    fn sell(&mut self, at: [i32; 2]);
    fn upgrade(&mut self, at: [i32; 2]);
    /// Why a command is refused, having checked that it changed nothing.
    fn refusal(&mut self, command: Command) -> Refusal;
    /// Calls a wave and runs the tick in which its first enemies enter.
    fn start_wave(&mut self);
    fn run(&mut self, ticks: u64);
    /// Runs until `done`, which must come within ten minutes, and tells how many ticks it took.
    fn run_until(&mut self, done: impl FnMut(&mut Game) -> bool) -> u64;
    /// The living enemies, in the order that they entered.
    fn roll(&self) -> Vec<EnemyView>;
    /// The health that each of those has lost.
    fn wounds(&self) -> Vec<f64>;
    fn gold(&self) -> u64;
    fn lives(&self) -> u64;
    /// The length of the first spawn's route, in cells.
    fn length(&self) -> f64;
    fn is_free(&self, at: [i32; 2]) -> bool;
}

impl Play for Game {
    fn kind(&self, tower: &str) -> TowerKind {
        self.setup().catalog.tower_named(tower).unwrap()
    }

    fn try_build(&mut self, tower: &str, at: [i32; 2]) -> Result<Reply, Refusal> {
        self.apply(&Command::Build { tower: tower.into(), at: at.into() })
    }

    #[track_caller]
    fn build(&mut self, tower: &str, at: [i32; 2]) {
        self.try_build(tower, at).unwrap();
    }

    fn drag(&mut self, tower: &str, places: &[[i32; 2]]) -> Reply {
        self.apply(&Command::BuildLine { tower: tower.into(), cells: cells(places) }).unwrap()
    }

    fn queue(&mut self, tower: &str, places: &[[i32; 2]]) -> Reply {
        self.apply(&Command::Queue { tower: tower.into(), cells: cells(places) }).unwrap()
    }

    #[track_caller]
    fn sell(&mut self, at: [i32; 2]) {
        self.apply(&Command::Sell { at: at.into() }).unwrap();
    }

    #[track_caller]
    fn upgrade(&mut self, at: [i32; 2]) {
        self.apply(&Command::Upgrade { at: at.into(), branch: None }).unwrap();
    }

    #[track_caller]
    fn refusal(&mut self, command: Command) -> Refusal {
        let before = self.hash();
        let refusal = self.apply(&command).unwrap_err();
        assert_eq!(self.hash(), before, "{refusal:?} changed the game");
        refusal
    }

    #[track_caller]
    fn start_wave(&mut self) {
        self.apply(&Command::Wave).unwrap();
        self.run(1);
    }

    fn run(&mut self, ticks: u64) {
        self.advance(Ticks(ticks));
    }

    #[track_caller]
    fn run_until(&mut self, mut done: impl FnMut(&mut Game) -> bool) -> u64 {
        for ticks in 0..600 * Ticks::PER_SECOND {
            if done(self) {
                return ticks;
            }
            self.run(1);
        }
        panic!("it never happened");
    }

    fn roll(&self) -> Vec<EnemyView> {
        let mut enemies = self.enemies();
        enemies.sort_by_key(|view| view.enemy.id);
        enemies
    }

    fn wounds(&self) -> Vec<f64> {
        self.roll().iter().map(|enemy| enemy.health.full - enemy.health.now).collect()
    }

    fn gold(&self) -> u64 {
        self.ledger().gold.0
    }

    fn lives(&self) -> u64 {
        self.ledger().lives.0
    }

    fn length(&self) -> f64 {
        self.board().lengths()[0].cells()
    }

    fn is_free(&self, at: [i32; 2]) -> bool {
        self.board().maze().grid().is_free(at.into())
    }
}
