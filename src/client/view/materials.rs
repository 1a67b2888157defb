//! The game's two materials.

use bevy::asset::embedded_asset;
use bevy::mesh::{MeshTag, MeshVertexBufferLayoutRef};
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "diorama.wgsl");
    embedded_asset!(app, "ink.wgsl");
    app.add_plugins((MaterialPlugin::<Diorama>::default(), MaterialPlugin::<Ink>::default()));
}

/// Vertex colours under a warm sun and a cool sky. It is far cheaper than physical shading, which
/// flat colours have no use for.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Diorama {
    /// Only `x` is used; WebGL2 wants uniforms of sixteen bytes.
    #[uniform(0)]
    opacity: Vec4,
}

impl Diorama {
    pub fn with_opacity(opacity: f32) -> Self {
        Self { opacity: Vec4::splat(opacity) }
    }
}

impl Material for Diorama {
    fn fragment_shader() -> ShaderRef {
        "embedded://switchback/client/view/diorama.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.opacity.x < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque }
    }

    /// Over the ink on the ground and under the ink in the air.
    fn depth_bias(&self) -> f32 {
        3.5 * Ink::LAYER_GAP
    }
}

/// Washes one instance of a [`Diorama`] mesh in a colour without taking it out of its batch.
pub fn tint(color: Color, amount: f32) -> MeshTag {
    MeshTag(color.to_linear().with_alpha(amount).as_u32())
}

/// Unlit patterns and lettering, as the [`Canvas`](super::Canvas) lays them out.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Ink {
    /// `x` is how fast chevrons and dashes flow.
    #[uniform(0)]
    pub flow: Vec4,
    #[texture(1)]
    #[sampler(2)]
    pub glyphs: Handle<Image>,
    /// Higher layers are drawn over lower ones.
    pub layer: u8,
}

impl Ink {
    /// More than any two things on a board differ in depth.
    const LAYER_GAP: f32 = 10_000.0;
}

impl Material for Ink {
    fn fragment_shader() -> ShaderRef {
        "embedded://switchback/client/view/ink.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn depth_bias(&self) -> f32 {
        f32::from(self.layer) * Self::LAYER_GAP
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}
