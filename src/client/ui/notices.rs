//! Lines that show for a few seconds: refusals, and word from the store.

use bevy::prelude::*;

use super::{Layer, Ui, button, margins, panel, row, strong, theme, window};
use crate::client::keeping::Shelf;
use crate::client::screen::{Dialogs, Notice, Screen};
use crate::client::stage::Refused;
use crate::client::{Frame, room};

const MOST_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Frame::Show));
}

struct Line {
    text: String,
    color: Color,
    seconds_left: f32,
}

fn show(
    mut notices: MessageReader<Notice>,
    mut refusals: MessageReader<Refused>,
    mut lines: Local<Vec<Line>>,
    mut ui: ResMut<Ui>,
    time: Res<Time<Real>>,
    shelf: Res<Shelf>,
    dialogs: Res<Dialogs>,
) {
    lines.iter_mut().for_each(|line| line.seconds_left -= time.delta_secs().min(0.25));
    let refusals = refusals.read().map(|it| (format!("✕  {}", it.refusal), theme::BAD));
    for (text, color) in notices.read().map(|it| (it.0.clone(), theme::TEXT)).chain(refusals) {
        lines.retain(|line| line.text != text);
        lines.push(Line { seconds_left: 1.5 + text.len() as f32 / 20.0, text, color });
    }
    lines.retain(|line| line.seconds_left > 0.0);

    let [_, bottom] = margins(Screen::Play, ui.size);
    let panels = lines
        .iter()
        .rev()
        .take(MOST_SHOWN)
        .rev()
        .map(|line| panel(row().with(strong(&line.text).inked(line.color))).see_through());
    let unsaved = (shelf.lacks_room() && dialogs.is_empty()).then(|| {
        let words = strong("Your latest work is not saved, and not listed: there is no room.");
        panel(row().with(words.inked(theme::BAD)).with(button("Make room").does(room::ask)))
    });
    let stack =
        window().centred().justify(JustifyContent::End).padded(theme::WIDE, bottom.y + 24.0);
    ui.show(Layer::Notices, "notices", stack.with_all(panels).with(unsaved));
}
