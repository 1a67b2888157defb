//! Shots, beams, flames and blasts.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::effects::{self, Effects, Form};
use super::facing;
use super::{Canvas, Pattern, Raised, color, hue, over_board};
use crate::client::art;
use crate::client::shell::Frame;
use crate::client::stage::{FLYING_HEIGHT, Stage};
use crate::level::TierSpec;
use crate::sim::{Announcement, axis, centre};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (fire.before(effects::draw), draw_shots)
            .run_if(resource_exists::<Stage>)
            .in_set(Frame::Show),
    );
}

/// How a weapon looks and sounds. It follows from its behaviours, so any catalog's towers have one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WeaponLook {
    Bullet,
    Shell,
    Frost,
    Tracer,
    Beam,
    Flame,
    Blizzard,
    Venom,
    Lightning,
}

impl WeaponLook {
    pub fn of(tier: &TierSpec) -> Self {
        match tier {
            it if it.beam.is_some() => Self::Beam,
            it if it.ring.is_some() && it.chill.is_some() => Self::Blizzard,
            it if it.ring.is_some() => Self::Flame,
            it if it.chain.is_some() => Self::Lightning,
            it if it.chill.is_some() => Self::Frost,
            it if it.poison.is_some() => Self::Venom,
            it if it.splash.is_some() => Self::Shell,
            it if it.shot.is_some() => Self::Bullet,
            _ => Self::Tracer,
        }
    }

    fn tone(self) -> Color {
        match self {
            Self::Frost | Self::Blizzard => hue::FROST,
            Self::Venom => hue::POISON,
            _ => hue::FIRE,
        }
    }
}

fn body_height(flying: bool) -> f32 {
    0.3 + if flying { FLYING_HEIGHT } else { 0.0 }
}

fn fire(mut news: MessageReader<Announcement>, mut effects: ResMut<Effects>, stage: Res<Stage>) {
    let game = stage.game();
    let (catalog, layout) = (&game.setup().catalog, game.layout());
    for news in news.read() {
        if let Announcement::Burst { at, kind, radius } = *news {
            let (at, tone) = (layout.world(at), WeaponLook::of(&catalog[kind].tiers[0]).tone());
            effects.add(Form::Ripple { radius }, at, tone, 0.35);
            effects.add(
                Form::Flash { radius: radius * 0.8 },
                at.raised(0.6),
                tone.with_alpha(0.8),
                0.22,
            );
            effects.sparks(at.raised(0.2), 6, tone);
        }
        let Announcement::Fired { from, kind, grade, ref struck, .. } = *news else { continue };
        let Some(stats) = game.stats_at(from) else { continue };
        let (spec, origin, look) = (&catalog[kind], stats.origin, WeaponLook::of(&stats));
        let (node, heading) = (layout.on_terrace(origin), struck[0].0 - origin);
        let parts = art::tower(spec.model, grade);
        let muzzle_towards = |way| node + Vec3::Y * parts.head_height + facing(way) * parts.muzzle;
        let (accent, muzzle) = (color(art::accent(spec.model)), muzzle_towards(heading));
        let range = stats.range_over(stats.terrace).max(heading.length());
        let bodies =
            struck.iter().map(|&(at, flying)| layout.world(at).raised(body_height(flying)));
        match look {
            WeaponLook::Bullet | WeaponLook::Frost | WeaponLook::Venom => {
                effects.add(Form::Flash { radius: 0.24 }, muzzle, hue::GOLD, 0.08);
            }
            WeaponLook::Shell => effects.add(Form::Flash { radius: 0.45 }, muzzle, hue::DUST, 0.3),
            WeaponLook::Tracer => bodies.for_each(|to| {
                effects.add(Form::Ray { to, width: 0.16 }, muzzle, accent, 0.25);
                effects.sparks(to, 4, Color::WHITE);
            }),
            WeaponLook::Beam => {
                let start = muzzle_towards(axis(heading));
                let to = layout.world(origin + axis(heading) * range).with_y(start.y);
                effects.add(
                    Form::Ray {
                        to: over_board(to, layout),
                        width: 0.36 * stats.beam.map_or(1.0, |beam| beam.width),
                    },
                    start,
                    accent,
                    0.3,
                );
            }
            WeaponLook::Flame | WeaponLook::Blizzard => {
                effects.add(Form::Ripple { radius: range }, node, look.tone(), 0.35);
                effects.puffs(node.raised(0.2), 7, range, look.tone());
                effects.puffs(node.raised(0.3), 5, range * 0.8, look.tone().lighter(0.25));
            }
            WeaponLook::Lightning => {
                bodies.fold(muzzle, |start, end| {
                    let kinks =
                        [0.3, 0.65].map(|share| start.lerp(end, share) + effects.jitter() * 0.25);
                    for (from, to) in [(start, kinks[0]), (kinks[0], kinks[1]), (kinks[1], end)] {
                        effects.add(Form::Ray { to, width: 0.2 }, from, accent, 0.22);
                    }
                    end
                });
            }
        }
    }
}

fn draw_shots(mut canvas: ResMut<Canvas>, stage: Res<Stage>) {
    let game = stage.game();
    for shot in game.projectiles() {
        let (flown, left) = (centre(shot.from).distance(shot.at), shot.at.distance(shot.aim));
        let done = flown / (flown + left).max(0.01);
        let [from, to] = [centre(shot.from), shot.aim].map(|point| game.layout().world(point).y);
        let at = game
            .layout()
            .world(shot.at)
            .with_y((from + 0.65).lerp(to + body_height(shot.high), done));
        let Some(look) = game.setup().catalog.tier(shot.kind, shot.grade()).map(WeaponLook::of)
        else {
            continue;
        };
        if look == WeaponLook::Shell {
            let at = at + Vec3::Y * (done * PI).sin() * (flown + left) * 0.4;
            canvas.air.sprite(at, Vec2::splat(0.22), Pattern::Disc(0.7), hue::FIRE);
            canvas.air.sprite(
                at,
                Vec2::splat(0.13),
                Pattern::Disc(0.0),
                Color::srgb(0.15, 0.13, 0.15),
            );
        } else {
            let tone = look.tone();
            let back = (shot.at - shot.aim).normalize_or_zero() * flown.min(0.45);
            canvas.air.line(at + Vec3::new(back.x, 0.0, back.y), at, 0.17, Pattern::Glow, tone);
            canvas.air.sprite(at, Vec2::splat(0.09), Pattern::Disc(0.2), Color::WHITE);
        }
    }
}
