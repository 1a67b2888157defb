//! Which screen is up, and the dialogs over it.

use std::sync::Arc;

use bevy::prelude::*;

use super::input::Control;
use super::room::Deletable;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_resource::<Dialogs>()
        .add_message::<Notice>()
        .add_observer(go)
        .add_observer(open)
        .add_observer(|_: On<Close>, mut dialogs: ResMut<Dialogs>| drop(dialogs.pop()));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Title,
    Levels,
    /// Saved games and replays.
    Library,
    /// A game, played or watched.
    Play,
    Editor,
}

/// Something to do when the player presses a button.
pub type Deed = Arc<dyn Fn(&mut World) + Send + Sync>;

#[derive(Clone)]
pub enum Dialog {
    Menu,
    Settings,
    Keys,
    /// Waiting for the key that a control is to get.
    Rebind(Control),
    Help,
    Rewind,
    Result,
    /// A message to read, such as what is wrong with a level file.
    Report {
        title: String,
        text: String,
    },
    /// A choice to make. Each answer closes it, and so does Cancel.
    Question {
        title: String,
        text: String,
        answers: Vec<(&'static str, Deed)>,
    },
    /// The storage is full, and these could be deleted.
    Room(Vec<Deletable>),
    /// A line of text to type.
    Prompt {
        title: &'static str,
        text: String,
        accept: fn(&mut World, String),
    },
}

/// The open dialogs. Only the last is shown, and the game stands still behind it.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Dialogs(Vec<Dialog>);

/// Changes screen and closes all dialogs.
#[derive(Event, Clone, Copy)]
pub struct Go(pub Screen);

#[derive(Event, Clone)]
pub struct Open(pub Dialog);

impl Open {
    pub fn report(title: &str, text: impl ToString) -> Self {
        Self(Dialog::Report { title: title.into(), text: text.to_string() })
    }

    /// Asks before something is deleted.
    pub fn deletion(what: String, delete: Deed) -> Self {
        let (title, text) = ("Delete it?".into(), format!("{what} This cannot be undone."));
        Self(Dialog::Question { title, text, answers: vec![("Delete for good", delete)] })
    }
}

/// Closes the dialog that is shown.
#[derive(Event, Clone, Copy)]
pub struct Close;

/// A line for the player that goes away by itself.
#[derive(Message, Clone)]
pub struct Notice(pub String);

fn go(go: On<Go>, mut next: ResMut<NextState<Screen>>, mut dialogs: ResMut<Dialogs>) {
    NextState::set_if_neq(&mut next, go.0);
    dialogs.clear();
}

fn open(open: On<Open>, mut dialogs: ResMut<Dialogs>) {
    dialogs.push(open.0.clone());
}
