//! The panels around a game. They keep to the edges of the window.

mod build_bar;
mod callout;
mod group;
mod notes;
mod selection;
mod status;
mod tower;
mod waves;

use bevy::ecs::system::SystemParam;

use super::*;
use crate::client::camera::{Picker, Rig};
use crate::client::guide::{Advisor, Lesson, Menaces, Outlook, Par, Upgrades};
use crate::sim::Game;

/// What the panels on either side of the build bar take together.
const FLANKS: f32 = 400.0;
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
    menaces: Res<'w, Menaces>,
    upgrades: Res<'w, Upgrades>,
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
}

fn show(hud: Hud, picker: Picker, mut pictures: Pictures, ui: Res<Ui>) -> Element {
    let ends = JustifyContent::SpaceBetween;
    let [standing, switches] = [status::standing(&hud), status::switches(&hud)]
        .map(|it| it.laid(|node| node.flex_shrink = 0.0));
    let top = row().wrap().gap(theme::TIGHT).justify(ends).with(standing).with(switches);

    // The selection keeps to the right, unless it would cover what is selected.
    let is_covered = |cell| {
        let place = picker.place(hud.game().layout().node(cell));
        place.is_some_and(|at| at.x / ui.scale > ui.size.x - selection::WIDTH - 40.0)
    };
    let covered = match &hud.hand.selected {
        Some(Selection::Towers(cells)) => cells.iter().all(|&cell| is_covered(cell)),
        Some(Selection::Fixture(cell)) => is_covered(*cell),
        _ => false,
    };
    let (notes, selection) = (notes::all(&hud, &ui), selection::panel_of(&hud, &mut pictures));
    let middle = row().grow().align(AlignItems::Start).laid(|node| node.min_height = px(0));
    let middle = match ui.is_narrow() {
        // A tall window has its spare room under the board.
        true => {
            let side = if covered { JustifyContent::Start } else { JustifyContent::End };
            let under = middle.align(AlignItems::End).justify(side).with(selection);
            column().grow().laid(|node| node.min_height = px(0)).with(notes).with(under)
        }
        false => {
            let flow = if covered { FlexDirection::RowReverse } else { FlexDirection::Row };
            middle.spread().laid(|node| node.flex_direction = flow).with(notes).with(selection)
        }
    };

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
