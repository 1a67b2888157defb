//! Choosing the tower or upgrade that does most for its price, without changing any route.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::SliceRandom;

use super::blueprint::wealth;
use super::defence::Defence;
use super::lanes::{Passage, sample, trodden};
use super::outlook::Outlook;
use crate::level::{Gold, Grade, TowerKind, TowerSpec};
use crate::nav::{Cell, Size};
use crate::sim::{Command, Game, Scenario, Tower, cell_at, centre};

/// How far from a route a tower may stand.
const ROADSIDE: i32 = 2;
/// Weighing a site costs as much as the routes have cells, so this bounds the work in cells.
const CELLS_PER_CHOICE: usize = 10_000;
/// It saves up unless something within its means is at least this good beside the best buy.
const GOOD_ENOUGH: f64 = 0.8;
/// With this share of its wealth in hand it cannot afford to wait, and takes a poorer buy.
const MOST_SAVED: f64 = 0.15;
const BETTER_THAN_NOTHING: f64 = 0.4;
/// A first tier that does less than this share of the best of its kind so far is not looked beyond.
const PROMISING: f64 = 0.45;

struct Offer {
    /// As it would stand.
    tower: Tower,
    price: Gold,
    relief_per_gold: f64,
}

/// The best purchase with `purse`, or `None` if it is better to save. It is of a kind that
/// `is_wanted`, if any of those would help.
pub fn best_buy(
    game: &Game,
    purse: Gold,
    is_wanted: impl Fn(TowerKind) -> bool,
    keep_clear: &BTreeSet<Cell>,
    dice: &mut impl Rng,
) -> Option<Command> {
    let (setup, wall) = (game.setup(), game.setup().catalog.wall());
    let prices =
        setup.towers().filter(|&it| it != wall).filter_map(|it| setup.price(it, Grade::FIRST));
    if purse < prices.min()? - setup.price(wall, Grade::FIRST)? {
        return None;
    }
    let (mut offers, lengths) = (offers(game, keep_clear, dice), game.board().lengths());
    if offers.iter().any(|offer| is_wanted(offer.tower.kind)) {
        offers.retain(|offer| is_wanted(offer.tower.kind));
    }
    offers.sort_by(|a, b| b.relief_per_gold.total_cmp(&a.relief_per_gold));
    let best = offers.first()?.relief_per_gold;
    let may_save = purse < wealth(game, purse).scaled(MOST_SAVED);
    let least = best * if may_save { GOOD_ENOUGH } else { BETTER_THAN_NOTHING };
    let good = offers.into_iter().take_while(|offer| offer.relief_per_gold >= least);
    good.filter(|offer| offer.price <= purse).find_map(|Offer { tower, .. }| {
        let (at, spec) = (tower.at, &setup.catalog[tower.kind]);
        if tower.grade() != Grade::FIRST {
            let branch = spec.branch(tower.grade()).map(|branch| branch.name.clone());
            return Some(Command::Upgrade { at, branch });
        }
        (game.what_if().preview(tower.kind, at).ok()? == lengths)
            .then(|| Command::Build { tower: spec.name.clone(), at })
    })
}

fn offers(game: &Game, keep_clear: &BTreeSet<Cell>, dice: &mut impl Rng) -> Vec<Offer> {
    let (setup, scenario, outlook) = (game.setup(), game.what_if().scenario(), Outlook::of(game));
    let (defence, wall) = (Defence::new(&scenario, &outlook), setup.catalog.wall());
    let (mut offers, mut best) = (Vec::new(), vec![0.0_f64; setup.catalog.towers.len()]);
    let mut offer = |tower: Tower, price: Gold| {
        let best = &mut best[tower.kind.0];
        // A purchase is as good as the best that it leads to, for all that that would cost.
        let (mut forms, mut relief_per_gold) = (vec![(tower, price)], 0.0_f64);
        while let Some((form, cost)) = forms.pop() {
            let relief = defence.relief(form.at, &scenario.stats(&form));
            relief_per_gold = relief_per_gold.max(relief / cost.0.max(1) as f64);
            // Most sites are poor ones, and what a tower could become there is not worth working out.
            if form.grade() == Grade::FIRST && relief_per_gold < PROMISING * *best {
                break;
            }
            forms.extend(
                setup.upgrades(&form).map(|(grade, more)| (form.with_grade(grade), cost + more)),
            );
        }
        *best = best.max(relief_per_gold);
        offers.extend((relief_per_gold > 0.0).then_some(Offer { tower, price, relief_per_gold }));
    };
    for tower in scenario.towers() {
        setup.upgrades(tower).for_each(|(grade, price)| offer(tower.with_grade(grade), price));
    }
    let (trodden, is_full) = (&trodden(&scenario.routes) | keep_clear, room_left(game) == 0);
    let is_site = |cell| match scenario.tower_at(cell) {
        Some(tower) => tower.kind == wall,
        None => game.board().is_open_grass(cell) && !trodden.contains(&cell) && !is_full,
    };
    for at in sites(&scenario, &outlook, is_site, dice) {
        for kind in setup.towers().filter(|&kind| kind != wall) {
            let square: Vec<Cell> = setup.catalog[kind].cells(at).collect();
            if square.iter().all(|&cell| is_site(cell)) && setup.level.relief.is_level(&square) {
                let walls = square.iter().filter_map(|&cell| scenario.tower_at(cell));
                let price = setup.price(kind, Grade::FIRST).unwrap_or_default();
                offer(Tower::new(at, kind, price), price - walls.map(|wall| wall.spent).sum());
            }
        }
    }
    offers
}

/// Whether a tower reaches so few cells that it is wasted once the route moves.
pub fn is_narrow(tower: &TowerSpec) -> bool {
    let first = &tower.tiers[0];
    first.beam.is_some() || first.ring.is_some()
}

/// How many more towers a challenge allows.
pub fn room_left(game: &Game) -> usize {
    let most = game.setup().most_towers();
    most.map_or(usize::MAX, |most| (most as usize).saturating_sub(game.towers().count()))
}

/// Some of the sites near the routes, and under the air lanes if flyers are coming.
fn sites(
    scenario: &Scenario,
    outlook: &Outlook,
    is_site: impl Fn(Cell) -> bool,
    dice: &mut impl Rng,
) -> Vec<Cell> {
    let mut ways: Vec<Cell> =
        sample(scenario.routes.clone()).into_iter().flat_map(|it| it.cells).collect();
    let length = ways.len();
    if outlook.foes.iter().any(|foe| foe.approach.passage == Passage::Air) {
        for &[from, to] in outlook.air_lanes.iter().flat_map(|lane| lane.array_windows()) {
            let (from, to) = (centre(from), centre(to));
            ways.extend(
                (0..from.distance(to) as u32)
                    .map(|step| cell_at(from.move_towards(to, step as f32))),
            );
        }
    }
    let square = Size::new(2 * ROADSIDE + 1, 2 * ROADSIDE + 1);
    let around =
        |cell: Cell| square.cells().map(move |it| cell.offset(it.x - ROADSIDE, it.y - ROADSIDE));
    let near: BTreeSet<Cell> = ways.into_iter().flat_map(around).collect();
    let mut sites: Vec<_> = near.into_iter().filter(|&cell| is_site(cell)).collect();
    sites.partial_shuffle(dice, (CELLS_PER_CHOICE / length.max(1)).max(16)).0.to_vec()
}
