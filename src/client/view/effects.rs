//! Dust, sparks, ripples and rising numbers for what the game announces.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Canvas, Pattern, Raised, ease_out, hue};
use crate::client::shell::{Frame, Settings};
use crate::client::stage::{FLYING_HEIGHT, Restaged, Stage};
use crate::level::Gold;
use crate::sim::Announcement;

/// Past this many at once, more would add cost and nothing to see.
const MOST_EFFECTS: usize = 2500;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Effects { live: Vec::new(), dice: Xoshiro256PlusPlus::seed_from_u64(0) })
        .add_systems(
            Update,
            (announce.run_if(resource_exists::<Stage>), draw).chain().in_set(Frame::Show),
        )
        .add_observer(|_: On<Restaged>, mut effects: ResMut<Effects>| effects.live.clear());
}

pub enum Form {
    /// Thrown from its place, and pulled down by `gravity`.
    Mote {
        velocity: Vec3,
        gravity: f32,
        radius: f32,
    },
    /// A ring that spreads over the ground.
    Ripple {
        radius: f32,
    },
    Flash {
        radius: f32,
    },
    Ray {
        to: Vec3,
        width: f32,
    },
    Rising(String),
}

struct Effect {
    form: Form,
    at: Vec3,
    color: Color,
    lasts: f32,
    age: f32,
}

#[derive(Resource)]
pub struct Effects {
    live: Vec<Effect>,
    dice: Xoshiro256PlusPlus,
}

impl Effects {
    pub fn add(&mut self, form: Form, at: Vec3, color: Color, lasts: f32) {
        if self.live.len() < MOST_EFFECTS {
            self.live.push(Effect { form, at, color, lasts, age: 0.0 });
        }
    }

    /// A random offset, at most 1 each way.
    pub fn jitter(&mut self) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.dice.random_range(-1.0..1.0)))
    }

    /// Soft puffs that roll out along the ground as far as `reach`.
    pub fn puffs(&mut self, at: Vec3, count: u8, reach: f32, color: Color) {
        const LASTS: f32 = 0.45;
        for n in 0..count {
            let way = Vec2::from_angle(TAU * f32::from(n) / f32::from(count) + self.jitter().x);
            let way = Vec3::new(way.x, 0.2, way.y) * reach;
            let mote = Form::Mote { velocity: way * 0.6 / LASTS, gravity: 0.0, radius: 0.22 };
            self.add(mote, at + way * 0.4 + Vec3::Y * 0.15, color, LASTS);
        }
    }

    /// Small bits that fly up and fall.
    pub fn sparks(&mut self, at: Vec3, count: u8, color: Color) {
        for _ in 0..count {
            let velocity = self.jitter() * Vec3::new(1.8, 1.0, 1.8) + Vec3::Y * 2.8;
            self.add(Form::Mote { velocity, gravity: 11.0, radius: 0.085 }, at, color, 0.55);
        }
    }

    fn pay(&mut self, at: Vec3, gold: Gold) {
        if gold > Gold::ZERO {
            self.add(Form::Rising(format!("+{gold}")), at, hue::GOLD, 0.9);
        }
    }
}

fn announce(
    mut news: MessageReader<Announcement>,
    mut effects: ResMut<Effects>,
    stage: Res<Stage>,
) {
    let (catalog, layout) = (&stage.game().setup().catalog, stage.game().layout());
    let above = |point, height| layout.world(point).raised(height);
    for news in news.read() {
        match *news {
            Announcement::Built { at } => effects.puffs(layout.node(at), 8, 1.0, hue::DUST),
            Announcement::Upgraded { at } => {
                effects.add(Form::Ripple { radius: 1.1 }, layout.node(at), hue::GOLD, 0.5);
                effects.sparks(layout.node(at).raised(0.7), 14, hue::GOLD);
            }
            Announcement::Sold { at, refund } => {
                effects.puffs(layout.node(at), 6, 0.6, hue::DUST);
                effects.pay(layout.node(at).raised(0.8), refund);
            }
            Announcement::Moved { from, price } => {
                effects.puffs(layout.node(from), 6, 0.6, hue::DUST);
                if price > Gold::ZERO {
                    let cost = Form::Rising(format!("−{price}"));
                    effects.add(cost, layout.node(from).raised(0.8), hue::GOLD, 0.9);
                }
            }
            Announcement::Smashed { at, refund } => {
                effects.add(Form::Ripple { radius: 2.0 }, layout.node(at), hue::MENACE, 0.6);
                effects.puffs(layout.node(at), 14, 1.5, hue::DUST);
                effects.sparks(layout.node(at).raised(0.5), 24, hue::DUST);
                effects.pay(layout.node(at).raised(0.8), refund);
            }
            Announcement::Silenced { at } => effects.puffs(layout.node(at), 6, 0.6, hue::AIR),
            Announcement::BoulderCleared { at } | Announcement::GateMoved { at } => {
                effects.puffs(above(at, 0.1), 14, 1.7, hue::DUST);
            }
            Announcement::WaveCalled { bonus, .. } => {
                for (place, &spawn) in
                    stage.game().board().maze().course().spawns.iter().enumerate()
                {
                    effects.add(Form::Ripple { radius: 2.0 }, layout.node(spawn), hue::AIR, 0.8);
                    effects.pay(
                        layout.node(spawn).raised(1.3),
                        if place == 0 { bonus } else { Gold::ZERO },
                    );
                }
            }
            Announcement::WaveBeaten { reward, .. } => {
                effects.pay(
                    layout.node(stage.game().board().maze().course().base[0]).raised(1.9),
                    reward,
                );
            }
            Announcement::Healed { at, radius } => {
                effects.add(
                    Form::Ripple { radius },
                    above(at, 0.0),
                    hue::HEAL.with_alpha(0.7),
                    0.5,
                );
            }
            Announcement::Vaulted { at } => effects.puffs(above(at, 0.0), 5, 0.5, hue::HOP),
            Announcement::TurnedBack { at } => {
                effects.add(Form::Rising("↶".into()), above(at, 1.0), hue::FIRE, 0.8);
            }
            Announcement::Killed { at, kind, bounty } => {
                let body = above(at, if catalog[kind].flies { FLYING_HEIGHT } else { 0.0 } + 0.3);
                effects.add(Form::Flash { radius: 0.55 }, body, Color::WHITE, 0.16);
                effects.sparks(body, 7, Color::srgb(0.35, 0.08, 0.3));
                effects.pay(body + Vec3::Y * 0.6, bounty);
            }
            Announcement::Leaked { at, harm } => {
                effects.add(Form::Ripple { radius: 2.2 }, above(at, 0.0), hue::REFUSED, 0.6);
                effects.sparks(above(at, 0.8), 10, hue::FIRE);
                effects.add(Form::Rising(format!("−{harm}")), above(at, 1.7), hue::REFUSED, 1.2);
            }
            Announcement::Undone
            | Announcement::BuildDropped { .. }
            | Announcement::BuildCancelled { .. }
            | Announcement::Fired { .. }
            | Announcement::Burst { .. } => {}
        }
    }
}

pub(super) fn draw(
    mut effects: ResMut<Effects>,
    mut canvas: ResMut<Canvas>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let lively = !settings.reduced_motion;
    for effect in &mut effects.live {
        let Effect { at, age, .. } = *effect;
        let done = age / effect.lasts;
        let color = effect.color.with_alpha(effect.color.alpha() * (1.0 - done * done));
        let spread = if lively { 0.3 + 0.7 * ease_out(done) } else { 1.0 };
        match effect.form {
            Form::Mote { velocity, gravity, radius } if lively => {
                let at = at + velocity * age - Vec3::Y * gravity * age * age / 2.0;
                let fade = if gravity > 0.0 { 0.1 } else { 0.6 };
                canvas.air.sprite(
                    at,
                    Vec2::splat(radius * (1.0 - 0.5 * done)),
                    Pattern::Disc(fade),
                    color,
                );
            }
            Form::Mote { .. } => {}
            Form::Ripple { radius } => canvas.ground.ring(at, radius * spread, 0.12, color),
            Form::Flash { radius } => {
                canvas.air.sprite(at, Vec2::splat(radius * spread), Pattern::Disc(0.7), color);
            }
            Form::Ray { to, width } => {
                canvas.air.line(at, to, width * (1.0 - 0.5 * done), Pattern::Glow, color)
            }
            Form::Rising(ref text) => {
                canvas.air.write(at + Vec3::Y * 0.7 * spread, text, 0.6, color)
            }
        }
        effect.age += time.delta_secs();
    }
    effects.live.retain(|effect| effect.age < effect.lasts);
}
