//! Keeps a named entity for each tower and enemy of the game, for the view to dress.

use std::f32::consts::PI;
use std::mem;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::{Restaged, Stage};
use crate::level::{Grade, TowerKind};
use crate::nav::Cell;
use crate::sim::{EnemyId, EnemyView, Gait, Stride, TowerId};

pub const FLYING_HEIGHT: f32 = 1.25;
const DIGGING_DEPTH: f32 = 0.8;
const HOP_HEIGHT: f32 = 1.3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Mirror>().add_observer(clear).add_observer(mirror_towers);
}

/// A command or a tick has changed the board or the purse, or the game is another.
#[derive(Event)]
pub struct Edited {
    /// Whether this is the first look at the game.
    pub is_opening: bool,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(opaque, Component, Debug)]
pub struct StagedTower {
    pub at: Cell,
    pub kind: TowerKind,
    pub grade: Grade,
    /// Whether it came to be as it is while the player looked on.
    pub is_fresh: bool,
}

#[derive(Component, Deref, Reflect)]
#[reflect(Component)]
pub struct StagedEnemy(EnemyView);

/// How far above the ground an enemy's feet are.
pub fn enemy_height(stride: &Stride) -> f32 {
    match stride.gait {
        Gait::Walk => 0.0,
        Gait::Hop => HOP_HEIGHT * (stride.progress() * PI).sin(),
        Gait::Fly => FLYING_HEIGHT,
        Gait::Dig => -DIGGING_DEPTH,
    }
}

#[derive(Resource, Default)]
pub struct Mirror {
    revision: Option<u64>,
    towers: HashMap<TowerId, Entity>,
    enemies: HashMap<EnemyId, Entity>,
}

fn clear(_: On<Restaged>, mut mirror: ResMut<Mirror>, mut commands: Commands) {
    let Mirror { towers, enemies, .. } = mem::take(&mut *mirror);
    towers.into_values().chain(enemies.into_values()).for_each(|it| commands.entity(it).despawn());
}

/// The one place where the client looks at the game's revision.
pub fn report_edits(stage: If<Res<Stage>>, mut mirror: ResMut<Mirror>, mut commands: Commands) {
    let before = mirror.revision.replace(stage.game().revision());
    if before != mirror.revision {
        commands.trigger(Edited { is_opening: before.is_none() });
    }
}

fn mirror_towers(
    edited: On<Edited>,
    stage: Res<Stage>,
    mut mirror: ResMut<Mirror>,
    staged: Query<&StagedTower>,
    mut commands: Commands,
) {
    let (game, mut gone) = (stage.game(), mem::take(&mut mirror.towers));
    for tower in game.towers() {
        let (at, kind, grade) = (tower.at, tower.kind, tower.grade());
        let entity = gone.remove(&tower.id).unwrap_or_else(|| commands.spawn_empty().id());
        if !staged.get(entity).is_ok_and(|it| (it.at, it.kind, it.grade) == (at, kind, grade)) {
            let name = Name::new(format!("{} {}", game.setup().catalog[kind].title, tower.id.0));
            commands
                .entity(entity)
                .insert((name, StagedTower { at, kind, grade, is_fresh: !edited.is_opening }));
        }
        mirror.towers.insert(tower.id, entity);
    }
    gone.into_values().for_each(|entity| commands.entity(entity).despawn());
}

pub(super) fn mirror_enemies(
    stage: Res<Stage>,
    mut mirror: ResMut<Mirror>,
    mut staged: Query<&mut StagedEnemy>,
    mut commands: Commands,
) {
    let (game, mut gone) = (stage.game(), mem::take(&mut mirror.enemies));
    mirror.enemies.reserve(gone.len());
    for view in game.enemies() {
        let (id, title) = (view.enemy.id, &game.setup().catalog[view.enemy.kind].title);
        let spawn =
            || commands.spawn((Name::new(format!("{title} {}", id.0)), StagedEnemy(view))).id();
        let entity = gone.remove(&id).unwrap_or_else(spawn);
        staged.get_mut(entity).into_iter().for_each(|mut staged| staged.0 = view);
        mirror.enemies.insert(id, entity);
    }
    gone.into_values().for_each(|entity| commands.entity(entity).despawn());
}
