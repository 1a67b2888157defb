//! What a tower covers.

use bevy::prelude::*;

use super::{Canvas, Pattern, hue, over_board};
use crate::sim::{Layout, Stats, centre};

pub fn draw_reach(canvas: &mut Canvas, layout: Layout, stats: &Stats) {
    let at = layout.on_terrace(stats.origin);
    let (fill, edge) = (Color::WHITE.with_alpha(0.13), Color::WHITE.with_alpha(0.85));
    if let Some(boost) = stats.boost {
        let reach = Vec3::splat(boost.reach as f32 + (stats.side - 1) as f32 / 2.0);
        for cell in layout.cells_under(at - reach, at + reach) {
            canvas.ground.stamp(layout.node(cell), 0.5, Pattern::Tile, hue::GOLD.with_alpha(0.3));
        }
    }
    let Some(weapon) = stats.weapon else { return };
    if !layout.0.is_flat() {
        // Its range depends on the ground that a target stands on, so no one circle shows it.
        for cell in stats.cells_covered(layout.0) {
            let is_from_height = centre(cell).distance(stats.origin) > weapon.range;
            let color =
                if is_from_height { hue::GOLD.with_alpha(0.45) } else { fill.with_alpha(0.35) };
            let at = layout.world(centre(cell));
            canvas.ground.stamp(at, 0.5, Pattern::Tile, color);
            canvas.ground.stamp(at, 0.5, Pattern::Frame, Color::BLACK.with_alpha(0.3));
        }
    } else if let Some(beam) = stats.beam {
        for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            let ends = [at + way * 0.5, over_board(at + way * weapon.range, layout)];
            canvas.ground.strip(&ends, beam.width, Pattern::Solid, fill.with_alpha(0.28));
        }
    } else {
        canvas.ground.stamp(at, weapon.range, Pattern::Disc(0.0), fill);
        canvas.ground.ring(at, weapon.range, 0.06, edge);
        if weapon.min_range > 0.0 {
            canvas.ground.stamp(
                at,
                weapon.min_range,
                Pattern::Disc(0.0),
                Color::BLACK.with_alpha(0.25),
            );
            canvas.ground.ring(at, weapon.min_range, 0.04, edge);
        }
    }
}
