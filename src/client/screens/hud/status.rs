//! The top of the window: how the game stands, and the switches for overlays and time.

use super::*;
use crate::client::guide::Medal;
use crate::sim::Mode;
use facts::number;

fn figure((sign, color, value, about): (&str, Color, String, &str)) -> Element {
    let figure =
        row().gap(6.0).padded(theme::GAP, 0.0).laid(|node| node.min_height = px(theme::CONTROL));
    figure.with(strong(sign).inked(color)).with(strong(value)).explained(about)
}

pub(super) fn standing(hud: &Hud) -> Element {
    let (game, length) = (hud.game(), hud.outlook.length.cells());
    let (ledger, setup) = (game.ledger(), game.setup());
    if let Some(par) = &hud.par {
        let (shortest, medal) = (game.board().shortest_length().cells(), par.medal(game));
        let shown = format!("{}{}", number(par.length), if par.is_settled() { "" } else { "…" });
        let goals = Medal::SHARES
            .map(|(medal, share)| format!("{} at {}", medal.title(), number(par.length * share)));
        let figures = [
            (
                "Walls",
                theme::MUTED,
                ledger.gold.to_string(),
                "Walls left. Click one to take it back.",
            ),
            (
                "Route",
                theme::ACCENT,
                number(shortest),
                "The shortest way from any spawn. Make it long.",
            ),
            ("Par", theme::MUTED, shown, "The solver's best. It may be possible to beat it."),
        ];
        return bar()
            .with_all(figures.map(figure))
            .with(
                stars(Style::Heading, medal.map_or(0, |it| it as u8))
                    .tip(column().with_all(goals.map(body))),
            )
            .with(row().padded(theme::TIGHT, 0.0).with(medal.map(|it| strong(it.title()))));
    }
    let counted =
        |value: u64| if setup.mode == Mode::Sandbox { "∞".into() } else { number(value as f64) };
    let of = setup.wave_count().map_or("∞".into(), |count| count.to_string());
    let damage = format!(
        "The length of the routes. A walker takes about {} damage on its way.",
        number(hud.outlook.damage.round())
    );
    let lives = "Lives. Each enemy that reaches the base takes some.";
    let score = "Each beaten wave scores by the length of its route, and an early call by its bonus. A win adds the gold and lives that it kept.";
    let figures = [
        ("♥", theme::BAD, counted(ledger.lives.0), lives),
        ("●", theme::ACCENT, counted(ledger.gold.0), "Gold, from kills and beaten waves."),
        ("Wave", theme::MUTED, format!("{}/{of}", game.waves().called()), "Waves called so far."),
        ("Route", theme::MUTED, number(length), &damage),
        ("Score", theme::MUTED, number(game.score().total().0 as f64), score),
    ];
    bar().with_all(figures.map(figure))
}

pub(super) fn switches(hud: &Hud) -> Element {
    let timed = !hud.game().setup().is_puzzle();
    let gains = "Numbers each cell by how much longer a wall there makes the routes. An empty frame only shifts the route.";
    let damage = "Shows the damage per second on each cell of the routes, in place of the gains.";
    let overlays = bar()
        .with(
            (!hud.rig.is_home())
                .then(|| hud.action("Reframe", Action::FrameBoard, "Shows the whole board again.")),
        )
        .with(
            hud.action("Gains", Action::Gains, gains)
                .lit(hud.settings.show_gains && !hud.settings.shows_damage_in(hud.game())),
        )
        .with(
            timed.then(|| {
                hud.action("Damage", Action::Damage, damage).lit(hud.settings.show_damage)
            }),
        )
        .with(
            timed.then(|| hud.action("Waves", Action::AllWaves, "Shows every wave of this level.")),
        );
    let speeds = Speed::ALL.map(|speed| {
        hud.action(
            &format!("{}×", speed.0),
            Action::Speed,
            "The game plays out the same at any speed.",
        )
        .padded(6.0, 0.0)
        .lit(hud.clock.speed == speed)
        .does(move |world| world.resource_mut::<Clock>().speed = speed)
    });
    let pause =
        hud.action("❚❚", Action::Pause, "Stops time. You can still build.").labelled("Pause");
    let time = timed.then(|| bar().with(pause.lit(hud.clock.paused)).with_all(speeds));
    let menu = bar().with(button("Menu").sends(Open::dialog(Dialog::Menu)));
    row().gap(theme::TIGHT).with(overlays).with(time).with(menu)
}
