//! How the program ends.

use std::sync::Arc;

use bevy::window::WindowCloseRequested;

use super::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, quit.run_if(on_message::<WindowCloseRequested>).in_set(Frame::Think));
}

/// Ends the program, after asking about whatever that would lose.
pub fn quit(world: &mut World) {
    fn exit(world: &mut World) {
        world.write_message(AppExit::Success);
    }
    editor::leave_then(world, |world| {
        save_now(world);
        let data = world.resource::<PlayerData>();
        if data.catch_up() || !data.lacks_room() {
            return exit(world);
        }
        // This question stands for that one.
        data.take_room_request();
        let text = "There was no room to save your latest play. If you quit now, it is lost.";
        let answers: Vec<Choice> =
            vec![("Make room", Arc::new(no_room::ask)), ("Quit anyway", Arc::new(exit))];
        world.trigger(Open::question("Quit without saving?", text, answers));
    });
}
