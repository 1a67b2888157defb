//! What comes next: a wave and the button that calls it, the next puzzle, or more of a replay.

use super::*;
use crate::client::guide::Medal;
use crate::level::Gold;
use crate::sim::Outcome;
use crate::store::Playback;

const MOST_GROUPS: usize = 4;
const PREVIEW_HEIGHT: f32 = 38.0;
const MOST_JUMPS: usize = 30;

pub(super) fn coming(hud: &Hud, pictures: &mut Pictures) -> Option<Element> {
    let game = hud.game();
    if let Some(par) = &hud.par {
        let medal = par.medal(game)?;
        let next = levels::onward(&hud.stage)?.lit(medal == Medal::Gold);
        return Some(bar().with(next));
    }
    let wave = game.waves().coming().filter(|_| hud.stage.is_live())?;
    let setup = game.setup();
    let groups = wave.groups.iter().take(MOST_GROUPS).map(|it| facts::group(pictures, setup, it));
    let more = wave.groups.len().checked_sub(MOST_GROUPS).filter(|&more| more > 0);
    let label = match game.waves().early_bonus() {
        Gold::ZERO => format!("▶ Wave {}", game.waves().called() + 1),
        bonus => format!("▶ Early  +{bonus}"),
    };
    let call =
        hud.action(&label, Action::Wave, "Calling it while the last still marches pays a bonus.");
    let auto = button(if hud.settings.auto_start { "✓ Auto" } else { "Auto" })
        .labelled("Auto")
        .lit(hud.settings.auto_start)
        .explained("Starts each wave as soon as the one before is beaten, in every game.")
        .does(|world| Settings::change(world, |it| it.auto_start ^= true));
    let coming = row()
        .gap(theme::TIGHT)
        .centred()
        .with_all(groups)
        .with(more.map(|it| small(format!("+{it}"))));
    let buttons = row()
        .gap(theme::TIGHT)
        .with(
            call.tip_clears(PREVIEW_HEIGHT)
                .labelled("Next wave")
                .grow()
                .lit(game.waves().is_calm()),
        )
        .with(auto.tip_clears(PREVIEW_HEIGHT));
    Some(
        panel(column())
            .padded(theme::TIGHT, theme::TIGHT)
            .gap(theme::TIGHT)
            .with(coming)
            .with(buttons),
    )
}

pub(super) fn replay(playback: &Playback) -> Element {
    let (waves, present) = (playback.waves(), playback.game().waves().called());
    // A long game shows the waves around the present one.
    let first =
        waves.iter().position(|&wave| wave >= present).unwrap_or(0).saturating_sub(MOST_JUMPS / 2);
    let jumps = waves.into_iter().skip(first).take(MOST_JUMPS).map(|wave| {
        button(wave)
            .padded(theme::TIGHT, 0.0)
            .lit(wave == present)
            .does(move |world| jump_to_wave(world, wave))
    });
    let take_over = button("Take over").lit(true).does(|world| {
        if let PlayedBy::Recording(playback) = &world.resource::<Stage>().played_by {
            let session = playback.take_over();
            games::resume(world, session);
        }
    });
    let done = Element::default()
        .filled(theme::ACCENT)
        .laid(|node| node.width = percent(playback.progress() * 100.0));
    let track = Element::default().filled(theme::WELL).laid(|node| node.height = px(5)).with(done);
    let note = "Recorded under other rules: it is put back on course at each wave.";
    let title = strong(if playback.is_over() { "Replay over" } else { "Replay" });
    panel(column())
        .with(playback.resynced().then(|| small(note)))
        .with(
            row()
                .wrap()
                .gap(theme::TIGHT)
                .with(title.padded(theme::TIGHT, 0.0))
                .with_all(jumps)
                .with(spring())
                .with(take_over.enabled(playback.game().ledger().outcome == Outcome::Playing)),
        )
        .with(track)
}
