//! Keeps the ghost's forecast and the survey of the board up to date.

use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::within_slice;
use crate::client::controls::Hand;
use crate::client::shell::{Frame, Settings};
use crate::client::stage::{Edited, Restaged, Stage};
use crate::level::Ticks;
use crate::nav::{Cell, Cost, Gain, Route};
use crate::sim::{Edit, Forecast, Game, Threat};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Outlook>()
        .init_resource::<Preview>()
        .add_systems(
            Update,
            (survey, preview).chain().run_if(resource_exists::<Stage>).in_set(Frame::Think),
        )
        .add_observer(|_: On<Restaged>, mut preview: ResMut<Preview>| *preview = default())
        .add_observer(|_: On<Edited>, mut outlook: ResMut<Outlook>, mut it: ResMut<Preview>| {
            (outlook.threat, it.made) = default();
        });
}

/// When an answer was worked out. It is due again at once after an edit. As enemies move it is due
/// too, but only so often that the work stays a small share of the time.
#[derive(Default)]
struct Freshness {
    /// The tick that it is about, and when the work may be done again.
    of: Option<(Ticks, Instant)>,
}

impl Freshness {
    fn is_due(&self, game: &Game) -> bool {
        self.of.is_none_or(|(tick, rested)| tick != game.ledger().tick && Instant::now() >= rested)
    }

    fn renew(&mut self, game: &Game, began: Instant) {
        self.of = Some((game.ledger().tick, Instant::now() + began.elapsed() * 12));
    }
}

/// The board as it stands. It counts as changed only when something in it has.
#[derive(Resource, Default)]
pub struct Outlook {
    pub routes: Vec<Route>,
    pub length: Cost,
    /// `None` from an edit until all of this has been worked out again.
    pub threat: Option<Threat>,
    /// What a walker takes on its way, averaged over the routes.
    pub damage: f64,
    /// Empty unless the player is building.
    pub forbidden: Vec<Cell>,
    /// `None` while the survey of this very board is unfinished, or is switched off.
    pub gains: Option<Vec<Gain>>,
    /// Whether the player has a tower in hand.
    pub building: bool,
    surveyed: Freshness,
}

/// What the edit under the pointer would do.
#[derive(Resource, Default)]
pub struct Preview {
    pub shown: Option<(Edit, Forecast)>,
    /// What a button that is pointed at would do. It takes the place of what is in hand.
    pub asked: Option<Edit>,
    made: Freshness,
}

fn survey(
    mut outlook: ResMut<Outlook>,
    stage: Res<Stage>,
    hand: Res<Hand>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let (wants_gains, building) = (settings.show_gains && stage.is_live(), hand.is_building());
    let game = stage.game();
    if outlook.threat.is_none() {
        let (routes, threat) = (game.board().routes(), game.what_if().threat());
        *outlook = Outlook {
            length: routes.iter().map(|route| route.length).sum(),
            damage: threat.mean_along(&routes),
            routes,
            threat: Some(threat),
            ..default()
        };
    }
    let unsettled = wants_gains != outlook.gains.is_some() || building != outlook.building;
    if unsettled || outlook.surveyed.is_due(game) {
        let began = Instant::now();
        let forbidden = if building { game.what_if().forbidden() } else { Vec::new() };
        let gains = wants_gains.then(|| game.what_if().gains(within_slice(&time))).flatten();
        outlook.bypass_change_detection().surveyed.renew(game, began);
        if (&forbidden, &gains, building) != (&outlook.forbidden, &outlook.gains, outlook.building)
        {
            (outlook.forbidden, outlook.gains, outlook.building) = (forbidden, gains, building);
        }
    }
}

fn preview(mut preview: ResMut<Preview>, stage: Res<Stage>, hand: Res<Hand>) {
    let in_hand = hand.edit(stage.game());
    let Some(edit) =
        preview.bypass_change_detection().asked.take().or(in_hand).filter(|_| stage.is_live())
    else {
        if preview.shown.is_some() {
            preview.shown = None;
        }
        return;
    };
    let game = stage.game();
    if preview.made.is_due(game) || preview.shown.as_ref().is_none_or(|(shown, _)| *shown != edit) {
        let began = Instant::now();
        let forecast = game.what_if().forecast(&edit);
        preview.shown = Some((edit, forecast));
        preview.made.renew(game, began);
    }
}
