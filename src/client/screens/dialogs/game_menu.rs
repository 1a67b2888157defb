//! The menu of a game in play, and rewinding.

use std::sync::Arc;

use super::*;
use crate::sim::Outcome;
use crate::store::Session;

pub(super) fn menu(stage: If<Res<Stage>>) -> Element {
    let stage: &Stage = &stage;
    let (game, level) = (stage.game(), &stage.game().setup().level);
    let over = game.ledger().outcome != Outcome::Playing;
    let own = matches!(stage.played_by, PlayedBy::Player(_)) && !over;
    let restart = stage.session().map(|_| {
        let (text, answer): (_, Choice) =
            ("Your towers and waves so far will be gone.", ("Start again", Arc::new(restart)));
        button("Restart").sends(Open::question("Start this level again?", text, vec![answer]))
    });
    column()
        .with(clipped(heading(&level.name)))
        .with((!level.blurb.is_empty()).then(|| small(&level.blurb)))
        .with(button("Resume").lit(true).sends(Close))
        .with(over.then(|| button("Result").sends(Open::dialog(Dialog::Result))))
        .with(own.then(|| button("Save").sends(Action::Save)))
        .with(game.setup().is_puzzle().then(|| levels::onward(stage)).flatten())
        .with(rewind_button(stage))
        .with(restart)
        .with(button("Settings").sends(Open::dialog(Dialog::Settings)))
        .with(button("Help").sends(Open::dialog(Dialog::Help)))
        .with(leave(stage))
        .scrolling()
}

pub(super) fn restart(world: &mut World) {
    stage::jump(world, |stage| stage.session_mut().map_or(Ok(()), Session::restart));
}

pub(super) fn leave(stage: &Stage) -> Element {
    match stage.played_by {
        PlayedBy::Author(_) => button("Back to the editor").does(editor::come_back),
        _ => button("Title screen").does(|world| {
            stage::put_away(world);
            world.trigger(Go(Screen::Title));
        }),
    }
}

pub(super) fn rewind_button(stage: &Stage) -> Option<Element> {
    let points = stage.session()?.rewind_points();
    (!points.is_empty()).then(|| button("Rewind").sends(Open::dialog(Dialog::Rewind)))
}

pub(super) fn rewind(stage: If<Res<Stage>>) -> Element {
    let waves = stage.session().map(|session| session.rewind_points()).unwrap_or_default();
    let buttons = waves.into_iter().map(|wave| {
        let mark = stage.game().ledger().marks.get(wave as usize - 1);
        let lives = mark.map(|mark| small(format!("♥ {}", facts::number(mark.lives.0 as f64))));
        let face =
            card(column()).centred().gap(0.0).size(52.0, 44.0).with(strong(wave)).with(lives);
        face.labelled(format!("Wave {wave}")).does(move |world| {
            stage::jump(world, |stage| stage.session_mut().map_or(Ok(()), |it| it.rewind(wave)));
        })
    });
    titled("Rewind")
        .with(body("Go back to just before a wave was called, with the towers and gold you had."))
        .with(
            column()
                .with(row().wrap().gap(theme::TIGHT).padded(2.0, 2.0).with_all(buttons))
                .scrolling(),
        )
}
