//! The sun, and the quality of its shadows and of edges.

use bevy::light::{CascadeShadowConfig, CascadeShadowConfigBuilder};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

use crate::client::camera::Rig;
use crate::client::shell::{Frame, Quality, Settings};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((
        Name::new("Sun"),
        DirectionalLight { shadow_normal_bias: 1.2, ..default() },
        Transform::from_xyz(-0.55, 0.75, 0.38).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let systems = (
        set_quality.run_if(resource_changed::<Settings>),
        fit_shadows.run_if(resource_changed::<Rig>),
    );
    app.add_systems(Update, systems.in_set(Frame::Show));
}

fn set_quality(
    settings: Res<Settings>,
    adapter: If<Res<RenderAdapterInfo>>,
    mut msaa: Single<&mut Msaa, With<Camera>>,
    mut sun: Single<&mut DirectionalLight>,
) {
    // A browser tells only the name.
    let software =
        adapter.device_type == wgpu_types::DeviceType::Cpu || adapter.name.contains("SwiftShader");
    let high =
        settings.quality == Quality::High || (settings.quality == Quality::Auto && !software);
    msaa.set_if_neq(if high { Msaa::Sample4 } else { Msaa::Off });
    sun.shadow_maps_enabled = high;
}

/// One shadow map, spent only on the depths at which there is board to see.
fn fit_shadows(rig: Res<Rig>, mut shadows: Single<&mut CascadeShadowConfig>) {
    let (eye, distance, radius) = (rig.eye(), rig.distance(), rig.board_radius());
    let middle = eye.forward().dot(-eye.translation);
    let minimum_distance = (middle - radius).max(distance * 0.55);
    let maximum_distance = (middle + radius).min(distance * 2.0).max(minimum_distance + 1.0);
    let fitted = CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance,
        maximum_distance,
        ..default()
    };
    **shadows = fitted.build();
}
