//! What the player is shown before paying equals what paying would do.

use std::collections::BTreeSet;

use rand::RngExt;
use switchback::nav::Cost;
use switchback::sim::{Command, Edit, EnemyId, Game, Outcome};

use crate::support::oracle::Oracle;
use crate::support::random::{self, Dice};
use crate::support::{Play, assert_near, cells, game, harmless_copy, has_breaker, wave};

/// An edit, and the command that makes it.
fn edit(game: &mut Game, dice: &mut Dice) -> (Edit, Command) {
    if dice.random_bool(0.3) {
        let cells = random::tower_cells(game, dice);
        return (Edit::Sell(cells.clone()), Command::SellAll { cells });
    }
    if dice.random_bool(0.2) {
        let (from, to) = (random::tower_cell(game, dice), random::cell(game, dice));
        return (Edit::Move { from, to }, Command::Move { from, to });
    }
    let (tower, cells) = (random::tower(game, dice), random::line(game, dice));
    (Edit::Build(game.kind(&tower), cells.clone()), Command::BuildLine { tower, cells })
}

/// The enemies that get faster at the end of the stride that they are in, in a copy of the game.
fn turning(game: &Game) -> BTreeSet<EnemyId> {
    let mut game = harmless_copy(game);
    let (mut striding, mut turned) = (game.enemies(), BTreeSet::new());
    game.run_until(|game| {
        striding.retain(|old| {
            let Some(new) = game.enemy(old.enemy.id) else { return false };
            turned.extend((new.pace.turns > old.pace.turns).then_some(old.enemy.id));
            new.stride.next == old.stride.next
        });
        striding.is_empty()
    });
    turned
}

#[test]
fn a_preview_replies_what_building_would() {
    random::play(0..30, 40, |game, dice| {
        let (tower, at) = (random::tower(game, dice), random::cell(game, dice));
        let preview = game.what_if().preview(game.kind(&tower), at);
        assert_eq!(preview, game.try_build(&tower, at.into()).map(|_| game.board().lengths()));
    });
}

#[test]
fn a_forecast_equals_really_doing_it() {
    random::play(100..130, 40, |game, dice| {
        let (edit, command) = edit(game, dice);
        let (forecast, gold) = (game.what_if().forecast(&edit), game.gold());
        let Ok(reply) = game.apply(&command) else { return };
        if !matches!(edit, Edit::Sell(_)) {
            assert_eq!(forecast.reply, reply);
        }
        assert_eq!(forecast.price.0, gold.saturating_sub(game.gold()));
        // A single tower that lacks only gold is shown as if it were built.
        if !matches!(&reply.refused[..], [(_, refusal)] if refusal.reason() == "no_gold") {
            let routes = game.board().routes();
            assert_eq!(forecast.routes, routes);
            assert_eq!(forecast.length, game.board().lengths().into_iter().sum());
            assert_eq!(forecast.damage, game.what_if().threat().mean_along(&routes));
        }
    });
}

#[test]
fn a_forecast_counts_the_enemies_that_really_turn_back() {
    let mut turned = 0;
    random::play(200..260, 30, |game, dice| {
        // A gate that moves or a tower that is smashed before a stride ends is more than a forecast can know.
        let gated = game.board().fixtures().iter().any(|fixture| fixture.closed_in(0).is_some());
        if gated
            || has_breaker(game)
            || game.enemies().is_empty()
            || game.ledger().outcome != Outcome::Playing
        {
            return;
        }
        let (edit, command) = edit(game, dice);
        let (forecast, before) = (game.what_if().forecast(&edit), turning(game));
        if game
            .apply(&command)
            .is_ok_and(|it| matches!(edit, Edit::Sell(_)) || !it.built.is_empty())
        {
            assert_eq!(forecast.turned, turning(game).difference(&before).count(), "{edit:?}");
            turned += forecast.turned;
        }
    });
    assert!(turned > 20, "only {turned} enemies turned");
}

#[test]
fn the_survey_equals_trying_a_wall_on_each_cell() {
    let (mut traps, mut gains) = (0, 0);
    random::play(300..400, 40, |game, dice| {
        if dice.random_bool(0.8) {
            return;
        }
        if let Some(cells) = random::fence(game, dice) {
            game.apply(&Command::BuildLine { tower: "wall".into(), cells }).ok();
        }
        let oracle = Oracle::of(game);
        let total = |oracle: &Oracle| oracle.lengths().into_iter().sum::<Cost>();
        let (length, mut forbidden, mut extras) = (total(&oracle), Vec::new(), Vec::new());
        for cell in game.layout().size().cells() {
            let obstruction = oracle.obstruction(game, &[cell]);
            traps += usize::from(obstruction == Some("traps_enemy"));
            match obstruction {
                Some("blocks_route" | "traps_enemy") => forbidden.push(cell),
                Some(_) => {}
                None => extras.push((cell, total(&oracle.with_wall(cell)) - length)),
            }
        }
        assert_eq!(game.what_if().forbidden(), forbidden);

        // In the smallest pieces, as a window short of time would ask.
        let found =
            std::iter::repeat_with(|| game.what_if().gains(|| false)).flatten().next().unwrap();
        let found: Vec<_> = found.iter().map(|gain| (gain.cell, gain.extra)).collect();
        assert!(found.iter().all(|gain| extras.contains(gain)), "{found:?}\n{extras:?}");
        extras.retain(|&(_, extra)| extra > Cost::ZERO);
        assert!(extras.iter().all(|gain| found.contains(gain)), "{found:?}\n{extras:?}");
        gains += extras.len();
    });
    assert!(traps > 5 && gains > 200, "only {traps} traps and {gains} gains came up");
}

#[test]
fn cells_that_only_shift_the_route_are_marked_too() {
    let game = game("S...\n....\n...B", "moves = 4");
    let route = game.board().routes().remove(0).cells;
    let gains = game.what_if().gains(|| true).unwrap();
    assert!(gains.iter().all(|gain| gain.extra == Cost::ZERO));
    assert_eq!(gains.iter().map(|gain| gain.cell).collect::<Vec<_>>(), route[1..5]);
}

#[test]
fn a_survey_begun_before_an_edit_is_not_shown_after_it() {
    let mut game = game(".....\nS...B\n.....", "moves = 4");
    while game.what_if().gains(|| false).is_none() {}
    game.drag("wall", &[[2, 0], [2, 1]]);
    assert_eq!(game.what_if().gains(|| false), None);
    assert_eq!(game.what_if().forbidden(), cells(&[[1, 2], [2, 2], [3, 2]]));
}

#[test]
fn the_threat_along_a_route_is_near_what_a_lone_walker_takes() {
    let map = "
        ........................
        ........................
        S......................B
        ........................
        ........................";
    let guns = [("gun", [5, 1]), ("gun", [11, 2]), ("flame", [17, 1])];
    for boosted in [false, true] {
        let mut game = game(map, &(wave("walker", 1) + "health = 100"));
        guns.iter().for_each(|&(tower, at)| game.build(tower, at));
        if boosted {
            game.build("beacon", [5, 0]);
            game.upgrade([11, 2]);
        }
        let expected = game.what_if().forecast(&Edit::Sell(Vec::new())).damage;
        game.start_wave();
        game.run_until(|game| game.waves().is_calm());
        let taken: f64 = game.towers().map(|tower| tower.damage).sum();
        assert_near(taken, expected, 0.15 * expected);
    }
}

#[test]
fn a_longer_route_that_dodges_the_guns_is_forecast_to_hurt_less() {
    let mut game = game("...........\nS.........B\n.#########.\n.#########.\n...........", "");
    game.build("flame", [5, 0]);
    let now = game.what_if().forecast(&Edit::Build(game.kind("wall"), vec![]));
    let then = game.what_if().forecast(&Edit::Build(game.kind("wall"), cells(&[[5, 1]])));
    assert!(then.length > now.length && now.damage > 0.0 && then.damage == 0.0);
}
