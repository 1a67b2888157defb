//! What bosses mean to do and have done: doomed towers, silence, tunnels and rubble.

use bevy::prelude::*;

use super::models::{Figure, ModelMaker};
use super::{Canvas, Pattern, Raised, hue};
use crate::client::guide::Menaces;
use crate::client::shell::Frame;
use crate::client::stage::Stage;
use crate::sim::{Plot, centre};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (mark, lay_props).in_set(Frame::Show));
}

fn mark(mut canvas: ResMut<Canvas>, menaces: Res<Menaces>, stage: If<Res<Stage>>) {
    let (game, layout) = (stage.game(), stage.game().layout());
    for menace in menaces.iter() {
        match &menace.plot {
            Plot::Smash(cells) => {
                for at in cells.iter().map(|&cell| layout.node(cell)) {
                    canvas.ground.ring(at, 0.66, 0.14, hue::MENACE);
                    canvas.air.write(at.raised(1.4), "!", 1.0, hue::MENACE);
                }
            }
            Plot::Silence(cells) => {
                for at in cells.iter().map(|&cell| layout.node(cell)) {
                    canvas.air.write(at.raised(1.4), "…", 0.7, hue::MENACE);
                }
            }
            &Plot::Tunnel { from, to } => {
                let [from, to] = [from, to].map(|cell| layout.node(cell));
                canvas.air.line(
                    from.raised(0.6),
                    to.raised(0.6),
                    0.22,
                    Pattern::Dashes(0.6),
                    hue::MENACE,
                );
                canvas.ground.ring(to, 0.6, 0.14, hue::MENACE);
            }
        }
    }
    for tower in game.towers().filter(|tower| tower.is_silent(game.ledger().tick)) {
        let at = layout.on_terrace(tower.centre(&game.setup().catalog)).raised(0.7);
        canvas.air.sprite(
            at,
            Vec2::splat(0.6),
            Pattern::Disc(0.5),
            Color::srgba(0.2, 0.05, 0.25, 0.6),
        );
        canvas.air.write(at, "✕", 0.6, hue::MENACE);
    }
}

/// Rubble or the mouth of a tunnel, and where it lies.
#[derive(Component, Clone, Copy, PartialEq)]
struct Prop(Figure, Vec3);

fn lay_props(
    present: Query<(Entity, &Prop)>,
    (stage, menaces): (Option<Res<Stage>>, Res<Menaces>),
    mut maker: ModelMaker,
    mut commands: Commands,
) {
    let mut wanted = Vec::new();
    if let Some(game) = stage.as_ref().map(|stage| stage.game()) {
        let prop = |figure, cell| Prop(figure, game.layout().world(centre(cell)));
        wanted.extend(game.board().rubble().iter().map(|&(cell, _)| prop(Figure::Rubble, cell)));
        wanted.extend(menaces.iter().filter_map(|menace| match menace.plot {
            Plot::Tunnel { to, .. } => Some(prop(Figure::Burrow, to)),
            _ => None,
        }));
    }
    for (entity, _) in present.iter().filter(|(_, prop)| !wanted.contains(prop)) {
        commands.entity(entity).despawn();
    }
    for prop in wanted.into_iter().filter(|prop| present.iter().all(|(_, there)| there != prop)) {
        commands.spawn((prop, maker.figure(prop.0), Transform::from_translation(prop.1)));
    }
}
