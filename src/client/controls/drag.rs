//! What a press on the board does, from when it begins to when it is let go.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Aim, Gesture, Hand, Selection, Tool};
use crate::client::shell::Device;
use crate::client::stage::Stage;
use crate::level::TowerKind;
use crate::nav::Cell;
use crate::sim::{Command, EnemyId, Game, WaitingBuild, cell_at, centre};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_aim);
}

#[derive(Clone, Debug)]
pub(super) struct Drag {
    pub tool: Tool,
    /// The cell that the press began on, and the point on the ground under that.
    pub first: Cell,
    from: Vec2,
    /// The cell of the board that is nearest to the pointer now.
    pub last: Cell,
    /// The line that has been drawn.
    pub cells: Vec<Cell>,
    /// A first tap only shows what a second would do.
    only_looking: bool,
}

/// What decides, beside the hand, which tool a press uses.
#[derive(SystemParam)]
pub(super) struct Manner<'w> {
    device: Res<'w, Device>,
    keys: Res<'w, ButtonInput<KeyCode>>,
}

impl Manner<'_> {
    fn is_adding(&self) -> bool {
        self.keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight])
    }

    /// The tool in hand. An empty hand draws a box with Shift, and picks up a wall: any with the
    /// mouse, and otherwise the selected one, as a finger also drags to pan.
    pub fn tool(&self, hand: &Hand, stage: &Stage, cell: Option<Cell>) -> Option<Tool> {
        let (game, setup) = (stage.game(), stage.game().setup());
        let wall = cell.filter(|&cell| {
            game.tower_at(cell).is_some_and(|tower| tower.kind == setup.catalog.wall())
                && setup.allows_selling()
                && (*self.device == Device::Mouse
                    || hand.selected == Some(Selection::Towers(vec![cell])))
        });
        let tool = hand.tool.or(self.is_adding().then_some(Tool::Box)).or(wall.map(Tool::Move));
        tool.filter(|_| stage.is_live())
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

/// The top left cell of a tower that is aimed at by its middle.
fn site(aim: &Aim, tool: Option<Tool>, game: &Game) -> Option<Cell> {
    let Some(Tool::Build(kind)) = tool else { return aim.cell };
    let middle = centre(aim.cell?);
    let point = aim.point?.clamp(middle - 0.49, middle + 0.49);
    Some(cell_at(point - (game.setup().catalog[kind].side - 1) as f32 / 2.0))
}

fn follow_aim(aim: On<Aim>, manner: Manner, mut hand: ResMut<Hand>, mut stage: If<ResMut<Stage>>) {
    let (hand, layout) = (&mut *hand, stage.game().layout());
    (hand.hover, hand.site) = (aim.cell, site(&aim, hand.tool, stage.game()));
    if let (Some(drag), Some(point)) = (&mut hand.drag, aim.point) {
        // Measured from the first cell's centre, unless the press was on a tower's head.
        let on_ground = (drag.from - centre(drag.first)).abs().max_element() <= 0.5;
        let reach = point - if on_ground { centre(drag.first) } else { drag.from };
        // A hand that slips over a cell's edge during a click has not begun a drag.
        let slipped = drag.cells.len() == 1 && point.distance(drag.from) < 0.4;
        drag.cells = line_of_cells(drag.first, if slipped { Vec2::ZERO } else { reach });
        drag.cells.retain(|&cell| cell == drag.first || layout.size().contains(cell));
        let nearest = cell_at(point.clamp(Vec2::ZERO, layout.extent() - 1.0));
        drag.last = if slipped { drag.first } else { aim.cell.unwrap_or(nearest) };
    }
    match (aim.gesture, manner.tool(hand, &stage, aim.cell)) {
        (Gesture::Move, _) => {}
        (Gesture::Abandon, _) => hand.drag = None,
        (Gesture::Press, Some(tool)) => {
            let only_looking = *manner.device == Device::Touch
                && std::mem::replace(&mut hand.tapped, aim.cell) != aim.cell;
            hand.drag = hand.site.zip(aim.point).map(|(first, from)| Drag {
                tool,
                first,
                from,
                last: first,
                cells: vec![first],
                only_looking,
            });
        }
        (Gesture::Press, None) => hand.selected = selection_at(stage.game(), aim.cell, aim.enemy),
        (Gesture::Release, _) => {
            if let Some(drag) = hand.drag.take() {
                let_go(hand, &mut stage, drag, manner.is_adding());
            }
        }
    }
}

fn let_go(hand: &mut Hand, stage: &mut Stage, drag: Drag, is_adding: bool) {
    match drag.tool {
        Tool::Box => select_in_box(hand, stage.game(), &drag, is_adding),
        _ if drag.only_looking && drag.cells.len() == 1 => {}
        Tool::Build(kind) => build(hand, stage, kind, drag.cells),
        Tool::Sell => stage.order(&Command::SellAll { cells: drag.cells }),
        Tool::Move(from) if drag.last == from => {
            (hand.tool, hand.selected) = (None, Some(Selection::Towers(vec![from])));
        }
        // A wall that is let go off the board stays where it was.
        Tool::Move(_) if hand.hover.is_none() => {}
        Tool::Move(from) => {
            stage.order(&Command::Move { from, to: drag.last });
            if stage.game().tower_at(from).is_none() {
                hand.put_down();
            }
        }
    }
}

/// A box selects what is in it. A click adds a tower to the selection, or takes it out.
fn select_in_box(hand: &mut Hand, game: &Game, drag: &Drag, is_adding: bool) {
    let (catalog, area) =
        (&game.setup().catalog, Rect::from_corners(centre(drag.first), centre(drag.last)));
    let is_click = drag.first == drag.last;
    let before = if is_adding || is_click { hand.selected_towers(game) } else { Vec::new() };
    hand.selected = Selection::of_towers(game.towers().filter(|tower| {
        let is_boxed = catalog[tower.kind].cells(tower.at).any(|cell| area.contains(centre(cell)));
        if before.contains(tower) { !(is_click && is_boxed) } else { is_boxed }
    }));
}

fn build(hand: &mut Hand, stage: &mut Stage, kind: TowerKind, cells: Vec<Cell>) {
    hand.selected = None;
    let (game, &[at]) = (stage.game(), &cells[..]) else { return stage.build(kind, cells) };
    let (wall, under) = (game.setup().catalog.wall(), hand.hover.unwrap_or(at));
    let is_taken = match game.tower_at(under) {
        Some(tower) => tower.kind != wall || kind == wall,
        None => !game.board().is_open_grass(under),
    };
    match selection_at(game, Some(under), None).filter(|_| is_taken) {
        Some(Selection::Towers(_)) if game.setup().is_puzzle() => {
            stage.order(&Command::Sell { at })
        }
        Some(selection) => hand.selected = Some(selection),
        None if game.waiting_builds().contains(&WaitingBuild { at, kind }) => {
            stage.order(&Command::Cancel { at })
        }
        None => stage.build(kind, cells),
    }
}

fn selection_at(game: &Game, cell: Option<Cell>, enemy: Option<EnemyId>) -> Option<Selection> {
    let tower = Selection::of_towers(cell.and_then(|cell| game.tower_at(cell)));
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
