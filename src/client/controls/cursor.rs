//! Where on the board the player is aiming, and the cell cursor of the keys and the gamepad.

use bevy::prelude::*;

use crate::client::camera::{Picker, Rig, Spot};
use crate::client::shell::Device;
use crate::client::stage::{NewBoard, ShownLevel, StagedEnemy};
use crate::nav::Cell;
use crate::sim::{EnemyId, axis, centre};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cursor>()
        .add_observer(|_: On<NewBoard>, mut cursor: ResMut<Cursor>| *cursor = default())
        .add_observer(|aim: On<Aim>, mut cursor: ResMut<Cursor>| {
            (cursor.cell, cursor.is_shown) = (aim.cell.or(cursor.cell), aim.cell.is_some());
        });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Move,
    Press,
    Release,
    /// The press became something else, such as a pinch.
    Abandon,
}

/// A pointer, or the cell cursor, on the board.
#[derive(Event, Clone, Copy, Debug, Deref)]
pub struct Aim {
    pub gesture: Gesture,
    #[deref]
    pub spot: Spot,
    pub enemy: Option<EnemyId>,
}

impl Aim {
    pub(super) fn at(gesture: Gesture, spot: Spot) -> Self {
        Self { gesture, spot, enemy: None }
    }

    fn at_cell(gesture: Gesture, cell: Cell) -> Self {
        Self::at(gesture, Spot { point: Some(centre(cell)), cell: Some(cell) })
    }
}

#[derive(Resource, Default, Debug, Reflect, Clone)]
#[reflect(opaque, Resource, Debug)]
pub struct Cursor {
    /// The cell that was last aimed at.
    cell: Option<Cell>,
    is_shown: bool,
    pub(super) is_pressed: bool,
}

impl Cursor {
    /// The cell that is aimed at now.
    pub fn cell(&self) -> Option<Cell> {
        self.cell.filter(|_| self.is_shown)
    }
}

/// Moves it a cell in a direction on the screen, where y is down, however the camera is turned.
pub(super) fn step(
    In(way): In<Vec2>,
    (cursor, shown): (Res<Cursor>, Res<ShownLevel>),
    (picker, mut rig): (Picker, ResMut<Rig>),
    mut device: ResMut<Device>,
    mut commands: Commands,
) {
    let by =
        if way == Vec2::ZERO { IVec2::ZERO } else { axis(rig.along_ground(way).xz()).as_ivec2() };
    let size = shown.layout().size();
    let cell = match cursor.cell.filter(|&cell| size.contains(cell)) {
        Some(cell) => Some(cell.offset(by.x, by.y)).filter(|&to| size.contains(to)).unwrap_or(cell),
        None => Cell::new(size.width / 2, size.height / 2),
    };
    if *device != Device::Gamepad {
        *device = Device::Keys;
    }
    commands.trigger(Aim::at_cell(Gesture::Move, cell));
    if !picker.is_well_in_view(shown.layout().node(cell)) {
        rig.look_at(shown.layout().node(cell));
    }
}

pub(super) fn press(
    mut cursor: ResMut<Cursor>,
    enemies: Query<&StagedEnemy>,
    mut commands: Commands,
) {
    // Nothing is built on a cell that the player is not being shown.
    let Some(cell) = cursor.cell() else {
        return commands.run_system_cached_with(step, Vec2::ZERO);
    };
    cursor.is_pressed = true;
    let enemy = enemies.iter().find(|it| it.stride.point().distance(centre(cell)) < 0.75);
    commands
        .trigger(Aim { enemy: enemy.map(|it| it.enemy.id), ..Aim::at_cell(Gesture::Press, cell) });
}

pub(super) fn release(mut cursor: ResMut<Cursor>, mut commands: Commands) {
    if let (true, Some(cell)) = (std::mem::take(&mut cursor.is_pressed), cursor.cell) {
        commands.trigger(Aim::at_cell(Gesture::Release, cell));
    }
}
