//! The notes beside the board: the pause, the lesson, the coach, bosses and a challenge's rules.

use super::*;
use crate::level::EnemyKind;
use crate::sim::{Outcome, Plot};

const WIDTH: f32 = 250.0;

pub(super) fn all(hud: &Hud, ui: &Ui) -> Element {
    let (setup, said) = (hud.game().setup(), |words: &str| note(theme::ACCENT).with(strong(words)));
    let paused =
        (hud.clock.paused && hud.stage.is_live()).then_some("Paused. You can still build.");
    let lesson = hud.lesson.as_ref().map(|lesson| lesson.words.as_str());
    let challenge = setup.challenge.as_ref().map(|challenge| {
        let count =
            challenge.most_towers.map(|most| format!("{} of {most}", hud.game().towers().count()));
        let title = row().spread().with(strong(&challenge.name)).with(count.map(strong));
        note(theme::PANEL_EDGE).with(title).with(small(challenge.rules(&setup.catalog)))
    });
    let mut bosses: Vec<EnemyKind> = hud.menaces.iter().map(|menace| menace.kind).collect();
    bosses.dedup();
    let goes_on = hud.game().ledger().outcome == Outcome::Playing;
    let notes = column()
        .gap(theme::TIGHT)
        .with(paused.map(said))
        .with(hud.advisor.words.as_deref().or(lesson).map(said))
        .with(challenge)
        .with(gates(hud).filter(|_| goes_on).map(|words| note(theme::COOL).with(strong(words))))
        .with_all(bosses.into_iter().filter(|_| goes_on).map(|kind| boss(hud, kind)));
    if ui.is_narrow() { notes } else { notes.width(WIDTH) }
}

fn note(edge: Color) -> Element {
    panel(column()).gap(2.0).edged(2.0, edge).padded(10.0, 6.0).see_through()
}

/// A warning of a gate that is closed now and opens in the next wave or the one after.
fn gates(hud: &Hud) -> Option<String> {
    let (game, called) = (hud.game(), hud.game().waves().called());
    let opens = |&wave: &u32| {
        let mut gates = game.board().fixtures().iter();
        game.setup().wave(wave).is_some()
            && gates.any(|it| it.blocking && it.closed_in(wave) == Some(false))
    };
    let soon = called..=called + u32::from(game.waves().is_calm());
    soon.into_iter().find(opens).map(|wave| format!("A gate opens for wave {}.", wave + 1))
}

fn boss(hud: &Hud, kind: EnemyKind) -> Element {
    let game = hud.game();
    let is_coming =
        game.waves().coming().is_some_and(|wave| wave.groups.iter().any(|it| it.enemy == kind));
    let is_here = !is_coming || game.enemies().iter().any(|view| view.enemy.kind == kind);
    let title = &game.setup().catalog[kind].title;
    let title = match is_here {
        true => format!("{title} is here"),
        false => format!("{title} comes with wave {}", game.waves().called() + 1),
    };
    let mut plots =
        hud.menaces.iter().filter(|menace| menace.kind == kind).map(|menace| &menace.plot);
    let marked = plots.next().map(|plot| match plot {
        Plot::Smash(cells) if cells.is_empty() => {
            "No tower is worth smashing: a thick wall saves nothing."
        }
        Plot::Smash(_) => "The towers marked ! will be smashed. A wall two cells thick is safe.",
        Plot::Silence(_) => {
            "The towers marked … will fall silent. Those set back from the route go on firing."
        }
        Plot::Tunnel { .. } => {
            "The wave skips the route up to the marked burrow, for as long as its leader lives."
        }
    });
    note(theme::BAD)
        .with(strong(title).inked(theme::BAD))
        .with(marked.map(|words| small(words).inked(theme::TEXT)))
}
