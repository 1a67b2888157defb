//! Which tower is the best buy against one wave in one finished maze.

use std::sync::Arc;

use switchback::bots::{Bot, play};
use switchback::level::{Catalog, Fault, Gold, Level, Source, Terrain, TowerKind};
use switchback::nav::Cell;
use switchback::sim::{Command, Game, Setup};

use super::{armoury, highest_won, toughened, with_only};

/// A finished maze. Its paving is the route, each `.` is a wall, and each `G` a top-tier gun.
#[derive(Clone, Copy, Debug)]
pub struct Arena {
    pub name: &'static str,
    map: &'static str,
}

impl Arena {
    const CORRIDORS: Arena = Arena {
        name: "long corridors",
        map: "S___________.
              ..........._.
              ..........._.
              ..........._.
              ..........._.
              .___________.
              ._...........
              ._...........
              ._...........
              ._...........
              .___________B",
    };
    const HAIRPINS: Arena = Arena {
        name: "hairpins",
        map: "#############
              S__.___.___.#
              #._._._._._.#
              #.___.___.__B
              #############",
    };
    const CAUSEWAY: Arena = Arena {
        name: "a diagonal causeway",
        map: "S_~..######
              ~__~..#####
              .~__~..####
              ..~__~..###
              #..~__~..##
              ##..~__~..#
              ###..~__~..
              ####..~__~.
              #####..~__~
              ######..~_B",
    };
    const BLOCK: Arena = Arena {
        name: "a loop round a block of top-tier guns",
        map: "S______.
              ...GGG_.
              ...GGG_.
              ...GGG_.
              B______.",
    };
    const RING: Arena = Arena {
        name: "a loop round a ring of top-tier guns",
        map: "S______.
              ...GGG_.
              ...G.G_.
              ...GGG_.
              B______.",
    };
}

/// One wave in one arena, against which every kind of tower gets the same purse.
#[derive(Clone, Copy, Debug)]
pub struct Contest {
    pub arena: Arena,
    pub enemy: &'static str,
    pub count: u32,
    /// Seconds between two enemies.
    pub gap: f64,
}

impl Contest {
    pub const PURSE: Gold = Gold(200);

    /// A contest for each tower to win, in the catalog's order.
    pub const ALL: [Contest; 10] = [
        Contest::of(Arena::HAIRPINS, "flyer", 4, 3.0),
        Contest::of(Arena::CAUSEWAY, "troll", 12, 0.1),
        Contest::of(Arena::BLOCK, "runner", 3, 10.0),
        Contest::of(Arena::HAIRPINS, "drake", 1, 0.0),
        Contest::of(Arena::CORRIDORS, "walker", 30, 0.8),
        Contest::of(Arena::HAIRPINS, "walker", 20, 0.6),
        Contest::of(Arena::BLOCK, "runner", 24, 0.4),
        Contest::of(Arena::RING, "walker", 12, 1.5),
        Contest::of(Arena::HAIRPINS, "shielded", 3, 4.0),
        Contest::of(Arena::CORRIDORS, "troll", 8, 0.2),
    ];

    const fn of(arena: Arena, enemy: &'static str, count: u32, gap: f64) -> Self {
        Self { arena, enemy, count, gap }
    }

    /// For each tower but the wall, the highest factor on health at which the roadside bot stops
    /// every enemy when it spends the purse on that tower alone.
    pub fn scores(&self, catalog: &Catalog) -> Result<Vec<(TowerKind, f64)>, Fault> {
        let built = self.build(catalog)?;
        let mut snapshot = built.snapshot();
        snapshot.ledger.gold = Self::PURSE;
        let score = |kind| {
            let game_at = |factor| {
                let setup = toughened(&with_only(built.setup(), kind), factor);
                let mut game = Game::restore(setup, &snapshot)
                    .map_err(|cause| Fault::in_file(self.arena.name, cause, "redraw the arena"))?;
                play(&mut game, Bot::Roadside, None);
                Ok(game)
            };
            Ok((kind, highest_won(0.05, 1000.0, game_at)?))
        };
        armoury(catalog).map(score).collect()
    }

    /// The arena with its walls and guns standing. Kills pay nothing there.
    fn build(&self, catalog: &Catalog) -> Result<Game, Fault> {
        let Self { arena: Arena { name, map }, enemy, count, gap } = *self;
        let text = format!(
            "gold = 1000000\nlives = 1\nmap = '''{}'''\n\
             [[wave]]\n[[wave.group]]\nenemy = '{enemy}'\ncount = {count}\ngap = {gap}",
            map.replace('G', ".")
        );
        let mut catalog = catalog.clone();
        catalog.enemies.iter_mut().for_each(|enemy| enemy.bounty = Gold::ZERO);
        let level = Level::parse(Source::new(name, text), &catalog)?;
        let grass: Vec<Cell> = level.map.cells_of(Terrain::Grass).collect();
        let letters = level.map.size().cells().zip(map.split_whitespace().flat_map(str::chars));
        let guns: Vec<Cell> = letters.filter(|&(_, letter)| letter == 'G').map(|it| it.0).collect();

        let mut game = Game::new(Setup::new(level, Arc::new(catalog)))?;
        for (tower, cells) in [("wall", grass), ("gun", guns.clone())] {
            drop(game.apply(&Command::BuildLine { tower: tower.to_owned(), cells }));
        }
        for at in guns {
            while game.apply(&Command::Upgrade { at, branch: None }).is_ok() {}
        }
        Ok(game)
    }
}
