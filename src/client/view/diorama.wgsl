// A vertex colour's fourth number is glow: 0 is lit by the sun and sky, 1 is its own light.
// A mesh's tag is a colour to wash it in, with the amount as alpha.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_functions::get_tag,
    mesh_view_bindings::{lights, view},
    mesh_view_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT,
    shadows::fetch_directional_shadow,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> opacity: vec4<f32>;

const SUN = vec3(0.88, 0.78, 0.60);
const SKY = vec3(0.36, 0.41, 0.52);

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let tag = get_tag(in.instance_index);
    let wash = vec4<f32>((vec4(tag) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
    let paint = mix(in.color.rgb, wash.rgb, wash.a);

    let normal = normalize(in.world_normal);
    var sunlight = max(dot(normal, lights.directional_lights[0].direction_to_light), 0.0);
    let casts = (lights.directional_lights[0].flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u;
    if casts && sunlight > 0.0 && in.color.a < 1.0 {
        let depth = (view.view_from_world * in.world_position).z;
        sunlight *= fetch_directional_shadow(0u, in.world_position, normal, depth, in.position.xy);
    }
    let light = SUN * sunlight + SKY * (0.85 + 0.15 * normal.y);
    return vec4(paint * mix(light, vec3(1.0), in.color.a), opacity.x);
}
