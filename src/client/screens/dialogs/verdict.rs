//! Why a game went as it did: its score, what leaked, and which towers earned their price.

use std::cmp::Reverse;

use super::*;
use crate::level::{Gold, Points};
use crate::nav::Cell;
use crate::sim::{Earnings, Game, Leak, Outcome, Way, centre};
use facts::number;

const MOST_LEAKS: usize = 4;
const MOST_EARNERS: usize = 8;
/// A tower earned its price if its damage for each gold is at least this share of the average.
const FAIR_SHARE: f64 = 0.75;
/// Gold in hand is worth a word once it is this share of that in towers.
const IDLE_SHARE: f64 = 0.25;

fn section(title: &str, figure: impl ToString) -> Element {
    let caption = row().spread().with(strong(title)).with(strong(figure).inked(theme::ACCENT));
    column().gap(2.0).sunken().padded(10.0, 6.0).with(caption)
}

fn line(name: impl ToString, value: Element) -> Element {
    row()
        .spread()
        .with(small(name).inked(theme::TEXT))
        .with(value.laid(|node| node.flex_shrink = 0.0))
}

pub(super) fn score(game: &Game, best: Option<Points>) -> Element {
    let score = game.score();
    let parts = [
        ("Maze", score.maze),
        ("Early waves", score.early),
        ("Gold kept", score.thrift),
        ("Lives kept", score.lives),
    ];
    // The last two are earned only by a win.
    let earned = if game.ledger().outcome == Outcome::Won { 4 } else { 2 };
    let best = best.map(|best| match best > score.total() {
        true => small(format!("Your best here is {best}.")),
        false => small("That is your best here.").inked(theme::GOOD),
    });
    section("Score", score.total())
        .with_all(parts.into_iter().take(earned).map(|(name, it)| line(name, small(it))))
        .with(best)
}

pub(super) fn leaks(game: &Game) -> Element {
    let catalog = &game.setup().catalog;
    let lives = |&(leak, count): &(Leak, u64)| count.saturating_mul(catalog[leak.kind].harm.0);
    let mut leaks = game.ledger().leaks.to_vec();
    leaks.sort_by_key(|leak| Reverse(lives(leak)));
    // A line that says "and one more" might as well show it.
    let listed = if leaks.len() > MOST_LEAKS + 1 { MOST_LEAKS } else { leaks.len() };
    let lines = leaks.iter().take(listed).map(|entry @ (leak, count)| {
        let from =
            leak.spawn.map_or(String::new(), |spawn| format!(" from the {}", compass(game, spawn)));
        let how = match leak.way {
            Way::Foot => "through the maze",
            Way::Air => "by air",
            Way::Vault => "over a tower",
            Way::Breach => "through a breach",
            Way::Tunnel => "by the tunnel",
        };
        let words =
            format!("Wave {}: {count} × {}{from}, {how}", leak.wave, catalog[leak.kind].title);
        line(words, small(format!("−{} ♥", lives(entry))).inked(theme::BAD))
    });
    let more = Some(leaks.len() - listed).filter(|&more| more > 0);
    section("What got through", if leaks.is_empty() { "nothing" } else { "" })
        .with_all(lines)
        .with(more.map(|more| small(format!("and {more} lesser leaks"))))
        .with(unspent(game))
}

/// The gold that a lost game had in hand when its last wave was called, if that could have mattered.
fn unspent(game: &Game) -> Option<Element> {
    let ledger = game.ledger();
    let mark = ledger.marks.last().filter(|_| ledger.outcome == Outcome::Lost)?;
    let in_towers: Gold = game.towers().map(|tower| tower.spent).sum();
    let words = format!("Wave {} began with {} gold unspent.", ledger.marks.len(), mark.gold);
    (mark.gold > in_towers.scaled(IDLE_SHARE)).then(|| small(words).inked(theme::ACCENT))
}

/// The side of the board that a cell is on, as the map is first seen.
fn compass(game: &Game, cell: Cell) -> &'static str {
    const NAMES: [&str; 9] = [
        "top left",
        "top",
        "top right",
        "left",
        "middle",
        "right",
        "bottom left",
        "bottom",
        "bottom right",
    ];
    let third =
        ((centre(cell) + 0.5) / game.layout().extent() * 3.0).as_uvec2().min(UVec2::splat(2));
    NAMES[(third.y * 3 + third.x) as usize]
}

pub(super) fn earners(game: &Game) -> Element {
    let (catalog, all) = (&game.setup().catalog, game.earnings());
    let (damage, spent) =
        all.iter().fold((0.0, 0), |sum, it| (sum.0 + it.damage, sum.1 + it.spent.0));
    let average = damage / spent.max(1) as f64;
    let earner = |it: &Earnings| {
        let spec = &catalog[it.kind];
        let title =
            it.branch.map_or(&spec.title, |branch| &spec.branches[usize::from(branch.0)].title);
        let (word, color) = match it.damage_per_gold() >= FAIR_SHARE * average && it.damage > 0.0 {
            true => ("earned it", theme::GOOD),
            false if spec.tiers[0].chill.is_some() => ("slowed them", theme::MUTED),
            false => ("fell short", theme::BAD),
        };
        let figure =
            small(format!("{}  {word}", number(it.damage_per_gold().round()))).inked(color);
        line(format!("{} × {title}  ● {}", it.count, it.spent), figure)
    };
    // Of a long list, the best and the worst say most.
    let is_shown = |place: usize| place < MOST_EARNERS / 2 || place + MOST_EARNERS / 2 >= all.len();
    let shown =
        all.iter().enumerate().filter(|&(place, _)| is_shown(place)).map(|(_, it)| earner(it));
    let hidden = all.len().saturating_sub(MOST_EARNERS);
    section("Damage dealt for each gold spent", if all.is_empty() { "no towers" } else { "" })
        .with_all(shown)
        .with((hidden > 0).then(|| small(format!("and {hidden} more in the middle"))))
}
