//! How enemies recover: shields recharge, trolls regrow and healers mend.

use bevy::prelude::*;

use super::{Crowd, Healer, Health, Position, Regrows, Shielded, Sighting, harm};
use crate::level::{Heal, Ticks};
use crate::sim::schedule::{Phase, Tick};
use crate::sim::{Announcement, Ledger};

pub(super) fn plugin(app: &mut App) {
    let recover = (recharge, regrow, heal).chain().after(harm::take_poison).before(harm::die);
    app.add_systems(Tick, recover.in_set(Phase::Resolve));
}

impl Health {
    fn can_mend(&self) -> bool {
        self.now > 0.0 && self.now < self.full && self.poison.is_none()
    }

    fn mend(&mut self, share: f64) {
        self.now = (self.now + share * self.full).min(self.full);
    }
}

fn regrow(mut enemies: Query<(&mut Health, &Regrows)>) {
    for (mut health, share) in enemies.iter_mut().filter(|(health, _)| health.can_mend()) {
        health.mend(**share / Ticks::PER_SECOND as f64);
    }
}

fn recharge(mut enemies: Query<(&mut Health, &Shielded)>, ledger: Res<Ledger>) {
    for (mut health, shield) in &mut enemies {
        if ledger.tick - health.last_hit > shield.delay {
            let whole = shield.share * health.full;
            let gain = whole * shield.recharge / Ticks::PER_SECOND as f64;
            health.shield = (health.shield + gain).min(whole);
        }
    }
}

/// All healers pulse on the same beat, and an enemy takes only the best pulse that reaches it:
/// otherwise a pack of healers could not be killed.
fn heal(
    healers: Query<(&Position, &Healer)>,
    mut patients: Query<&mut Health>,
    crowd: Res<Crowd>,
    ledger: Res<Ledger>,
    mut news: MessageWriter<Announcement>,
) {
    let mut pulses: Vec<(Heal, Crowd)> = Vec::new();
    for (position, &Healer(heal)) in &healers {
        if !ledger.tick.0.is_multiple_of(heal.every.0) {
            continue;
        }
        news.write(Announcement::Healed { at: position.now, radius: heal.radius });
        if pulses.iter().all(|(known, _)| *known != heal) {
            let alike = |it: &Sighting| healers.get(it.entity).is_ok_and(|it| **it.1 == heal);
            pulses.push((heal, crowd.only(alike)));
        }
    }
    if pulses.is_empty() {
        return;
    }
    // The wounded look for a healer, and not the other way round, since they can stop at the first.
    pulses.sort_unstable_by(|a, b| b.0.share.total_cmp(&a.0.share));
    for patient in crowd.iter() {
        let reaches = |(heal, healers): &&(Heal, Crowd)| {
            healers.near(patient.at, heal.radius).any(|healer| healer.id != patient.id)
        };
        if let Ok(mut health) = patients.get_mut(patient.entity)
            && health.can_mend()
            && let Some((heal, _)) = pulses.iter().find(reaches)
        {
            health.mend(heal.share);
        }
    }
}
