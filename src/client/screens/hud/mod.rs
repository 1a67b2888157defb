//! The panels around a game. They keep to the edges of the window.

mod build_bar;
mod callout;
mod selection;
mod status;
mod waves;

use bevy::ecs::system::SystemParam;

use super::*;
use crate::client::camera::{Picker, Rig};
use crate::client::guide::{Advisor, Lesson, Outlook, Par};
use crate::sim::Game;

/// What the panels on either side of the build bar take together.
const FLANKS: f32 = 340.0;
const REPLAY_WIDTH: f32 = 980.0;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Screen::Play, Layer::Screen, show).add_panel(
        Screen::Play,
        Layer::Callout,
        callout::show,
    );
}

/// All that the panels are drawn from.
#[derive(SystemParam)]
struct Hud<'w> {
    stage: If<Res<'w, Stage>>,
    hints: Hints<'w>,
    hand: Res<'w, Hand>,
    clock: Res<'w, Clock>,
    settings: Res<'w, Settings>,
    outlook: Res<'w, Outlook>,
    advisor: Res<'w, Advisor>,
    lesson: Option<Res<'w, Lesson>>,
    par: Option<Res<'w, Par>>,
    rig: Res<'w, Rig>,
}

impl Hud<'_> {
    fn game(&self) -> &Game {
        self.stage.game()
    }

    /// The key or button of an action, if the device in use has one for it.
    fn hint(&self, action: Action) -> Option<Element> {
        self.hints.of(action).map(small)
    }

    /// A button that does what a key does, with a tip that says what and which key.
    fn action(&self, label: &str, action: Action, about: &str) -> Element {
        let key = strong(self.hints.of(action).unwrap_or_default()).inked(theme::ACCENT);
        let title = action.row().map(|row| field(row.title, key));
        button(label).sends(action).tip(column().gap(theme::TIGHT).with(title).with(body(about)))
    }

    fn guidance(&self) -> Option<Element> {
        let lesson = self.lesson.as_ref().map(|lesson| lesson.words());
        let paused =
            (self.clock.paused && self.stage.is_live()).then_some("Paused. You can still build.");
        let words = self.advisor.words.as_deref().or(lesson).or(paused)?;
        let note = panel(row().with(strong(words))).edged(2.0, theme::ACCENT).padded(10.0, 3.0);
        Some(note.see_through().laid(|node| (node.min_width, node.min_height) = (px(0), px(44))))
    }
}

fn show(hud: Hud, picker: Picker, mut pictures: Pictures, ui: Res<Ui>) -> Element {
    let ends = JustifyContent::SpaceBetween;
    let [standing, switches] = [status::standing(&hud), status::switches(&hud)]
        .map(|it| it.laid(|node| node.flex_shrink = 0.0));
    let guidance = row().centred().with(hud.guidance());
    let top = match ui.is_narrow() {
        true => column()
            .gap(theme::TIGHT)
            .with(row().wrap().gap(theme::TIGHT).justify(ends).with(standing).with(switches))
            .with(guidance),
        false => {
            let between = guidance.grow().laid(|it| (it.flex_basis, it.min_width) = (px(0), px(0)));
            row().align(AlignItems::Start).with_all([standing, between, switches])
        }
    };

    // The selection keeps to the right, unless it would cover what is selected.
    let covered = match hud.hand.selected {
        Some(Selection::Tower(cell) | Selection::Fixture(cell)) => picker
            .place(hud.game().layout().node(cell))
            .is_some_and(|at| at.x / ui.scale > ui.size.x - selection::WIDTH - 40.0),
        _ => false,
    };
    let side = if covered { JustifyContent::Start } else { JustifyContent::End };
    // A tall window has its spare room under the board.
    let end = if ui.is_narrow() { AlignItems::End } else { AlignItems::Start };
    let middle = row().grow().align(end).justify(side).laid(|node| node.min_height = px(0));
    let middle = middle.with(selection::panel_of(&hud, &mut pictures));

    let room = ui.size.x - 2.0 * theme::GAP;
    let foot = row().align(AlignItems::End).justify(ends);
    let bottom = match &hud.stage.played_by {
        PlayedBy::Recording(playback) => {
            row().centred().with(waves::replay(playback).width(room.min(REPLAY_WIDTH)))
        }
        _ if ui.is_narrow() => column()
            .with(foot.with(build_bar::aids(&hud)).with(waves::coming(&hud, &mut pictures)))
            .with(row().centred().with(build_bar::towers(&hud, &mut pictures, room))),
        _ => {
            let flank = || row().grow().laid(|node| node.flex_basis = px(0));
            foot.with(flank().with(build_bar::aids(&hud)))
                .with(build_bar::towers(&hud, &mut pictures, room - FLANKS))
                .with(flank().justify(JustifyContent::End).with(waves::coming(&hud, &mut pictures)))
        }
    };
    window().gap(theme::TIGHT).with_all([top, middle, bottom])
}
