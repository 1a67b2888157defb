//! Moves every enemy along its route.

use bevy::prelude::*;

use super::{Enemy, Gait, Pace, Position, Shortcut, Spawner, Stride, is_juggled};
use crate::level::{Lives, Ticks, Tunnel};
use crate::nav::{Cell, Course, Leg, Maze, Move, Size, Vaults};
use crate::sim::board::Board;
use crate::sim::schedule::{Phase, Tick};
use crate::sim::towers::{Sales, Towers};
use crate::sim::{Announcement, Leak, Ledger, Mode, Rubble, Way, centre};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, march.in_set(Phase::March));
}

/// Where a flyer goes from a cell: the checkpoints still ahead, then the nearest base cell.
pub fn air_lane(course: &Course, leg: Leg, from: Cell) -> impl Iterator<Item = Cell> {
    let ahead = course.checkpoints.get(usize::from(leg.0)..).unwrap_or_default();
    let last = ahead.last().copied().unwrap_or(from);
    let squared = move |cell: &Cell| (cell.x - last.x).pow(2) + (cell.y - last.y).pow(2);
    let landing = std::iter::once_with(move || course.base.iter().copied().min_by_key(squared));
    ahead.iter().copied().chain(landing.flatten())
}

/// The leg that an enemy is on once it stands on `cell`, or `None` if it has arrived.
pub fn leg_at(maze: &Maze, leg: Leg, cell: Cell) -> Option<Leg> {
    match maze.is_target(leg, cell) {
        false => Some(leg),
        true => (leg < maze.last_leg()).then(|| Leg(leg.0 + 1)),
    }
}

/// A ground enemy's stride out of `cell`, if its leg goes on. `vaults` is for one that may still hop.
pub fn stride_on_foot(
    maze: &Maze,
    vaults: Option<&Vaults>,
    leg: Leg,
    cell: Cell,
) -> Option<Stride> {
    let next = match vaults {
        Some(vaults) => vaults.next_move(maze, leg, cell)?,
        None => Move::Walk(maze.next_step(leg, cell)?),
    };
    let stride = match next {
        Move::Walk(next) => Stride::new(Gait::Walk, leg, cell, next),
        Move::Hop(hop) => Stride::new(Gait::Hop, leg, cell, hop.to),
    };
    Some(Stride { onward: maze.remaining(leg, stride.next), ..stride })
}

/// Where a tunnel from a spawn comes up: the cell in its reach, on the same terrace, with the least
/// way left. It never ends where its first leg does.
pub fn tunnel_exit(maze: &Maze, spawn: Cell, tunnel: Tunnel) -> Option<Cell> {
    let reach = i32::from(tunnel.reach);
    let square = Size::new(2 * reach + 1, 2 * reach + 1).cells();
    let near = (square.map(|cell| spawn.offset(cell.x - reach, cell.y - reach)))
        .filter(|&cell| centre(cell).distance(centre(spawn)) <= reach as f32)
        .filter(|&cell| {
            maze.grid().relief().is_level(&[spawn, cell]) && !maze.is_target(Leg(0), cell)
        });
    let (_, exit) = near.filter_map(|cell| Some((maze.remaining(Leg(0), cell)?, cell))).min()?;
    (exit != spawn).then_some(exit)
}

/// The ways to the base, on foot, with a hop and by air.
pub struct Ways<'a> {
    pub board: &'a Board,
    pub towers: &'a Towers,
}

impl Ways<'_> {
    /// The stride out of `cell`, or `None` at the end of the route.
    pub fn stride(
        &self,
        flies: bool,
        shortcut: Option<Shortcut>,
        leg: Leg,
        cell: Cell,
    ) -> Option<Stride> {
        let maze = self.board.maze();
        let leg = leg_at(maze, leg, cell)?;
        if flies {
            let next = air_lane(maze.course(), leg, cell).next()?;
            return Some(Stride::new(Gait::Fly, leg, cell, next));
        }
        let stride =
            stride_on_foot(maze, shortcut.map(|_| self.board.vaults(self.towers)), leg, cell)?;
        match shortcut {
            // A tower that it has had no time to smash is one to walk round.
            Some(Shortcut::Smash(_)) if stride.gait == Gait::Hop => {
                stride_on_foot(maze, None, leg, cell)
            }
            _ => Some(stride),
        }
    }

    /// How far an enemy still has to go, in cells.
    pub fn remaining(&self, stride: &Stride, has_shortcut: bool) -> f64 {
        let (maze, Stride { leg, next, .. }) = (self.board.maze(), *stride);
        let onward = match stride.gait {
            Gait::Fly if leg == maze.last_leg() => 0.0,
            Gait::Fly => {
                (air_lane(maze.course(), Leg(leg.0 + 1), next).map(centre))
                    .fold((centre(next), 0.0), |(at, sum), to| {
                        (to, sum + f64::from(at.distance(to)))
                    })
                    .1
            }
            _ if has_shortcut => {
                self.board.vaults(self.towers).remaining(leg, next).unwrap_or_default().cells()
            }
            _ => maze.remaining(leg, next).unwrap_or_default().cells(),
        };
        f64::from(stride.length() - stride.travelled) + onward
    }
}

fn march(
    mut enemies: Query<(
        Entity,
        &mut Enemy,
        &mut Stride,
        &mut Pace,
        &mut Position,
        Option<&Shortcut>,
    )>,
    mut spawner: Spawner,
    (sales, rubble): (Res<Sales>, Res<Rubble>),
    mut ledger: ResMut<Ledger>,
    mut news: MessageWriter<Announcement>,
) {
    let (catalog, mode) = (spawner.setup.catalog.clone(), spawner.setup.mode);
    for (entity, mut enemy, mut stride, mut pace, mut position, shortcut) in &mut enemies {
        let (spec, mut shortcut) = (&catalog[enemy.kind], shortcut.copied());
        spawner.weaker_chills.thaw(enemy.id, &mut pace, ledger.tick);
        stride.travelled += pace.speed(spec, &catalog.rules) / Ticks::PER_SECOND as f32;

        while stride.travelled >= stride.length() {
            let at = centre(stride.next);
            let Some(next) = spawner.ways().stride(spec.flies, shortcut, stride.leg, stride.next)
            else {
                if mode != Mode::Sandbox {
                    ledger.lives = Lives(ledger.lives.0.saturating_sub(spec.harm.0));
                    let Enemy { wave, kind, spawn, way, .. } = *enemy;
                    ledger.leaks.add(Leak { wave, kind, spawn, way });
                }
                news.write(Announcement::Leaked { at, harm: spec.harm });
                spawner.dismiss(entity, &enemy, &stride);
                break;
            };
            if is_juggled((&enemy, &pace, &stride), &next, spawner.board.maze(), sales.last_witness)
            {
                pace.turns = pace.turns.saturating_add(1);
                news.write(Announcement::TurnedBack { at });
            }
            if next.gait == Gait::Hop {
                (shortcut, enemy.way) = (None, Way::Vault);
                spawner.commands.entity(entity).remove::<Shortcut>();
                news.write(Announcement::Vaulted { at });
            }
            if enemy.way == Way::Foot && rubble.covers(next.next) {
                enemy.way = Way::Breach;
            }
            pace.walked += stride.length();
            pace.run =
                if next.heading() == stride.heading() { pace.run.saturating_add(1) } else { 0 };
            spawner.board.holds.remove(&stride);
            spawner.board.holds.add(&next);
            *stride = Stride { travelled: stride.travelled - stride.length(), ..next };
        }
        *position = Position { now: stride.point(), before: position.now };
    }
}
