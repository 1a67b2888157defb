//! The simulation's world and the order of a tick.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use super::{Announcement, Setup, board, bosses, enemies, ledger, rebuild, towers, waves};

/// One sixtieth of a second of play. Commands apply between two runs of it.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The parts of a [`Tick`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Enemies walk or fly on. Those that reach the base cost lives and leave. Breakers then strike.
    March,
    /// Enemies that are due enter at their spawns.
    Enter,
    /// The crowd is indexed by place. Nobody moves, enters or leaves again until `Resolve`.
    Sight,
    /// Towers fire and shots land. Both only write hits; nobody is hurt yet.
    Fire,
    /// Hits, heals and deaths apply.
    Resolve,
    /// Waiting builds are made, finished waves pay out, gates move, and the game is won or lost.
    Settle,
}

/// A world with every rule installed and nothing on the board.
pub fn empty_world(setup: Setup) -> World {
    use Phase::*;
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TransformPlugin))
        .insert_resource(setup)
        .init_resource::<Messages<Announcement>>()
        .configure_sets(Tick, (March, Enter, Sight, Fire, Resolve, Settle).chain())
        .add_plugins((
            rebuild::plugin,
            board::plugin,
            enemies::plugin,
            bosses::plugin,
            towers::plugin,
            waves::plugin,
            ledger::plugin,
        ));
    let mut world = std::mem::take(app.world_mut());
    // A tick or a sync takes microseconds, less than handing it to other threads would. And a game
    // may itself be run from a system, where waiting on the shared thread pool can deadlock.
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    world.run_schedule(PreStartup);
    world
}
