//! What the player has picked, points at and has selected.

use bevy::prelude::*;

use super::Back;
use super::drag::Drag;
use crate::client::shell::{Dialog, Frame, Open, Screen};
use crate::client::stage::{Restaged, Stage};
use crate::level::TowerKind;
use crate::nav::Cell;
use crate::sim::{Edit, EnemyId, Game, Tower};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hand>()
        .add_systems(Update, drop_what_is_gone.in_set(Frame::Think))
        .add_observer(reset)
        .add_observer(put_down_or_leave);
}

/// What a click or a drag on the board does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Build(TowerKind),
    /// Selects the towers in a rectangle.
    Box,
    Sell,
    /// Puts down the wall from this cell.
    Move(Cell),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// One or more, by their first cells.
    Towers(Vec<Cell>),
    Enemy(EnemyId),
    /// A boulder or a gate, by a cell that it covers.
    Fixture(Cell),
}

impl Selection {
    pub fn of_towers(towers: impl IntoIterator<Item = Tower>) -> Option<Self> {
        let mut cells: Vec<Cell> = towers.into_iter().map(|tower| tower.at).collect();
        cells.sort_unstable();
        cells.dedup();
        (!cells.is_empty()).then_some(Self::Towers(cells))
    }
}

#[derive(Resource, Clone, Debug, Default, Reflect)]
#[reflect(opaque, Resource, Debug)]
pub struct Hand {
    pub tool: Option<Tool>,
    pub hover: Option<Cell>,
    pub selected: Option<Selection>,
    /// The top left cell of the tower in hand, which is held by its middle.
    pub(super) site: Option<Cell>,
    pub(super) drag: Option<Drag>,
    /// The cell that a finger last came down on.
    pub(super) tapped: Option<Cell>,
}

impl Hand {
    /// What letting go now would do to the board.
    pub fn edit(&self, game: &Game) -> Option<Edit> {
        let (tool, mut cells) = match &self.drag {
            Some(drag) => (drag.tool, drag.cells.clone()),
            None => (self.tool?, vec![self.site?]),
        };
        match tool {
            Tool::Build(kind) => Some(Edit::Build(kind, cells)),
            Tool::Sell => {
                cells.retain(|&cell| game.tower_at(cell).is_some());
                (!cells.is_empty()).then_some(Edit::Sell(cells))
            }
            Tool::Move(from) => {
                self.hover.filter(|&to| to != from).map(|to| Edit::Move { from, to })
            }
            Tool::Box => None,
        }
    }

    /// The opposite corners of the box that is being drawn.
    pub fn selection_box(&self) -> Option<[Cell; 2]> {
        self.drag.as_ref().filter(|drag| drag.tool == Tool::Box).map(|drag| [drag.first, drag.last])
    }

    /// Whether a click would put a tower down.
    pub fn is_building(&self) -> bool {
        matches!(self.tool, Some(Tool::Build(_) | Tool::Move(_)))
    }

    pub fn selected_towers(&self, game: &Game) -> Vec<Tower> {
        let Some(Selection::Towers(cells)) = &self.selected else { return Vec::new() };
        cells.iter().filter_map(|&cell| game.tower_at(cell)).collect()
    }

    /// Drops the tool and the selection, and says whether there was either.
    pub fn put_down(&mut self) -> bool {
        (self.drag, self.tapped) = (None, None);
        self.tool.take().is_some() | self.selected.take().is_some()
    }
}

fn reset(_: On<Restaged>, mut hand: ResMut<Hand>, stage: Option<Res<Stage>>) {
    let puzzle = stage.filter(|stage| stage.is_live() && stage.game().setup().is_puzzle());
    let tool = puzzle.map(|stage| Tool::Build(stage.game().setup().catalog.wall()));
    *hand = Hand { tool, ..default() };
}

fn drop_what_is_gone(mut hand: ResMut<Hand>, stage: If<Res<Stage>>) {
    let game = stage.game();
    hand.tool.take_if(|tool| matches!(*tool, Tool::Move(from) if game.tower_at(from).is_none()));
    hand.selected = match hand.selected {
        Some(Selection::Towers(_)) => Selection::of_towers(hand.selected_towers(game)),
        Some(Selection::Enemy(id)) => game.enemy(id).map(|_| Selection::Enemy(id)),
        Some(Selection::Fixture(cell)) => {
            game.board().fixture_at(cell).map(|_| Selection::Fixture(cell))
        }
        None => None,
    };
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
