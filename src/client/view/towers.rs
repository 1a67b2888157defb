//! Keeps a model on each tower's cell: walls that join up, and turrets that track and recoil.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::models::{Build, Figure, Workshop};
use super::{WeaponLook, ease_out, facing};
use crate::client::Frame;
use crate::client::clock::Clock;
use crate::client::settings::Settings;
use crate::client::stage::{Restaged, Stage};
use crate::level::{Tier, TowerKind, TowerModel};
use crate::nav::Cell;
use crate::sim::{Announcement, EnemyId, Game, axis, centre};

const DROP_SECONDS: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TowerViews>()
        .add_systems(
            Update,
            (match_game, drop_in, aim).chain().run_if(resource_exists::<Stage>).in_set(Frame::Show),
        )
        .add_observer(clear);
}

#[derive(Resource, Default)]
pub struct TowerViews {
    revision: Option<u64>,
    views: HashMap<Cell, View>,
    /// The walls across corners, by the two cells that each joins.
    corners: HashMap<[Cell; 2], Entity>,
}

struct View {
    entity: Entity,
    head: Option<(Entity, Build)>,
    kind: TowerKind,
    tier: Tier,
    joins: [bool; 4],
}

impl TowerViews {
    /// Where a tower's shots leave it when it fires along a heading, measured from its node.
    pub fn muzzle(&self, cell: Cell, heading: Vec2) -> Vec3 {
        let build = self.views.get(&cell).and_then(|view| view.head).map(|(_, build)| build);
        build.map_or(Vec3::Y * 0.6, |build| Vec3::Y * build.pivot + facing(heading) * build.muzzle)
    }
}

/// The seconds since it was built, while it falls into place.
#[derive(Component)]
struct Dropping(f32);

#[derive(Component)]
struct Turret {
    cell: Cell,
    pivot: f32,
    /// `None` for one that has nothing to aim and turns slowly instead.
    look: Option<WeaponLook>,
    target: Option<EnemyId>,
    heading: Vec2,
    recoil: f32,
}

/// Another game has other towers, whatever its revision, and the editor has none.
fn clear(_: On<Restaged>, mut towers: ResMut<TowerViews>, mut commands: Commands) {
    towers.revision = None;
    towers.views.drain().for_each(|(_, view)| commands.entity(view.entity).despawn());
    towers.corners.drain().for_each(|(_, entity)| commands.entity(entity).despawn());
}

/// Walls up each corner where two towers touch with open ground on both sides.
fn join_corners(
    commands: &mut Commands,
    workshop: &mut Workshop,
    corners: &mut HashMap<[Cell; 2], Entity>,
    game: &Game,
) {
    let stands = |x, y| game.tower_at(Cell::new(x, y)).is_some();
    let touch = |&[a, b]: &[Cell; 2]| {
        stands(a.x, a.y) && stands(b.x, b.y) && !stands(a.x, b.y) && !stands(b.x, a.y)
    };
    for (_, gone) in corners.extract_if(|pair, _| !touch(pair)) {
        commands.entity(gone).despawn();
    }
    let pairs = game.towers().flat_map(|it| [-1, 1].map(|dx| [it.at, it.at.offset(dx, 1)]));
    for pair in pairs.filter(touch) {
        corners.entry(pair).or_insert_with(|| {
            let [a, b] = pair.map(centre);
            let at = Transform::from_translation(game.layout().world(a.midpoint(b)));
            let at = at.with_rotation(facing((b - a).perp()));
            commands.spawn((workshop.figure(Figure::CornerWall), at)).id()
        });
    }
}

fn match_game(
    mut commands: Commands,
    mut workshop: Workshop,
    towers: ResMut<TowerViews>,
    stage: Res<Stage>,
    settings: Res<Settings>,
) {
    let (game, TowerViews { revision, views, corners }) = (stage.game(), towers.into_inner());
    let before = revision.replace(game.revision());
    if before == *revision {
        return;
    }
    join_corners(&mut commands, &mut workshop, corners, game);
    views.retain(|&cell, view| {
        let same =
            game.tower_at(cell).is_some_and(|it| (it.kind, it.tier) == (view.kind, view.tier));
        if !same {
            commands.entity(view.entity).despawn();
        }
        same
    });
    let catalog = &game.setup().catalog;
    for tower in game.towers() {
        let (kind, tier, spec) = (tower.kind, tower.tier, &catalog[tower.kind]);
        let is_wall = spec.model == TowerModel::Wall;
        let joins = tower.at.sides().map(|side| is_wall && game.tower_at(side).is_some());
        if let Some(view) = views.get_mut(&tower.at) {
            if std::mem::replace(&mut view.joins, joins) != joins {
                commands.entity(view.entity).insert(workshop.mesh(Figure::Wall(joins)));
            }
            continue;
        }
        let figure = if is_wall { Figure::Wall(joins) } else { Figure::Plinth(spec.model, tier) };
        let at = Transform::from_translation(game.layout().node(tower.at));
        let entity = (commands.spawn((workshop.figure(figure), at)))
            .insert_if(Dropping(0.0), || before.is_some() && !settings.reduced_motion)
            .id();
        let head = (!is_wall).then(|| {
            let build = workshop.build(spec.model, tier);
            let aims = tower.spec(catalog).aims();
            let turret = Turret {
                cell: tower.at,
                pivot: build.pivot,
                look: aims.then(|| WeaponLook::of(spec)),
                target: None,
                heading: Vec2::new(-1.0, 0.6),
                recoil: 0.0,
            };
            let at =
                Transform::from_xyz(0.0, build.pivot, 0.0).with_rotation(facing(turret.heading));
            let figure = workshop.figure(Figure::Head(spec.model, tier));
            (commands.spawn((figure, at, turret, ChildOf(entity))).id(), build)
        });
        views.insert(tower.at, View { entity, head, kind, tier, joins });
    }
}

fn drop_in(
    mut commands: Commands,
    mut towers: Query<(Entity, &mut Transform, &mut Dropping)>,
    time: Res<Time<Real>>,
) {
    for (entity, mut at, mut dropping) in &mut towers {
        dropping.0 += time.delta_secs();
        let left = 1.0 - ease_out(dropping.0 / DROP_SECONDS);
        at.translation.y = 0.9 * left;
        at.scale = Vec3::new(1.0 - 0.3 * left, 1.0 + 0.4 * left, 1.0 - 0.3 * left);
        if dropping.0 >= DROP_SECONDS {
            commands.entity(entity).remove::<Dropping>();
        }
    }
}

fn aim(
    mut news: MessageReader<Announcement>,
    mut turrets: Query<(&mut Turret, &mut Transform)>,
    towers: Res<TowerViews>,
    stage: Res<Stage>,
    clock: Res<Clock>,
    settings: Res<Settings>,
) {
    for news in news.read() {
        if let Announcement::Fired { from, target, struck, .. } = news
            && let Some((head, _)) = towers.views.get(from).and_then(|view| view.head)
            && let Ok((mut turret, mut at)) = turrets.get_mut(head)
        {
            (turret.target, turret.recoil) = (Some(*target), 1.0);
            turret.point_at(struck[0].0);
            if turret.look.is_some() {
                at.rotation = facing(turret.heading);
            }
        }
    }
    let game = stage.game();
    for (mut turret, mut at) in &mut turrets {
        let in_reach = |point: &Vec2| {
            game.stats_at(turret.cell).is_some_and(|it| it.covers(point - centre(turret.cell)))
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
        let heading = point - centre(self.cell);
        self.heading = if self.look == Some(WeaponLook::Beam) { axis(heading) } else { heading };
    }
}
