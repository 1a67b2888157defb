//! Refuses snapshots that play could not have led to, so that whatever is accepted can be played.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::Snapshot;
use crate::level::{EnemyKind, Gold, Grade, Group, Lives, Terrain, TowerKind, Wave};
use crate::nav::{Cell, Moves};
use crate::sim::enemies::{Chilled, air_lane};
use crate::sim::{Gait, Game, Layout, Outcome, Setup, Stride, Tower, WaitingBuild};

/// The largest count or tick. JSON readers in other languages lose digits beyond it.
pub(super) const MOST: u64 = 1 << 53;
const MOST_HEALTH: f64 = 1e100;
const MOST_WAVES: u32 = 1_000_000_000;
const LONGEST_CHILL: f64 = 3600.0;

fn require(holds: bool, what: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("{what} is out of range")) }
}

fn is_amount(value: f64) -> bool {
    (0.0..=MOST_HEALTH).contains(&value)
}

pub(super) fn check_values(snapshot: &Snapshot, setup: &Setup) -> Result<(), String> {
    let Snapshot { ledger, waves, towers, enemies, projectiles, history, .. } = snapshot;
    let (catalog, map) = (&setup.catalog, &setup.level.map);
    let is_enemy = |kind: EnemyKind| kind.0 < catalog.enemies.len();
    let is_tier = |kind: TowerKind, grade: Grade| catalog.tier(kind, grade).is_some();
    let square = |tower: &Tower| catalog[tower.kind].cells(tower.at).collect::<Vec<_>>();
    let is_tower = |tower: &Tower| {
        is_tier(tower.kind, tower.grade())
            && square(tower).iter().all(|&cell| map.get(cell) == Some(Terrain::Grass))
            && setup.level.relief.is_level(&square(tower))
            && tower.spent <= Gold::MAX
            && is_amount(tower.damage)
    };

    let is_chill = |chill: &Chilled| {
        (0.01..=1.0).contains(&chill.speed)
            && (chill.until - ledger.tick).seconds() <= LONGEST_CHILL
    };
    let is_spawn = |place: usize| place < map.size().area();

    require(ledger.tick.0 <= MOST && snapshot.last_enemy.0 <= MOST, "the tick or an id")?;
    let ids: BTreeSet<_> = towers.iter().map(|tower| tower.id).collect();
    let mut last_ids = history.iter().filter_map(|step| step.last_id).chain([snapshot.last_tower]);
    let is_counted = ids.last().is_none_or(|&id| id <= snapshot.last_tower);
    require(
        ids.len() == towers.len() && is_counted && last_ids.all(|id| id.0 <= MOST),
        "a tower's id",
    )?;
    require(ledger.gold <= Gold::MAX, "the gold")?;
    let lost = ledger.outcome == Outcome::Lost;
    require(
        ledger.lives <= setup.starting_lives() && lost == (ledger.lives == Lives(0)),
        "the lives",
    )?;
    require(waves.called <= setup.wave_count().unwrap_or(MOST_WAVES), "the wave")?;
    require(ledger.marks.len() == waves.called as usize, "the number of marks")?;
    require(is_spawn(waves.next_spawn), "the next spawn")?;
    require(waves.marching.is_sorted_by(|a, b| a.number < b.number), "the order of the waves")?;
    for wave in &waves.marching {
        let numbered = (1..=waves.called).contains(&wave.number);
        require(numbered && wave.called_at <= ledger.tick, "a marching wave")?;
        for column in &wave.columns {
            let counted = column.entered <= column.count && column.count <= Wave::MAX_ENEMIES;
            let timed = [column.gap, column.delay].iter().all(|it| Group::WAITS.contains(it));
            let sound =
                is_enemy(column.enemy) && is_amount(column.health) && is_spawn(column.first_spawn);
            require(counted && timed && sound, "a group of a wave")?;
        }
    }

    require(towers.iter().all(is_tower) && towers.is_sorted_by(|a, b| a.at < b.at), "a tower")?;
    let mut covered = BTreeSet::new();
    require(towers.iter().flat_map(square).all(|cell| covered.insert(cell)), "a tower's place")?;
    let is_marching = |wave| waves.marching.binary_search_by_key(&wave, |it| it.number).is_ok();
    let lies = |&(cell, wave): &(Cell, u32)| map.size().contains(cell) && is_marching(wave);
    require(snapshot.rubble.iter().all(lies), "some rubble")?;
    require(ledger.leaks.iter().all(|(leak, _)| is_enemy(leak.kind)), "a leak")?;
    for step in history.iter() {
        let fits = |&(cell, tower): &(Cell, Option<Tower>)| {
            tower.is_none_or(|tower| tower.at == cell && is_tower(&tower))
        };
        let empties = |&(cell, before): &(Cell, Option<Tower>)| before.is_none().then_some(cell);
        let restored =
            step.before.iter().filter_map(|it| it.1).filter(is_tower).flat_map(|it| square(&it));
        let mut named: Vec<Cell> = restored.chain(step.before.iter().filter_map(empties)).collect();
        named.sort_unstable();
        let distinct = named.is_sorted_by(|a, b| a < b);
        let priced = step.paid.max(step.received) <= Gold::MAX;
        require(distinct && priced && step.before.iter().all(fits), "a step to undo")?;
        let waits =
            |it: &WaitingBuild| map.size().contains(it.at) && is_tier(it.kind, Grade::FIRST);
        require(step.waiting.iter().all(waits), "a waiting build")?;
    }

    require(enemies.is_sorted_by(|a, b| a.enemy.id < b.enemy.id), "the order of the enemies")?;
    for view in enemies {
        let (enemy, health) = (view.enemy, view.health);
        let known = is_enemy(enemy.kind) && enemy.id <= snapshot.last_enemy;
        let marching =
            is_marching(enemy.wave) && enemy.spawn.is_none_or(|it| map.size().contains(it));
        let poisoned = health.poison.iter().all(|it| is_amount(it.left) && is_amount(it.per_tick));
        let amounts = [enemy.strength, health.now, health.full, health.shield];
        let alive = amounts.into_iter().all(is_amount) && health.now <= health.full;
        let paced =
            view.pace.chill.iter().all(is_chill) && (0.0..=f32::MAX).contains(&view.pace.walked);
        require(known && marching && alive && poisoned && paced, "an enemy")?;
    }
    require(snapshot.weaker_chills.values().flatten().all(is_chill), "a chill")?;

    let extent = Layout::of(&setup.level).extent();
    let on_board = |point: Vec2| Rect::from_corners(Vec2::NEG_ONE, extent).contains(point);
    for shot in projectiles {
        let placed = on_board(shot.at) && on_board(shot.aim);
        let deals = is_amount(shot.damage) && is_amount(shot.poison);
        require(placed && is_tier(shot.kind, shot.grade()) && deals, "a shot")?;
    }
    Ok(())
}

/// Checks every enemy's stride against the sampled board.
pub(super) fn check_strides(snapshot: &Snapshot, game: &Game) -> Result<(), String> {
    let (maze, setup) = (game.board().maze(), game.setup());
    let size = maze.grid().size();
    snapshot.enemies.iter().try_for_each(|view| {
        let (spec, stride) = (&setup.catalog[view.enemy.kind], view.stride);
        let Stride { gait, leg, from, next, travelled, .. } = stride;
        let placed = size.contains(from) && size.contains(next) && leg <= maze.last_leg();
        require(placed && spec.flies == (gait == Gait::Fly), "an enemy's place")?;
        let span = ((next.x - from.x).abs(), (next.y - from.y).abs());
        let possible = match gait {
            Gait::Fly => air_lane(maze.course(), leg, from).next() == Some(next),
            Gait::Hop => matches!(span, (2, 0) | (0, 2)),
            Gait::Dig => from != next,
            Gait::Walk if !maze.grid().relief().allows(from, next) => false,
            Gait::Walk if span == (1, 1) => setup.level.moves == Moves::Eight,
            Gait::Walk => span.0 + span.1 == 1,
        };
        let clear = stride.held().all(|cell| maze.remaining(leg, cell).is_some());
        let begun = (0.0..stride.length()).contains(&travelled);
        let vault = !view.can_vault || (spec.vaults && gait != Gait::Hop);
        require(
            possible && clear && begun && vault && view.smashes <= spec.breaks,
            "an enemy's step",
        )
    })
}
