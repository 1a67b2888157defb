//! Towers fall silent when a sphere around a silencer overlaps their collider.

use bevy::prelude::*;

use crate::sim::board::Sampler;
use crate::sim::enemies::Silencer;
use crate::sim::schedule::{Phase, Tick};
use crate::sim::{Announcement, Gait, Ledger, Stats, Stride, Tower};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, silence.run_if(any_with_component::<Silencer>).in_set(Phase::Sight));
}

fn silence(
    silencers: Query<(&Stride, &Silencer)>,
    mut towers: Query<(&mut Tower, &Stats)>,
    sampler: Sampler,
    ledger: Res<Ledger>,
    mut news: MessageWriter<Announcement>,
) {
    for (stride, silencer) in silencers.iter().filter(|(stride, _)| stride.gait != Gait::Dig) {
        for entity in sampler.touching(stride.point(), silencer.radius) {
            if let Ok((mut tower, stats)) = towers.get_mut(entity)
                && stats.weapon.is_some()
            {
                if !tower.is_silent(ledger.tick) {
                    news.write(Announcement::Silenced { at: tower.at });
                }
                tower.silent_until = tower.silent_until.max(ledger.tick + silencer.lasts);
            }
        }
    }
}
