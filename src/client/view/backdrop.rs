//! The sky behind the board, which hangs before the camera.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::models::ModelMaker;
use crate::client::art;
use crate::client::camera::{FIELD_OF_VIEW, Rig};
use crate::client::shell::Frame;
use crate::client::stage::ShownLevel;
use crate::level::Look;

pub(super) fn plugin(app: &mut App) {
    let systems = (paint.run_if(resource_exists_and_changed::<ShownLevel>), hang).chain();
    app.add_systems(Update, systems.in_set(Frame::Show));
}

#[derive(Component)]
#[require(Name::new("Backdrop"), NotShadowCaster, NoFrustumCulling)]
struct Backdrop(Look);

fn paint(
    mut commands: Commands,
    mut maker: ModelMaker,
    shown: Res<ShownLevel>,
    camera: Single<Entity, With<Camera>>,
    present: Option<Single<(Entity, &Backdrop)>>,
) {
    let look = shown.look;
    match present.as_deref() {
        Some((_, backdrop)) if backdrop.0 == look => return,
        Some(&(entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    const BANDS: usize = 8;
    let [top, bottom] = art::sky(look);
    let mut model = art::Model::default();
    for (x, row) in
        (0..BANDS).flat_map(|n| [(-1, n), (-1, n + 1), (1, n), (1, n), (-1, n + 1), (1, n + 1)])
    {
        let down = row as f32 / BANDS as f32;
        let [red, green, blue] = top.mix(bottom, down).to_linear();
        model.positions.push([x as f32 * 20.0, 1.0 - 2.0 * down, 0.0]);
        model.normals.push([0.0, 0.0, 1.0]);
        model.colors.push([red, green, blue, 1.0]);
    }
    commands.spawn((Backdrop(look), maker.unique(model), ChildOf(*camera)));
}

fn hang(rig: Res<Rig>, mut backdrop: Single<&mut Transform, With<Backdrop>>) {
    let size = Vec3::splat(1.01 * rig.far() * (FIELD_OF_VIEW / 2.0).tan());
    backdrop.set_if_neq(Transform::from_xyz(0.0, 0.0, -rig.far()).with_scale(size));
}
