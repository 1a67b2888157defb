//! How a game ended, with a chart of its waves.

use super::game_menu::{leave, restart, rewind_button};
use super::*;
use crate::sim::{Outcome, WaveMark};
use facts::number;

/// Time to see the last blow land before the result covers it.
const PAUSE_SECONDS: f32 = 1.0;
const MOST_BARS: usize = 60;
const CHART_HEIGHT: f32 = 54.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SinceEnd>()
        .add_systems(Update, open_at_end.run_if(in_state(Screen::Play)).in_set(Frame::Think))
        .add_observer(|_: On<Restaged>, mut since: ResMut<SinceEnd>| since.0 = 0.0);
}

#[derive(Resource, Default)]
struct SinceEnd(f32);

fn open_at_end(
    stage: If<Res<Stage>>,
    mut since: ResMut<SinceEnd>,
    mut commands: Commands,
    mut hand: ResMut<Hand>,
    time: Res<Time<Real>>,
) {
    if stage.session().is_some() && !stage.is_live() && since.0 < PAUSE_SECONDS {
        hand.put_down();
        since.0 += time.delta_secs();
        if since.0 >= PAUSE_SECONDS {
            commands.trigger(Open::dialog(Dialog::Result));
        }
    }
}

pub(super) fn result(stage: If<Res<Stage>>) -> Element {
    let (game, stage): (_, &Stage) = (stage.game(), &stage);
    let (ledger, setup) = (game.ledger(), game.setup());
    let won = ledger.outcome == Outcome::Won;
    let mut marks = ledger.marks.clone();
    marks.push(WaveMark {
        length: game.board().lengths().into_iter().sum(),
        lives: ledger.lives,
        gold: ledger.gold,
    });
    let summary = format!(
        "{} on {}: wave {}, {} enemies stopped, {} of {} lives kept.",
        setup.level.name,
        setup.difficulty.title(),
        game.waves().called(),
        ledger.kills,
        ledger.lives,
        setup.starting_lives(),
    );
    let axis = row().spread().with(small("Before wave 1")).with(small("At the end"));
    let charts = column()
        .with(chart("Route length", theme::COOL, &marks, |mark| mark.length.cells()))
        .with(chart("Lives", theme::BAD, &marks, |mark| mark.lives.0 as f64))
        .with(chart("Gold in hand", theme::ACCENT, &marks, |mark| mark.gold.0 as f64))
        .with(axis);
    let best = stage.session().and_then(|session| session.best()?.score_on(setup.difficulty));
    let reasons = column()
        .with(verdict::leaks(game))
        .with(verdict::score(game, best.filter(|_| won && setup.challenge.is_none())))
        .with(verdict::earners(game));
    let halves = [reasons, charts].map(|half| half.width(380.0).grow());
    let details = column().with(row().wrap().align(AlignItems::Start).with_all(halves));
    let buttons = row()
        .wrap()
        .centred()
        .with(levels::onward(stage).filter(|_| won).map(|it| it.lit(true)))
        .with(rewind_button(stage).filter(|_| !won).map(|it| it.lit(true)))
        .with(stage.session().map(|_| button("Play again").does(restart)))
        .with(button("See the board").sends(Close))
        .with(levels::back_to_campaign(stage))
        .with(leave(stage));
    let ending = heading(if won { "The base stands" } else { "The base has fallen" });
    let earned = won.then(|| match (setup.is_scored(), &setup.challenge) {
        (true, Some(challenge)) => heading(format!("◆ {}", challenge.name)).inked(theme::ACCENT),
        (true, None) => stars(Style::Logo, ledger.stars(setup)),
        (false, _) => small("A game with another catalog earns no stars."),
    });
    column()
        .with(
            column()
                .centred()
                .gap(0.0)
                .with(ending)
                .with(earned)
                .with(body(summary).inked(theme::MUTED)),
        )
        .with(details.scrolling())
        .with(buttons)
}

/// A bar for each wave, or for every few in a long game.
fn chart(name: &str, color: Color, marks: &[WaveMark], value: fn(&WaveMark) -> f64) -> Element {
    let most = marks.iter().map(value).fold(0.0, f64::max);
    let shown = marks.iter().rev().step_by(marks.len().div_ceil(MOST_BARS)).rev();
    let labelled = marks.len() <= 14;
    let bars = shown.map(|mark| {
        let height = 2.0 + (CHART_HEIGHT - 16.0) * (value(mark) / most.max(1.0)) as f32;
        let bar = Element::default()
            .filled(color)
            .rounded(2.0)
            .laid(|node| (node.height, node.width) = (px(height), percent(100)));
        let slot =
            column().gap(0.0).grow().align(AlignItems::Center).laid(|node| node.flex_basis = px(0));
        slot.with(labelled.then(|| small(number(value(mark).round())))).with(bar)
    });
    let plot = row().gap(3.0).align(AlignItems::End).laid(|node| node.height = px(CHART_HEIGHT));
    let caption =
        row().spread().with(strong(name)).with(small(format!("highest {}", number(most.round()))));
    column().gap(2.0).sunken().padded(10.0, 6.0).with(caption).with(plot.with_all(bars))
}
