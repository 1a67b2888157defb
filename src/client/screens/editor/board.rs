//! What the editor draws on the board: the sampled grid, the cursor, and problems where they are.

use super::*;
use crate::client::view::{Canvas, Pattern, Raised, hue};
use crate::sim::{Layout, Pose};

/// Marks under more cells than this would be too small to see.
const MOST_MARKS: usize = 20_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(is_editing).in_set(Frame::Show));
}

fn draw(editor: Res<Editor>, cursor: Res<Cursor>, mut canvas: ResMut<Canvas>) {
    let (level, layout) = (&editor.level, Layout::of(&editor.level));
    if let Some(cell) = cursor.cell().filter(|&cell| layout.size().contains(cell)) {
        canvas.ground.stamp(layout.node(cell), 0.55, Pattern::Frame, Color::WHITE);
    }
    if let Some(obstacle) = editor.selected.and_then(|index| level.obstacles.get(index)) {
        let pose = Pose::of(obstacle, layout);
        canvas.ground.ring(
            layout.on_terrace(obstacle.at.into()),
            pose.half_extent().xz().length() + 0.1,
            0.08,
            Color::WHITE,
        );
    }
    for &cell in &editor.wet {
        canvas.ground.stamp(layout.node(cell), 0.5, Pattern::Tile, Color::WHITE.with_alpha(0.6));
    }
    let Some(review) = &editor.review else { return };
    if let Some(grid) = review.grid.as_ref().filter(|_| !level.obstacles.is_empty()) {
        let covered =
            level.map.iter().filter(|&(cell, terrain)| !terrain.is_solid() && !grid.is_free(cell));
        for (cell, _) in covered.take(MOST_MARKS) {
            canvas.ground.stamp(
                layout.node(cell),
                0.5,
                Pattern::Hatch,
                Color::BLACK.with_alpha(0.55),
            );
        }
    }
    for (problems, sign, color) in
        [(&review.faults, "✕", hue::REFUSED), (&review.warnings, "!", hue::GOLD)]
    {
        for at in problems.iter().filter_map(|problem| problem.cell).map(|cell| layout.node(cell)) {
            canvas.ground.ring(at, 0.6, 0.12, color);
            canvas.air.write(at.raised(1.6), sign, 1.0, color);
        }
    }
}
