//! What the player has picked, points at and has selected, and what a press on the board does.

use bevy::prelude::*;

use super::{Aim, Back, Gesture};
use crate::client::shell::{Device, Dialog, Frame, Open, Screen};
use crate::client::stage::{Restaged, Stage};
use crate::level::TowerKind;
use crate::nav::Cell;
use crate::sim::{Command, EnemyId, Game, WaitingBuild, centre};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hand>()
        .add_systems(Update, drop_lost_selection.in_set(Frame::Think))
        .add_observer(reset)
        .add_observer(follow_aim)
        .add_observer(put_down_or_leave);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Tower(Cell),
    Enemy(EnemyId),
    /// A boulder or a gate, by a cell that it covers.
    Fixture(Cell),
}

#[derive(Resource, Clone, Debug, Default, Reflect)]
#[reflect(opaque, Resource, Debug)]
pub struct Hand {
    /// The tower that a click builds.
    pub tool: Option<TowerKind>,
    pub hover: Option<Cell>,
    pub selected: Option<Selection>,
    drag: Option<BuildDrag>,
    /// The cell that a finger last came down on.
    tapped: Option<Cell>,
}

#[derive(Clone, Debug)]
struct BuildDrag {
    /// The cell that the press began on, and the point on the ground under that.
    first: Cell,
    from: Vec2,
    cells: Vec<Cell>,
    /// A first tap only shows what a second would do.
    only_looking: bool,
}

impl Hand {
    /// The cells that the tool would go on now.
    pub fn cells(&self) -> Vec<Cell> {
        self.drag.as_ref().map_or_else(|| Vec::from_iter(self.hover), |drag| drag.cells.clone())
    }

    /// Drops the tool and the selection, and says whether there was either.
    pub fn put_down(&mut self) -> bool {
        (self.drag, self.tapped) = (None, None);
        self.tool.take().is_some() | self.selected.take().is_some()
    }
}

/// A straight line from a cell, along the nearest of the eight directions to `reach`.
fn line_of_cells(first: Cell, reach: Vec2) -> Vec<Cell> {
    const LONGEST: f32 = 512.0;
    let longer = reach.abs().max_element().min(LONGEST);
    let step = reach.map(|part| if part.abs() * 2.0 > longer { part.signum() } else { 0.0 });
    let step = step.as_ivec2();
    (0..=longer.round() as i32).map(|n| first.offset(step.x * n, step.y * n)).collect()
}

fn reset(_: On<Restaged>, mut hand: ResMut<Hand>, stage: Option<Res<Stage>>) {
    let puzzle = stage.filter(|stage| stage.is_live() && stage.game().setup().is_puzzle());
    let tool = puzzle.map(|stage| stage.game().setup().catalog.wall());
    *hand = Hand { tool, ..default() };
}

fn drop_lost_selection(mut hand: ResMut<Hand>, stage: If<Res<Stage>>) {
    let game = stage.game();
    hand.selected.take_if(|selected| match *selected {
        Selection::Tower(cell) => game.tower_at(cell).is_none(),
        Selection::Enemy(id) => game.enemy(id).is_none(),
        Selection::Fixture(cell) => game.board().fixture_at(cell).is_none(),
    });
}

fn put_down_or_leave(
    back: On<Back>,
    screen: Res<State<Screen>>,
    mut hand: ResMut<Hand>,
    mut commands: Commands,
) {
    if **screen == Screen::Play && !hand.put_down() && back.may_leave {
        commands.trigger(Open::dialog(Dialog::Menu));
    }
}

fn follow_aim(
    aim: On<Aim>,
    device: Res<Device>,
    mut hand: ResMut<Hand>,
    mut stage: If<ResMut<Stage>>,
) {
    let hand = &mut *hand;
    hand.hover = aim.cell;
    if let (Some(drag), Some(point)) = (&mut hand.drag, aim.point) {
        // Measured from the first cell's centre, unless the press was on a tower's head.
        let on_ground = (drag.from - centre(drag.first)).abs().max_element() <= 0.5;
        let reach = point - if on_ground { centre(drag.first) } else { drag.from };
        // A hand that slips over a cell's edge during a click has not begun a drag.
        let slipped = drag.cells.len() == 1 && point.distance(drag.from) < 0.4;
        drag.cells = line_of_cells(drag.first, if slipped { Vec2::ZERO } else { reach });
        drag.cells.retain(|&cell| stage.game().layout().0.contains(cell));
    }
    match aim.gesture {
        Gesture::Move => {}
        Gesture::Abandon => hand.drag = None,
        Gesture::Press if hand.tool.is_some() && stage.is_live() => {
            let only_looking = *device == Device::Touch
                && std::mem::replace(&mut hand.tapped, aim.cell) != aim.cell;
            let start = aim.cell.zip(aim.point);
            hand.drag = start.map(|(first, from)| BuildDrag {
                first,
                from,
                cells: vec![first],
                only_looking,
            });
        }
        Gesture::Press => hand.selected = selection_at(stage.game(), aim.cell, aim.enemy),
        Gesture::Release => {
            if let (Some(drag), Some(tool)) = (hand.drag.take(), hand.tool) {
                use_tool(hand, &mut stage, tool, drag);
            }
        }
    }
}

fn use_tool(hand: &mut Hand, stage: &mut Stage, tool: TowerKind, drag: BuildDrag) {
    let (game, at) = (stage.game(), drag.first);
    let (wall, puzzle) = (game.setup().catalog.wall(), game.setup().is_puzzle());
    let taken = game.tower_at(at).is_some_and(|tower| tower.kind != wall || tool == wall);
    let boulder = !game.board().is_open_grass(at) && game.tower_at(at).is_none();
    let single = drag.cells.len() == 1;
    if single && drag.only_looking {
    } else if single && taken && puzzle {
        stage.order(&Command::Sell { at });
    } else if single && (taken || boulder) && selection_at(game, Some(at), None).is_some() {
        hand.selected = selection_at(game, Some(at), None);
    } else if single && game.waiting_builds().contains(&WaitingBuild { at, kind: tool }) {
        stage.order(&Command::Cancel { at });
    } else {
        hand.selected = None;
        stage.build(tool, drag.cells);
    }
}

fn selection_at(game: &Game, cell: Option<Cell>, enemy: Option<EnemyId>) -> Option<Selection> {
    let tower = cell.filter(|&cell| game.tower_at(cell).is_some()).map(Selection::Tower);
    let fixture = cell.filter(|&cell| game.board().fixture_at(cell).is_some());
    tower.or(enemy.map(Selection::Enemy)).or(fixture.map(Selection::Fixture))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_snaps_to_the_nearest_row_column_or_diagonal() {
        let line = |x, y| line_of_cells(Cell::new(5, 5), Vec2::new(x, y));
        assert_eq!(line(0.3, -0.4), [Cell::new(5, 5)]);
        assert_eq!(line(2.2, 0.9), [Cell::new(5, 5), Cell::new(6, 5), Cell::new(7, 5)]);
        assert_eq!(line(-1.6, 2.1), [Cell::new(5, 5), Cell::new(4, 6), Cell::new(3, 7)]);
    }
}
