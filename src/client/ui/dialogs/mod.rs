//! What is shown over a screen, one dialog at a time.

mod game_menu;
mod help;
mod no_room;
mod preferences;
mod result;

use bevy::prelude::*;

use super::*;
use crate::client::screen::{Close, Deed, Dialog, Dialogs};
use crate::client::settings::Settings;
use crate::client::stage::Stage;
use crate::client::{Frame, platform};
use crate::level::Catalog;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<help::Page>()
        .add_plugins(result::plugin)
        .add_systems(Update, show.in_set(Frame::Show));
}

fn show(
    dialogs: Res<Dialogs>,
    settings: Res<Settings>,
    stage: Option<Res<Stage>>,
    page: Res<help::Page>,
    mut pictures: Pictures,
    mut ui: ResMut<Ui>,
) {
    let (name, width, inside) = match (dialogs.last(), stage) {
        (Some(Dialog::Menu), Some(stage)) => ("menu", 340.0, game_menu::menu(&stage)),
        (Some(Dialog::Rewind), Some(stage)) => ("rewind", 440.0, game_menu::rewind(&stage)),
        (Some(Dialog::Result), Some(stage)) => ("result", 600.0, result::result(&stage)),
        (Some(Dialog::Settings), _) => ("settings", 460.0, preferences::settings(&settings)),
        (Some(Dialog::Keys), _) => ("keys", 860.0, preferences::keys(&settings)),
        (Some(Dialog::Room(things)), _) => ("room", 640.0, no_room::no_room(things)),
        (Some(Dialog::Help), stage) => {
            let catalog =
                stage.map_or_else(Catalog::built_in, |it| it.game().setup().catalog.clone());
            ("help", 960.0, help::help(*page, &catalog, &settings, &mut pictures, &ui))
        }
        (Some(Dialog::Rebind(control)), _) => {
            let ask = body("Press the key that it should have. Esc leaves it as it is.");
            ("rebind", 420.0, titled(&control.title()).with(ask))
        }
        (Some(Dialog::Report { title, text: words }), _) => {
            let well = column().filled(theme::WELL).rounded(theme::ROUND).padded(12.0, 12.0);
            ("report", 820.0, titled(title).with(well.with(text(Style::Code, words)).scrolling()))
        }
        (Some(Dialog::Question { title, text, answers }), _) => (
            "question",
            500.0,
            column().with(heading(title)).with(body(text)).with(answer_row(answers)),
        ),
        (Some(Dialog::Prompt { title, text, accept }), _) => {
            ("prompt", 460.0, prompt(title, text, *accept))
        }
        _ => return,
    };
    let sheet = sheet(&ui, width, inside);
    ui.show(Layer::Dialog, name, sheet);
}

/// A column under a heading and a button that closes the dialog.
fn titled(title: &str) -> Element {
    let top = row().justify(JustifyContent::SpaceBetween).with(heading(title));
    column().with(top.with(button("Close").sends(Close)))
}

fn answer_row(answers: &[(&'static str, Deed)]) -> Element {
    let buttons = answers.iter().cloned().enumerate().map(|(place, (label, deed))| {
        button(label).lit(place == 0).does(move |world| {
            world.trigger(Close);
            deed(world);
        })
    });
    row().wrap().justify(JustifyContent::End).with_all(buttons).with(button("Cancel").sends(Close))
}

fn prompt(title: &str, typed: &str, accept: fn(&mut World, String)) -> Element {
    let line = row().filled(theme::WELL).rounded(theme::ROUND).padded(12.0, theme::GAP);
    let line = line.labelled("Text").does(|world| {
        if let Some(Dialog::Prompt { title, text, .. }) = world.resource_mut::<Dialogs>().last_mut()
            && let Some(typed) = platform::ask_for_text(title, text)
        {
            *text = typed;
        }
    });
    let ok = button("OK").lit(true).does(move |world| {
        if let Some(Dialog::Prompt { text, .. }) = world.resource_mut::<Dialogs>().pop() {
            accept(world, text);
        }
    });
    column()
        .with(heading(title))
        .with(line.with(body(format!("{typed}▏"))))
        .with(row().justify(JustifyContent::End).with(ok).with(button("Cancel").sends(Close)))
}
