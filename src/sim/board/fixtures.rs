//! Obstacles that change: boulders that the player pays to clear, and gates that follow the waves.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;

use super::solids::{OBSTACLE, OPEN_GATE, member_of};
use super::{Board, Bounds, Layout, Pose, Sampler};
use crate::level::{Gold, Obstacle, Role};
use crate::nav::Cell;
use crate::sim::rebuild::rebuild;
use crate::sim::schedule::{Phase, Tick};
use crate::sim::towers::History;
use crate::sim::waves::{self, Waves};
use crate::sim::{Announcement, Gait, Ledger, Mode, Refusal, Setup, Stride, ledger};

/// A gate that is kept from closing tries again after this many ticks.
const GATE_PATIENCE: u64 = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        move_gates
            .run_if(|fixtures: Res<Fixtures>, waves: Res<Waves>| !gates_are_set(&fixtures, &waves))
            .in_set(Phase::Settle)
            .after(waves::pay_beaten_waves)
            .before(ledger::close_tick),
    );
}

/// A boulder or a gate.
#[derive(Clone, Debug)]
pub struct Fixture {
    /// Its place in the level's list of obstacles.
    pub index: usize,
    pub obstacle: Obstacle,
    /// False for an open gate and a cleared boulder.
    pub blocking: bool,
    /// The cells that it blocks when it does.
    pub footprint: Vec<Cell>,
    entity: Entity,
}

impl Fixture {
    /// For a gate, whether it is meant to be closed in a wave, counted from 0.
    pub fn closed_in(&self, wave: u32) -> Option<bool> {
        let Role::Gate { closed } = &self.obstacle.role else { return None };
        Some(closed[wave as usize % closed.len()])
    }

    /// For a boulder that still stands, what clearing it costs.
    pub fn price(&self, setup: &Setup) -> Option<Gold> {
        let Role::Boulder { price } = self.obstacle.role else { return None };
        let price = if setup.mode == Mode::Sandbox { Gold::ZERO } else { price };
        (self.blocking && !setup.is_puzzle()).then_some(price)
    }

    fn must_move(&self, waves: &Waves) -> bool {
        self.closed_in(waves.present()).is_some_and(|closed| closed != self.blocking)
    }
}

#[derive(Resource, Default, Deref)]
pub struct Fixtures(Vec<Fixture>);

pub fn is_gate(obstacle: &Obstacle) -> bool {
    matches!(obstacle.role, Role::Gate { .. })
}

pub fn gates_are_set(fixtures: &Fixtures, waves: &Waves) -> bool {
    !fixtures.iter().any(|fixture| fixture.must_move(waves))
}

/// Spawns the level's boulders and gates. `out_of_the_way` lists the cleared and open ones by their
/// place among its obstacles.
pub fn spawn_fixtures(world: &mut World, out_of_the_way: &[usize]) {
    let level = world.resource::<Setup>().level.clone();
    let layout = Layout::of(&level);
    let changing = level.obstacles.iter().enumerate().filter(|(_, it)| it.role != Role::Fixed);
    let fixtures = changing.map(|(index, obstacle)| Fixture {
        index,
        obstacle: obstacle.clone(),
        blocking: true,
        footprint: Vec::new(),
        entity: world.spawn(Pose::of(obstacle, layout).obstacle()).id(),
    });
    let fixtures = Fixtures(fixtures.collect());
    let count = fixtures.len();
    world.insert_resource(fixtures);
    if count == 0 {
        return;
    }
    rebuild(world);
    world.run_system_once(measure_footprints).expect("its resources were just inserted");
    for fixture in 0..count {
        if out_of_the_way.contains(&world.resource::<Fixtures>()[fixture].index) {
            set_blocking(world, fixture, false);
        }
    }
}

fn measure_footprints(mut fixtures: ResMut<Fixtures>, all: Query<&Bounds>, sampler: Sampler) {
    for fixture in &mut fixtures.0 {
        if let Ok(bounds) = all.get(fixture.entity) {
            fixture.footprint = sampler.footprint(fixture.entity, bounds);
        }
    }
}

/// Changes a fixture's collider, and returns the point where it stands.
fn set_blocking(world: &mut World, fixture: usize, blocking: bool) -> Vec2 {
    let fixture = &mut world.resource_mut::<Fixtures>().into_inner().0[fixture];
    fixture.blocking = blocking;
    let (entity, gate, at) = (fixture.entity, is_gate(&fixture.obstacle), fixture.obstacle.at);
    let mut entity = world.entity_mut(entity);
    match entity.get::<Bounds>().copied() {
        Some(bounds) if gate => {
            entity.insert((member_of(if blocking { OBSTACLE } else { OPEN_GATE }), bounds));
        }
        _ => entity.despawn(),
    }
    at.into()
}

pub fn clear_boulder(world: &mut World, cell: Cell) -> Result<(), Refusal> {
    let setup = world.resource::<Setup>();
    let (fixture, price) = (world.resource::<Fixtures>().iter().enumerate())
        .filter(|(_, fixture)| fixture.footprint.contains(&cell))
        .find_map(|(place, fixture)| Some((place, fixture.price(setup)?)))
        .ok_or(Refusal::NoBoulder)?;
    ledger::charge(world, price)?;
    let at = set_blocking(world, fixture, false);
    rebuild(world);
    // A boulder cannot be put back, so neither can anything that came before it.
    world.resource_mut::<History>().forget();
    world.write_message(Announcement::BoulderCleared { at });
    Ok(())
}

fn move_gates(world: &mut World, strides: &mut QueryState<&mut Stride>) {
    let calm = world.resource::<Waves>().is_calm();
    if !calm && !world.resource::<Ledger>().tick.0.is_multiple_of(GATE_PATIENCE) {
        return;
    }
    for place in 0..world.resource::<Fixtures>().len() {
        let gate = &world.resource::<Fixtures>()[place];
        if !gate.must_move(world.resource()) {
            continue;
        }
        let (closing, footprint) = (!gate.blocking, gate.footprint.clone());
        if closing && would_harm(world, strides, &footprint) {
            continue;
        }
        let at = set_blocking(world, place, closing);
        rebuild(world);
        strides.iter_mut(world).for_each(|mut stride| stride.diverted = true);
        world.write_message(Announcement::GateMoved { at });
    }
}

/// Whether blocking `cells` would crush a ground enemy or leave one without a route.
fn would_harm(world: &mut World, strides: &mut QueryState<&mut Stride>, cells: &[Cell]) -> bool {
    world.resource_scope(|world, mut board: Mut<Board>| {
        if cells.iter().any(|&cell| board.holds.contains(cell)) {
            return true;
        }
        let mut trial = board.trial();
        trial.suppose(cells, false);
        (strides.iter(world).filter(|stride| stride.gait != Gait::Fly))
            .any(|stride| trial.maze().remaining(stride.leg, stride.next).is_none())
    })
}
