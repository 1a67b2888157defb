// `uv_b` holds a pattern's number, as `Pattern` in canvas.rs gives it, and its one parameter.
// `uv` runs from -1 to 1 across a shape. Along a strip, its x is the distance in cells.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::globals}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> flow: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var glyphs: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var glyph_sampler: sampler;

// How much of a pixel lies inside a shape, given the distance past its edge.
fn inside(distance: f32, pixel: f32) -> f32 {
    return clamp(0.5 - distance / pixel, 0.0, 1.0);
}

// The distance past the edge of stripes that repeat every 1 and fill `share` of it.
fn stripes(along: f32, share: f32) -> f32 {
    return abs(fract(along) - 0.5) - share / 2.0;
}

fn rounded_square(uv: vec2<f32>) -> f32 {
    return length(max(abs(uv) - 0.72, vec2(0.0))) - 0.24;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let uv = in.uv;
    let amount = in.uv_b.y;
    let pixels = max(fwidth(uv), vec2(1e-5));
    let pixel = (pixels.x + pixels.y) / 2.0;
    let travelled = uv.x - globals.time * flow.x;
    var color = in.color.rgb;
    var cover = 1.0;

    switch i32(round(in.uv_b.x)) {
        case 1: { // Glyph: red is the letter, green the letter with its outline.
            let glyph = textureSampleLevel(glyphs, glyph_sampler, uv, amount);
            color = mix(vec3(0.01, 0.012, 0.02), color, glyph.r);
            cover = glyph.g;
        }
        case 2: { // Disc, with a soft edge of the given width.
            cover = clamp((1.0 - length(uv)) / (amount + pixel), 0.0, 1.0);
        }
        case 3: { // Ring
            cover = inside(abs(length(uv) - 1.0 + amount) - amount / 2.0, pixel);
        }
        case 4: { // Tile
            cover = inside(rounded_square(uv), pixel);
        }
        case 5: { // Frame
            cover = inside(abs(rounded_square(uv) + 0.06) - 0.07, pixel);
        }
        case 6: { // Hatch
            cover = inside(rounded_square(uv), pixel)
                * mix(0.22, 1.0, inside(stripes((uv.x + uv.y) * 1.25, 0.42), pixel * 2.0));
        }
        case 7: { // Chevrons on a band with dark edges.
            let chevron = inside(stripes((travelled + abs(uv.y) * 0.17) * 1.7, 0.36), pixels.x * 2.2);
            let core = inside(abs(uv.y) - 0.66, pixels.y);
            color = mix(color * 0.07, mix(color * 0.85, mix(color, vec3(1.0), 0.75), chevron), core);
            cover = inside(abs(uv.y) - 0.95, pixels.y) * mix(0.8, 1.0, core);
        }
        case 8: { // Dashes
            let dash = inside(stripes(travelled * 2.0, 0.62), pixels.x * 2.0);
            color = mix(color * 0.05, color, dash * inside(abs(uv.y) - 0.55, pixels.y));
            cover = inside(abs(uv.y) - 0.95, pixels.y) * mix(amount, 1.0, dash);
        }
        case 9: { // Glow: white at the heart of a strip, fading to its sides.
            let heart = 1.0 - abs(uv.y);
            color = mix(color, vec3(1.0), smoothstep(0.6, 1.0, heart));
            cover = smoothstep(0.0, 0.6, heart);
        }
        default: {}
    }
    return vec4(color, in.color.a * cover);
}
