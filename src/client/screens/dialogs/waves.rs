//! Every wave of a level, to look through.

use super::*;
use crate::level::Wave;
use crate::sim::Game;
use facts::number;

/// The most that are listed at once of a level's own, and how many more of those that never end.
const MOST_WAVES: u32 = 120;
const ENDLESS_AHEAD: u32 = 12;
const MOST_GROUPS: usize = 8;

pub(super) fn all(stage: If<Res<Stage>>, mut pictures: Pictures) -> Element {
    let (game, setup) = (stage.game(), stage.game().setup());
    let first = if setup.wave_count().is_some_and(|count| count <= MOST_WAVES) {
        0
    } else {
        game.waves().beaten()
    };
    let end = (setup.level.waves.len() as u32).max(game.waves().called() + ENDLESS_AHEAD);
    let waves =
        (first..end.min(first + MOST_WAVES)).map_while(|index| Some((index, setup.wave(index)?)));
    let tiles = waves.map(|(index, wave)| tile(game, &mut pictures, index, &wave));
    let grid = row().wrap().align(AlignItems::Stretch).gap(6.0).with_all(tiles);
    titled("Waves")
        .with(small("Point at an enemy to read about it. A banner marks a higher rank."))
        .with(column().with(grid).scrolling())
}

fn tile(game: &Game, pictures: &mut Pictures, index: u32, wave: &Wave) -> Element {
    let (setup, called) = (game.setup(), game.waves().called());
    let health = wave.health(&setup.catalog) * setup.health_factor();
    let title = strong(format!("Wave {}", index + 1)).inked(if index < called {
        theme::MUTED
    } else {
        theme::TEXT
    });
    let state = match index {
        _ if index < called && !game.waves().is_marching(index + 1) => "beaten".to_owned(),
        _ => format!("{} health", number(health.round())),
    };
    let bosses =
        wave.groups.iter().map(|group| &setup.catalog[group.enemy]).filter(|it| it.is_boss());
    let mut warnings: Vec<&str> = bosses.map(|boss| boss.title.as_str()).collect();
    let flies = wave.groups.iter().any(|group| setup.catalog[group.enemy].flies);
    warnings.extend(flies.then_some("flyers"));
    let is_open = game.board().fixtures().iter().any(|it| it.closed_in(index) == Some(false));
    warnings.extend(is_open.then_some("a gate is open"));
    let groups = wave.groups.iter().take(MOST_GROUPS).map(|it| facts::group(pictures, setup, it));
    column()
        .width(264.0)
        .gap(2.0)
        .sunken()
        .padded(theme::GAP, theme::TIGHT)
        .edged(2.0, if index == called { theme::ACCENT } else { Color::NONE })
        .with(row().spread().with(title).with(small(state)))
        .with(row().wrap().gap(theme::TIGHT).with_all(groups))
        .with((!warnings.is_empty()).then(|| small(warnings.join(", ")).inked(theme::BAD)))
}
