//! What a press and a drag on the board do in the editor.

use super::*;
use crate::level::{Obstacle, Role, Shape};
use crate::nav::Terrace;
use crate::sim::{Layout, Pose, centre};

/// Obstacles move in steps of this many cells.
const SNAP: f32 = 0.25;
const LAST_CHECKPOINT: u8 = 9;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_aim);
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    Paint(Terrain),
    /// Adds the next checkpoint, or moves the one that is pressed.
    Checkpoint,
    Place(Shape),
    /// Paints the terrace so many above the one that is pressed.
    Terrace(i8),
    /// Selects and moves obstacles.
    #[default]
    Move,
}

impl Tool {
    pub const ALL: [(Tool, &str); 14] = [
        (Tool::Paint(Terrain::Grass), "Grass"),
        (Tool::Paint(Terrain::Paving), "Paving"),
        (Tool::Paint(Terrain::Rock), "Rock"),
        (Tool::Paint(Terrain::Water), "Water"),
        (Tool::Paint(Terrain::Spawn), "Spawn"),
        (Tool::Paint(Terrain::Base), "Base"),
        (Tool::Checkpoint, "Checkpoint"),
        (Tool::Move, "Move"),
        (Tool::Place(Shape::Box { size: [3.0, 0.6], height: 0.8 }), "Box"),
        (Tool::Place(Shape::Ball { radius: 0.8 }), "Ball"),
        (Tool::Place(Shape::Cylinder { radius: 0.4, height: 1.4 }), "Pillar"),
        (Tool::Terrace(1), "Raise"),
        (Tool::Terrace(-1), "Lower"),
        (Tool::Paint(Terrain::Ramp), "Ramp"),
    ];
}

#[derive(Clone, Copy)]
pub enum Brush {
    Terrain(Terrain),
    Terrace(Terrace),
}

/// What a press has begun.
#[derive(Clone, Copy)]
pub enum Stroke {
    Painting {
        brush: Brush,
        last: Option<Cell>,
    },
    /// Carrying an obstacle, held this far from its centre.
    Carrying {
        index: usize,
        obstacle_at: Vec2,
        held_at: Vec2,
    },
}

fn follow_aim(aim: On<Aim>, mut editor: If<ResMut<Editor>>, screen: Res<State<Screen>>) {
    if **screen != Screen::Editor {
        return;
    }
    if let (Gesture::Press, Some(cell), Some(point)) = (aim.gesture, aim.cell, aim.point) {
        editor.stroke = begin_stroke(&mut editor, cell, point);
    }
    match (editor.stroke, aim.cell, aim.point) {
        (Some(Stroke::Painting { brush, last }), cell, _) if cell != last => {
            if matches!(brush, Brush::Terrain(Terrain::Checkpoint(_))) && cell.is_some() {
                // It is carried over the cells between, not painted on them.
                editor.alter(Draft::abandon_step);
                cell.into_iter().for_each(|cell| editor.paint(cell, brush));
            } else if let Some(cell) = cell {
                between(last.unwrap_or(cell), cell).for_each(|on| editor.paint(on, brush));
            }
            editor.stroke = Some(Stroke::Painting { brush, last: cell });
        }
        (Some(Stroke::Carrying { index, obstacle_at, held_at }), Some(_), Some(point)) => {
            let at = (obstacle_at + ((point - held_at) / SNAP).round() * SNAP).to_array();
            if let Some(obstacle) =
                editor.level.obstacles.get(index).filter(|it| it.at != at).cloned()
            {
                editor.alter(|draft| draft.set_obstacle(index, &Obstacle { at, ..obstacle }));
            }
        }
        _ => {}
    }
    match aim.gesture {
        Gesture::Release if editor.stroke.take().is_some() => editor.draft.end_step(),
        Gesture::Abandon if editor.stroke.take().is_some() => editor.alter(Draft::abandon_step),
        _ => {}
    }
}

/// The cells from one to another, which a quick hand skips between two events.
fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = (centre(to) - centre(from)).abs().max_element().max(1.0);
    (1..=steps as i32).map(move |step| {
        let on = centre(from).lerp(centre(to), step as f32 / steps).round();
        Cell::new(on.x as i32, on.y as i32)
    })
}

fn begin_stroke(editor: &mut Editor, cell: Cell, point: Vec2) -> Option<Stroke> {
    editor.reread();
    let level = editor.level.clone();
    let brush = match (editor.tool, level.map.get(cell)?) {
        (Tool::Paint(terrain), _) | (Tool::Checkpoint, terrain @ Terrain::Checkpoint(_)) => {
            Brush::Terrain(terrain)
        }
        (Tool::Checkpoint, _) => (1..=LAST_CHECKPOINT)
            .map(Terrain::Checkpoint)
            .find(|&checkpoint| level.map.cells_of(checkpoint).next().is_none())
            .map(Brush::Terrain)?,
        (Tool::Terrace(by), _) => Brush::Terrace(
            Terrace(level.relief.terrace(cell).0.saturating_add_signed(by)).min(Terrace::HIGHEST),
        ),
        (Tool::Place(shape), _) => {
            let at = ((point / SNAP).round() * SNAP).to_array();
            let obstacle = Obstacle { shape, at, turn: 0.0, lift: 0.0, role: Role::Fixed };
            editor.alter(|draft| draft.add_obstacle(&obstacle));
            editor.reread();
            editor.tool = Tool::Move;
            return carry(editor, Some(level.obstacles.len()), point);
        }
        (Tool::Move, _) => {
            let layout = Layout::of(&level);
            let poses = || level.obstacles.iter().map(|obstacle| Pose::of(obstacle, layout));
            let under = poses().rposition(|pose| pose.is_over(layout.world(point)));
            let near = || poses().rposition(|pose| layout.point(pose.centre).distance(point) < 1.0);
            return carry(editor, under.or_else(near), point);
        }
    };
    editor.paint(cell, brush);
    Some(Stroke::Painting { brush, last: Some(cell) })
}

fn carry(editor: &mut Editor, index: Option<usize>, held_at: Vec2) -> Option<Stroke> {
    editor.selected = index;
    let obstacle_at = editor.level.obstacles.get(index?)?.at.into();
    editor.tab = panels::Tab::Obstacle;
    Some(Stroke::Carrying { index: index?, obstacle_at, held_at })
}
