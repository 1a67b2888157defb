//! An index of enemies by place, so that a tower looks only at those near it.

use bevy::prelude::*;

use super::{Enemy, EnemyId, Gait, Health, Position, Shortcut, Stride, Ways};
use crate::sim::board::Board;
use crate::sim::schedule::{Phase, Tick};
use crate::sim::towers::Towers;

/// The side of a patch, in cells: about a tower's range.
const PATCH: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Crowd>().add_systems(Tick, index_crowd.in_set(Phase::Sight));
}

/// What a tower can tell of an enemy.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub entity: Entity,
    pub id: EnemyId,
    pub at: Vec2,
    pub remaining: f32,
    pub health: f32,
    pub flying: bool,
}

/// This tick's enemies above ground, sorted by the square patch of the board that they are in.
#[derive(Resource, Default)]
pub struct Crowd {
    patches: IVec2,
    /// Where each patch begins in `sorted`, and after the last, its end.
    starts: Vec<u32>,
    sorted: Vec<Sighting>,
}

impl Crowd {
    fn patch(&self, point: Vec2) -> IVec2 {
        (point / PATCH).as_ivec2().clamp(IVec2::ZERO, self.patches - 1)
    }

    fn index(&self, patch: IVec2) -> usize {
        (patch.y * self.patches.x + patch.x) as usize
    }

    /// A counting sort, which is linear in the crowd.
    fn fill(&mut self, enemies: &[Sighting]) {
        self.starts.clear();
        self.starts.resize(self.patches.element_product() as usize + 1, 0);
        for enemy in enemies {
            let patch = self.index(self.patch(enemy.at));
            self.starts[patch] += 1;
        }
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        enemies.clone_into(&mut self.sorted);
        for enemy in enemies {
            let patch = self.index(self.patch(enemy.at));
            self.starts[patch] -= 1;
            self.sorted[self.starts[patch] as usize] = *enemy;
        }
    }

    /// An index of those that `belongs` picks.
    pub fn only(&self, belongs: impl Fn(&Sighting) -> bool) -> Crowd {
        let mut part = Crowd { patches: self.patches, ..default() };
        part.fill(&self.iter().copied().filter(belongs).collect::<Vec<_>>());
        part
    }

    pub fn iter(&self) -> impl Iterator<Item = &Sighting> {
        self.sorted.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.sorted.is_empty()
    }

    /// The enemies within `radius` of a point, in no order that a rule may rely on.
    pub fn near(&self, point: Vec2, radius: f32) -> impl Iterator<Item = &Sighting> {
        let (min, max) = (self.patch(point - radius), self.patch(point + radius));
        (min.y..=max.y)
            .flat_map(move |y| {
                let first = self.starts[self.index(IVec2::new(min.x, y))];
                let end = self.starts[self.index(IVec2::new(max.x, y)) + 1];
                &self.sorted[first as usize..end as usize]
            })
            .filter(move |enemy| enemy.at.distance_squared(point) <= radius * radius)
    }
}

fn index_crowd(
    enemies: Query<(Entity, &Enemy, &Position, &Stride, &Health, Has<Shortcut>)>,
    board: Res<Board>,
    towers: Res<Towers>,
    mut crowd: ResMut<Crowd>,
    mut seen: Local<Vec<Sighting>>,
) {
    let ways = Ways { board: &board, towers: &towers };
    seen.clear();
    enemies.iter().for_each(|(entity, enemy, position, stride, health, has_shortcut)| {
        if stride.gait == Gait::Dig {
            return;
        }
        seen.push(Sighting {
            entity,
            id: enemy.id,
            at: position.now,
            remaining: ways.remaining(stride, has_shortcut) as f32,
            health: (health.now + health.shield) as f32,
            flying: stride.gait == Gait::Fly,
        });
    });
    let size = board.maze().grid().size();
    crowd.patches = IVec2::new(size.width, size.height) / PATCH as i32 + 1;
    crowd.fill(&seen);
}
