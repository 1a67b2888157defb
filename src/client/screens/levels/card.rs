//! One level in level select: its map, the player's results, and the game that they left in it.

use std::sync::Arc;

use super::*;
use crate::client::guide::Medal;
use crate::level::{Fault, Source};
use crate::sim::{Difficulty, Game, Mode, Setup};
use crate::store::{Best, Entry, LevelPlace, Progress};
use facts::number;

pub struct Card {
    /// The file of one of the player's own.
    place: Option<LevelPlace>,
    read: Result<Playable, Fault>,
}

struct Playable {
    setup: Setup,
    map: Handle<Image>,
    best: Best,
    /// The newest unfinished game.
    left: Option<Entry>,
}

impl Playable {
    fn stars(&self) -> u8 {
        let route = self.best.length.zip(self.setup.level.par.or(self.best.par));
        let medal = route.and_then(|(length, par)| Medal::earned(length, par));
        medal.map_or(self.best.stars(), |medal| medal as u8)
    }

    fn tip(&self) -> Element {
        let (level, best) = (&self.setup.level, &self.best);
        let size = match (level.walls, self.setup.wave_count()) {
            (Some(walls), _) => format!("{walls} walls"),
            (_, Some(waves)) => format!("{waves} waves"),
            _ => "endless".into(),
        };
        let won = Difficulty::ALL.into_iter().filter_map(|difficulty| {
            let name = difficulty.title();
            let stars = best.stars_on(difficulty);
            let score = best.score_on(difficulty).map_or(String::new(), |it| format!("  {it}"));
            (stars > 0).then(|| small(format!("{name}: {}{score}", "★".repeat(stars.into()))))
        });
        column()
            .with(field(&level.name, small(size)))
            .with((!level.blurb.is_empty()).then(|| body(&level.blurb)))
            .with(best.length.map(|length| small(format!("Your best: {}", number(length)))))
            .with_all(won)
            .with(best.wave.map(|wave| small(format!("Endless best: wave {wave}"))))
    }
}

impl Card {
    pub fn new(
        source: Result<Source, Fault>,
        place: Option<LevelPlace>,
        (progress, saves): (&Progress, &[Entry]),
        pictures: &mut Pictures,
    ) -> Self {
        let read = source.and_then(Setup::of).and_then(|setup| {
            // Only sampling shows that a level has no route. The built-in ones are tested.
            if place.is_some() {
                Game::new(setup.clone())?;
            }
            let id = setup.level.id();
            let left = saves.iter().find(|save| save.is_unfinished_game_of(&id)).cloned();
            Ok(Playable { map: pictures.map(&setup.level), best: progress.best(&id), left, setup })
        });
        Self { place, read }
    }

    pub fn is_unbeaten(&self) -> bool {
        self.read.as_ref().is_ok_and(|playable| playable.stars() == 0)
    }

    pub fn show(&self, number: Option<usize>, width: f32, mode: Mode) -> Element {
        let face = match &self.read {
            Ok(playable) => self.playable(playable, number, width, mode),
            Err(fault) => {
                let name = self.place.as_ref().map(LevelPlace::file_name).unwrap_or_default();
                face(width)
                    .with(clipped(strong(&name)))
                    .with(strong("✕ Cannot be played").inked(theme::BAD))
                    .with(small(&fault.cause))
                    .sends(Open::report("This level cannot be played", fault))
            }
        };
        let Some(place) = self.place.clone() else { return face };
        let (what, edited) = (format!("Your level {}.", place.file_name()), place.clone());
        let edit = button("Edit").does(move |world| editor::open_place(world, edited.clone()));
        with_buttons(face, edit, what, move |data| data.delete_level(&place))
    }

    fn playable(
        &self,
        playable: &Playable,
        number: Option<usize>,
        width: f32,
        mode: Mode,
    ) -> Element {
        let (setup, place) = (playable.setup.clone(), self.place.clone());
        let name = setup.level.name.clone();
        let title = number.map_or(name.clone(), |number| format!("{number}  {name}"));
        let map_height = (width * 0.56 - 10.0).min(if setup.is_puzzle() { 88.0 } else { 128.0 });
        let map = picture(playable.map.clone(), map_height * 16.0 / 9.0, map_height);
        let left = playable.left.as_ref().map(|game| badge(format!("▶ {}", game.detail)));
        let score = Difficulty::ALL.into_iter().filter_map(|it| playable.best.score_on(it)).max();
        let score = score.map(|score| {
            let plate = row().padded(6.0, 1.0).rounded(theme::TIGHT).filled(theme::PANEL);
            let plate = plate.with(small(format!("Best {score}")).inked(theme::TEXT));
            plate
                .pinned(Val::Auto, Val::Auto)
                .laid(|node| (node.right, node.bottom) = (px(0), px(0)))
        });
        let style = if width < 200.0 { Style::Small } else { Style::Strong };
        let caption = row().gap(2.0).spread();
        face(width)
            .with(row().centred().with(map).with(left).with(score))
            .with(
                caption
                    .with(clipped(text(style, title).inked(theme::TEXT)))
                    .with(stars(Style::Body, playable.stars())),
            )
            .with((!setup.level.challenges.is_empty()).then(|| self.challenges(playable)))
            .labelled(name)
            .tip(playable.tip())
            .does(move |world| {
                let mode = if setup.is_puzzle() { Mode::Standard } else { mode };
                let difficulty = world.resource::<Settings>().difficulty;
                games::choose(
                    world,
                    Ok(Setup { mode, difficulty, ..setup.clone() }),
                    place.clone(),
                );
            })
    }

    /// A button for each challenge, marked if it has been won.
    fn challenges(&self, playable: &Playable) -> Element {
        let buttons = playable.setup.level.challenges.iter().map(|challenge| {
            let is_won = playable.best.challenges.contains(&challenge.name);
            let (sign, ink) = if is_won { ("◆", theme::ACCENT) } else { ("◇", theme::MUTED) };
            let tip = column()
                .with(field(
                    format!("Challenge: {}", challenge.name),
                    small(if is_won { "won" } else { "" }),
                ))
                .with(body(challenge.rules(&playable.setup.catalog)));
            let setup = Setup { challenge: Some(challenge.clone()), ..playable.setup.clone() };
            let place = self.place.clone();
            card(clipped(small(format!("{sign} {}", challenge.name)).inked(ink)))
                .filled(theme::PANEL)
                .padded(3.0, theme::TIGHT)
                .grow()
                .labelled(&challenge.name)
                .tip(tip)
                .does(move |world| {
                    let difficulty = world.resource::<Settings>().difficulty;
                    games::choose(world, Ok(Setup { difficulty, ..setup.clone() }), place.clone());
                })
        });
        let buttons = row().wrap().gap(2.0).with_all(buttons);
        column().gap(2.0).with(small("Challenges")).with(buttons)
    }
}

/// The card of a level whose changes were never saved.
pub fn unsaved(entry: &Entry, width: f32) -> Element {
    let (opened, deleted) = (entry.clone(), entry.clone());
    let open = move |world: &mut World| editor::open_unsaved(world, opened.clone());
    let face = face(width)
        .with(clipped(strong(&entry.title)))
        .with(small(describe(entry)).inked(theme::ACCENT));
    let what = format!("The unsaved changes to {}.", entry.title);
    with_buttons(face.does(open.clone()), button("Open").does(open), what, move |data| {
        data.delete(&deleted)
    })
}

fn face(width: f32) -> Element {
    card(column()).width(width).padded(theme::GAP, 6.0).gap(theme::TIGHT)
}

fn badge(words: String) -> Element {
    let badge = row().padded(6.0, 2.0).rounded(theme::TIGHT).with(small(words)).lit(true);
    badge.pinned(px(0), px(2)).laid(|node| node.max_width = percent(100))
}

/// Adds a row with a button, and one that deletes `what` after asking.
fn with_buttons(
    face: Element,
    first: Element,
    what: String,
    delete: impl Fn(&PlayerData) + Send + Sync + 'static,
) -> Element {
    let question = Open::deletion(what, Arc::new(move |world| delete(world.resource())));
    let buttons =
        [first, button("Delete").sends(question)].map(|it| it.grow().filled(theme::PANEL));
    face.with(spring()).with(row().gap(theme::TIGHT).with_all(buttons))
}
