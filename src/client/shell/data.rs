//! The player's files.

use bevy::prelude::*;

use super::{Frame, Notice, platform};
use crate::store::{Entry, Store};

pub(super) fn plugin(app: &mut App) {
    let store = Store::clone(app.world().resource::<PlayerData>());
    platform::when_hidden(move || store.catch_up());
    app.add_systems(Update, pass_on_notices.in_set(Frame::Think));
}

#[derive(Resource, Deref)]
pub struct PlayerData(pub Store);

fn pass_on_notices(data: Res<PlayerData>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(data.notices().into_iter().map(Notice));
}

/// How a stored game stands, and how long ago that was.
pub fn describe(entry: &Entry) -> String {
    let minutes = entry.when.elapsed().unwrap_or_default().as_secs() / 60;
    let age = match minutes {
        0 => "just now".into(),
        1..120 => format!("{minutes} min ago"),
        120..2880 => format!("{} hours ago", minutes / 60),
        _ => format!("{} days ago", minutes / 1440),
    };
    format!("{} · {age}", entry.detail)
}
