//! Dresses the stage's towers: walls that join up, and turrets that track and recoil.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::models::{Figure, ModelMaker};
use super::{WeaponLook, ease_out, facing};
use crate::client::art;
use crate::client::shell::{Frame, Settings};
use crate::client::stage::{Clock, Stage, StagedTower};
use crate::level::{TowerModel, TowerSpec};
use crate::nav::Cell;
use crate::sim::{Announcement, EnemyId, axis, centre};

const DROP_SECONDS: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    let any_change =
        any_match_filter::<Changed<StagedTower>>.or_eager(any_component_removed::<StagedTower>);
    let systems =
        ((dress, join_walls, join_corners).chain().run_if(any_change), drop_in, aim).chain();
    app.add_systems(Update, systems.in_set(Frame::Show));
}

/// It was built some seconds ago, and is falling into place.
#[derive(Component)]
struct Dropping {
    seconds: f32,
    onto: Transform,
}

#[derive(Component)]
struct Turret {
    cell: Cell,
    origin: Vec2,
    pivot: f32,
    /// `None` for one that has nothing to aim and turns slowly instead.
    look: Option<WeaponLook>,
    target: Option<EnemyId>,
    heading: Vec2,
    recoil: f32,
}

/// A tower that joins up with its neighbours, and which of its sides do.
#[derive(Component)]
struct Wall([bool; 4]);

fn dress(
    towers: Query<(Entity, &StagedTower), Changed<StagedTower>>,
    (stage, settings): (If<Res<Stage>>, Res<Settings>),
    mut maker: ModelMaker,
    mut commands: Commands,
) {
    let game = stage.game();
    for (entity, &StagedTower { at: cell, kind, grade, is_fresh }) in &towers {
        let (spec, mut tower) = (&game.setup().catalog[kind], commands.entity(entity));
        let Some(stats) = game.stats_at(cell) else { continue };
        let onto = standing(spec, game.layout().on_terrace(stats.origin));
        tower.despawn_children().remove::<Wall>().insert(onto);
        tower.insert_if(Dropping { seconds: 0.0, onto }, || is_fresh && !settings.reduced_motion);
        if spec.model == TowerModel::Wall {
            tower.insert((Wall([false; 4]), maker.figure(Figure::Wall([false; 4]))));
            continue;
        }
        let (pivot, heading) = (art::tower(spec.model, grade).head_height, Vec2::new(-1.0, 0.6));
        let look = (stats.aims() && stats.chain.is_none()).then(|| WeaponLook::of(&stats));
        tower.insert(maker.figure(Figure::Plinth(spec.model, grade))).with_child((
            maker.figure(Figure::Head(spec.model, grade)),
            Transform::from_xyz(0.0, pivot, 0.0).with_rotation(facing(heading)),
            Turret { cell, origin: stats.origin, pivot, look, target: None, heading, recoil: 0.0 },
        ));
    }
}

/// A tower's model with its middle at a place, as large as its footprint.
pub fn standing(spec: &TowerSpec, middle: Vec3) -> Transform {
    let scale = spec.side as f32 / art::side(spec.model);
    Transform::from_translation(middle).with_scale(Vec3::new(scale, 1.0, scale))
}

fn join_walls(
    mut walls: Query<(&StagedTower, &mut Wall, &mut Mesh3d)>,
    stage: If<Res<Stage>>,
    mut maker: ModelMaker,
) {
    for (tower, mut wall, mut mesh) in &mut walls {
        let joins = tower.at.sides().map(|side| {
            stage.game().tower_at(side).is_some()
                && stage.game().setup().level.relief.is_level(&[tower.at, side])
        });
        if wall.0 != joins {
            (wall.0, *mesh) = (joins, maker.mesh(Figure::Wall(joins)));
        }
    }
}

/// Walls up each corner where two towers touch with open ground on both sides.
fn join_corners(
    towers: Query<(Entity, &StagedTower)>,
    mut corners: Local<HashMap<[Entity; 2], Entity>>,
    stage: If<Res<Stage>>,
    mut maker: ModelMaker,
    mut commands: Commands,
) {
    let (catalog, layout) = (&stage.game().setup().catalog, stage.game().layout());
    let cells = |(entity, it): (Entity, &StagedTower)| {
        catalog[it.kind].cells(it.at).map(move |at| (at, entity))
    };
    let standing: HashMap<Cell, Entity> = towers.iter().flat_map(cells).collect();
    let mut gone = std::mem::take(&mut *corners);
    for (&a, &first) in &standing {
        for b in [-1, 1].map(|dx| a.offset(dx, 1)) {
            let [c, d] = [Cell::new(a.x, b.y), Cell::new(b.x, a.y)];
            let is_open = !standing.contains_key(&c)
                && !standing.contains_key(&d)
                && layout.0.is_level(&[a, b, c, d]);
            let Some(&second) = standing.get(&b).filter(|_| is_open) else { continue };
            let corner = gone.remove(&[first, second]).unwrap_or_else(|| {
                let [a, b] = [a, b].map(centre);
                let at = Transform::from_translation(layout.on_terrace(a.midpoint(b)));
                commands
                    .spawn((
                        maker.figure(Figure::CornerWall),
                        at.with_rotation(facing((b - a).perp())),
                    ))
                    .id()
            });
            corners.insert([first, second], corner);
        }
    }
    gone.into_values().for_each(|corner| commands.entity(corner).despawn());
}

fn drop_in(
    mut commands: Commands,
    mut towers: Query<(Entity, &mut Transform, &mut Dropping)>,
    time: Res<Time<Real>>,
) {
    for (entity, mut at, mut dropping) in &mut towers {
        dropping.seconds += time.delta_secs();
        let left = 1.0 - ease_out(dropping.seconds / DROP_SECONDS);
        at.translation.y = dropping.onto.translation.y + 0.9 * left;
        at.scale =
            dropping.onto.scale * Vec3::new(1.0 - 0.3 * left, 1.0 + 0.4 * left, 1.0 - 0.3 * left);
        if dropping.seconds >= DROP_SECONDS {
            commands.entity(entity).remove::<Dropping>();
        }
    }
}

fn aim(
    mut news: MessageReader<Announcement>,
    mut turrets: Query<(&mut Turret, &mut Transform)>,
    stage: If<Res<Stage>>,
    clock: Res<Clock>,
    settings: Res<Settings>,
) {
    let shots = news.read().filter_map(|news| match news {
        Announcement::Fired { from, target, struck, .. } => Some((*from, (*target, struck[0].0))),
        _ => None,
    });
    let (game, shots) = (stage.game(), shots.collect::<HashMap<_, _>>());
    for (mut turret, mut at) in &mut turrets {
        if let Some(&(target, point)) = shots.get(&turret.cell) {
            (turret.target, turret.recoil) = (Some(target), 1.0);
            turret.point_at(point);
            if turret.look.is_some() {
                at.rotation = facing(turret.heading);
            }
        }
        let in_reach = |point: &Vec2| {
            game.stats_at(turret.cell).is_some_and(|it| it.covers(*point, game.layout().0))
        };
        let target = turret.target.and_then(|id| game.enemy(id)).map(|view| view.stride.point());
        match target.filter(in_reach) {
            Some(point) => turret.point_at(point),
            None => turret.target = None,
        }
        let kick = if settings.reduced_motion { 0.0 } else { turret.recoil };
        if turret.look.is_some() {
            at.rotation.smooth_nudge(&facing(turret.heading), 14.0, clock.passed);
            at.translation = Vec3::Y * turret.pivot + at.back() * 0.13 * kick;
        } else if !settings.reduced_motion {
            at.rotate_y(0.8 * clock.passed);
            at.scale = Vec3::splat(1.0 + 0.25 * kick);
        }
        turret.recoil = (turret.recoil - 6.0 * clock.passed).max(0.0);
    }
}

impl Turret {
    fn point_at(&mut self, point: Vec2) {
        let heading = point - self.origin;
        self.heading = if self.look == Some(WeaponLook::Beam) { axis(heading) } else { heading };
    }
}
