//! What is shown over a screen, one dialog at a time.

mod game_menu;
mod help;
pub mod no_room;
mod preferences;
mod result;
mod verdict;
mod waves;

use super::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<help::HelpPage>().add_plugins((result::plugin, no_room::plugin));
    add_dialog(app, Dialog::Menu, 340.0, game_menu::menu);
    add_dialog(app, Dialog::Rewind, 440.0, game_menu::rewind);
    add_dialog(app, Dialog::Result, 900.0, result::result);
    add_dialog(app, Dialog::Waves, 860.0, waves::all);
    add_dialog(app, Dialog::Settings, 460.0, preferences::settings);
    add_dialog(app, Dialog::Keys, 860.0, preferences::keys);
    add_dialog(app, Dialog::Help, 960.0, help::help);
    add_dialog(app, Dialog::NoRoom, 640.0, no_room::show);
    add_dialog(app, Dialog::Report, 820.0, opened.pipe(report));
    add_dialog(app, Dialog::Question, 500.0, opened.pipe(question));
    add_dialog(app, Dialog::Prompt, 460.0, opened.pipe(prompt));
}

fn add_dialog<M>(app: &mut App, dialog: Dialog, width: f32, inside: impl Describe<M>) {
    let on_sheet = move |In(inside), ui: Res<Ui>| sheet(&ui, width, inside);
    app.add_panel(dialog, Layer::Dialog, inside.pipe(on_sheet));
}

/// A column under a heading and a button that closes the dialog.
fn titled(title: &str) -> Element {
    let top = row().spread().with(heading(title));
    column().with(top.with(button("Close").sends(Close)))
}

fn opened(dialogs: Res<Dialogs>) -> Open {
    dialogs.last().cloned().unwrap_or_default()
}

fn report(In(open): In<Open>) -> Element {
    let well = column().sunken().padded(12.0, 12.0);
    titled(&open.title).with(well.with(text(Style::Code, open.text)).scrolling())
}

fn question(In(open): In<Open>) -> Element {
    let answers = open.answers.into_iter().enumerate().map(|(place, (label, answer))| {
        button(label).lit(place == 0).does(move |world| {
            world.trigger(Close);
            answer(world);
        })
    });
    column().with(heading(open.title)).with(body(open.text)).with(or_cancel(answers))
}

fn prompt(In(Open { title, text, accept, .. }): In<Open>) -> Element {
    let submit = move |world: &mut World| {
        let typed = typed_text(world);
        world.trigger(Close);
        accept.zip(typed).into_iter().for_each(|(accept, typed)| accept(world, typed));
    };
    let ok = button("OK").lit(true).does(submit);
    column().with(heading(title)).with(text_field(&text).does(submit)).with(or_cancel([ok]))
}

fn or_cancel(answers: impl IntoIterator<Item = Element>) -> Element {
    row().wrap().justify(JustifyContent::End).with_all(answers).with(button("Cancel").sends(Close))
}
