//! Whom one shot strikes. However its behaviours combine, it strikes each enemy once.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use crate::level::{Chain, Splash};
use crate::sim::EnemyId;
use crate::sim::enemies::{Crowd, Sighting};

/// The victims of one shot so far, each with the share of the damage that it takes.
pub(super) struct Spread<'a> {
    pub victims: Vec<(Sighting, f64)>,
    struck: HashSet<EnemyId>,
    crowd: &'a Crowd,
    hits_air: bool,
}

impl<'a> Spread<'a> {
    pub fn new(crowd: &'a Crowd, hits_air: bool) -> Self {
        Self { victims: Vec::new(), struck: HashSet::new(), crowd, hits_air }
    }

    fn can_strike(&self, enemy: &Sighting) -> bool {
        (self.hits_air || !enemy.flying) && !self.struck.contains(&enemy.id)
    }

    /// Strikes these in full, in the order that they entered.
    pub fn strike<'e>(&mut self, enemies: impl IntoIterator<Item = &'e Sighting>) {
        let mut fresh: Vec<_> = enemies.into_iter().filter(|it| self.can_strike(it)).collect();
        fresh.sort_unstable_by_key(|enemy| enemy.id);
        self.struck.extend(fresh.iter().map(|enemy| enemy.id));
        self.victims.extend(fresh.into_iter().map(|&enemy| (enemy, 1.0)));
    }

    pub fn splash(&mut self, at: Vec2, splash: &Splash) {
        self.strike(self.crowd.near(at, splash.radius));
    }

    /// Jumps from a point to the nearest enemy that it has not struck, weaker each time.
    pub fn chain(&mut self, mut at: Vec2, chain: &Chain) {
        let mut share = 1.0;
        for _ in 0..chain.jumps {
            let fresh = self.crowd.near(at, chain.reach).filter(|it| self.can_strike(it));
            let distance = |enemy: &Sighting| enemy.at.distance_squared(at);
            let nearest =
                fresh.min_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id)));
            let Some(&next) = nearest else { break };
            (at, share) = (next.at, share * chain.falloff);
            self.struck.insert(next.id);
            self.victims.push((next, share));
        }
    }
}
