//! Choosing the tower or upgrade that does most for its price, without changing any route.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::SliceRandom;

use super::defence::Defence;
use super::lanes::{sample, trodden};
use crate::level::{Gold, Tier, TowerKind};
use crate::nav::{Cell, Route, Size};
use crate::sim::{Command, Game, Stats};

/// How far from a route a tower may stand.
const ROADSIDE: i32 = 2;
/// Weighing a site costs as much as the routes have cells, so this bounds the work in cells.
const CELLS_PER_CHOICE: usize = 20_000;
/// It saves up unless something within its means is at least this good beside the best buy.
const GOOD_ENOUGH: f64 = 0.6;

struct Offer {
    at: Cell,
    /// The tower to build, or `None` to upgrade the one there.
    tower: Option<TowerKind>,
    price: Gold,
    relief_per_gold: f64,
}

/// The best purchase with `purse`, or `None` if it is better to save.
pub fn best_buy(game: &Game, purse: Gold, dice: &mut impl Rng) -> Option<Command> {
    let setup = game.setup();
    let wall = setup.catalog.wall();
    let prices =
        setup.towers().filter(|&it| it != wall).filter_map(|it| setup.price(it, Tier::FIRST));
    if purse < prices.min()? - setup.price(wall, Tier::FIRST)? {
        return None;
    }
    let (routes, lengths) = (sample(game.board().routes()), game.board().lengths());
    let mut offers = offers(game, &routes, dice);
    offers.sort_by(|a, b| b.relief_per_gold.total_cmp(&a.relief_per_gold));
    let best = offers.first()?.relief_per_gold;
    let good = offers.into_iter().take_while(|offer| offer.relief_per_gold >= GOOD_ENOUGH * best);
    good.filter(|offer| offer.price <= purse).find_map(|Offer { at, tower, .. }| match tower {
        None => Some(Command::Upgrade { at }),
        Some(kind) => (game.what_if().preview(kind, at).ok()? == lengths)
            .then(|| Command::Build { tower: game.setup().catalog[kind].name.clone(), at }),
    })
}

fn offers(game: &Game, routes: &[Route], dice: &mut impl Rng) -> Vec<Offer> {
    let (setup, defence) = (game.setup(), Defence::new(game, routes));
    let mut offers = Vec::new();
    let mut offer = |at, kind, tier, around, paid: Gold| {
        let Some((spec, price)) = setup.catalog.tier(kind, tier).zip(setup.price(kind, tier))
        else {
            return;
        };
        let (price, relief) = (price - paid, defence.relief(at, &Stats::new(spec, around)));
        if relief > 0.0 {
            let relief_per_gold = relief / price.0.max(1) as f64;
            let tower = (tier == Tier::FIRST).then_some(kind);
            offers.push(Offer { at, tower, price, relief_per_gold });
        }
    };
    let wall = setup.catalog.wall();
    for tower in game.towers().filter(|tower| tower.kind != wall) {
        offer(tower.at, tower.kind, tower.tier.next(), defence.surroundings(tower.at), Gold::ZERO);
    }
    let kinds: Vec<_> = setup.towers().filter(|&kind| kind != wall).collect();
    for at in sites(game, routes, dice) {
        let paid = game.tower_at(at).map_or(Gold::ZERO, |wall| wall.spent);
        let around = defence.surroundings(at);
        kinds.iter().for_each(|&kind| offer(at, kind, Tier::FIRST, around, paid));
    }
    offers
}

/// Walls and open grass near the routes but not on them.
fn sites(game: &Game, routes: &[Route], dice: &mut impl Rng) -> Vec<Cell> {
    let (trodden, wall) = (trodden(routes), game.setup().catalog.wall());
    let square = Size::new(2 * ROADSIDE + 1, 2 * ROADSIDE + 1);
    let around =
        |cell: Cell| square.cells().map(move |it| cell.offset(it.x - ROADSIDE, it.y - ROADSIDE));
    let near: BTreeSet<_> =
        routes.iter().flat_map(|it| &it.cells).flat_map(|&it| around(it)).collect();
    let is_site = |&cell: &Cell| match game.tower_at(cell) {
        Some(tower) => tower.kind == wall,
        None => game.board().is_open_grass(cell),
    };
    let mut sites: Vec<_> = near.difference(&trodden).copied().filter(is_site).collect();
    let length: usize = routes.iter().map(|route| route.cells.len()).sum();
    sites.partial_shuffle(dice, (CELLS_PER_CHOICE / length.max(1)).max(16)).0.to_vec()
}
