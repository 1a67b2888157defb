//! Which dialog is over the screen, and those that it was opened from.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::state::state::StateTransitionSystems;

pub(super) fn plugin(app: &mut App) {
    let follow = follow_last.run_if(resource_changed::<Dialogs>);
    app.init_state::<Dialog>()
        .init_resource::<Dialogs>()
        .add_systems(StateTransition, follow.before(StateTransitionSystems::DependentTransitions))
        .add_observer(|open: On<Open>, mut dialogs: ResMut<Dialogs>| dialogs.push(open.clone()))
        .add_observer(|_: On<Close>, mut dialogs: ResMut<Dialogs>| drop(dialogs.pop()));
}

/// The last of the [`Dialogs`]. The game stands still behind it.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
pub enum Dialog {
    #[default]
    Closed,
    Menu,
    Settings,
    Keys,
    Help,
    Rewind,
    Waves,
    Result,
    NoRoom,
    Report,
    Question,
    Prompt,
}

/// The open dialogs, in the order that they were opened.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Dialogs(Vec<Open>);

/// Something to do when the player presses a button.
pub type Callback = Arc<dyn Fn(&mut World) + Send + Sync>;
pub type Choice = (&'static str, Callback);

/// Opens a dialog over the present one.
#[derive(Event, Clone, Default)]
pub struct Open {
    pub dialog: Dialog,
    pub title: String,
    pub text: String,
    pub answers: Vec<Choice>,
    pub accept: Option<fn(&mut World, String)>,
}

impl Open {
    pub fn dialog(dialog: Dialog) -> Self {
        Self { dialog, ..default() }
    }

    /// A message to read, such as what is wrong with a level file.
    pub fn report(title: &str, text: impl ToString) -> Self {
        Self { dialog: Dialog::Report, title: title.into(), text: text.to_string(), ..default() }
    }

    /// A choice to make. Each answer closes it, and so does Cancel.
    pub fn question(title: &str, text: impl ToString, answers: Vec<Choice>) -> Self {
        Self { dialog: Dialog::Question, answers, ..Self::report(title, text) }
    }

    /// A line of text to change.
    pub fn prompt(title: &str, text: &str, accept: fn(&mut World, String)) -> Self {
        Self { dialog: Dialog::Prompt, accept: Some(accept), ..Self::report(title, text) }
    }

    /// Asks before something is deleted.
    pub fn deletion(what: String, delete: Callback) -> Self {
        let text = format!("{what} This cannot be undone.");
        Self::question("Delete it?", text, vec![("Delete for good", delete)])
    }

    /// Makes it the answer to another question.
    pub fn later(self) -> Callback {
        Arc::new(move |world| world.trigger(self.clone()))
    }
}

/// Closes the dialog that is shown.
#[derive(Event, Clone, Copy)]
pub struct Close;

fn follow_last(dialogs: Res<Dialogs>, mut next: ResMut<NextState<Dialog>>) {
    next.set(dialogs.last().map_or(Dialog::Closed, |open| open.dialog));
}
