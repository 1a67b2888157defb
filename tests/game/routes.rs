//! Every route and every step is a shortest one, whatever is built meanwhile.

use std::collections::BTreeMap;

use switchback::nav::{Cell, Cost, Leg};
use switchback::sim::{EnemyId, EnemyView, Gait, Game, Outcome, centre};

use crate::support::oracle::{Oracle, cuts_short, held};
use crate::support::{
    Play, assert_near, cells, game, group, harmless_copy, has_breaker, random, wave,
};

const FIELD: &str = "
    .........
    S.......B
    .........";

/// The cells that each enemy steps to, from the one that it is making for, until all are gone.
fn tracks(game: &mut Game) -> BTreeMap<EnemyId, Vec<Cell>> {
    let mut tracks: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
    game.run_until(|game| {
        for view in game.enemies() {
            tracks.entry(view.enemy.id).or_default().push(view.stride.next);
        }
        game.waves().is_calm()
    });
    tracks.values_mut().for_each(Vec::dedup);
    tracks
}

#[test]
fn every_route_is_lawful_and_shortest() {
    random::play(100..140, 50, |game, _| {
        let (oracle, course) = (Oracle::of(game), game.setup().level.course());
        assert_eq!(game.board().lengths(), oracle.lengths());
        let routes = game.board().routes();
        assert_eq!(routes.iter().map(|route| route.length).collect::<Vec<_>>(), oracle.lengths());
        for (route, spawn) in routes.iter().zip(&course.spawns) {
            let steps = route.cells.windows(2).map(|step| oracle.step(step[0], step[1]).unwrap());
            assert_eq!(Cost(steps.sum()), route.length);
            assert!(route.cells[0] == *spawn && course.base.contains(route.cells.last().unwrap()));
            let mut passed = route.cells.iter();
            assert!(course.checkpoints.iter().all(|checkpoint| passed.any(|it| it == checkpoint)));
        }
    });
}

#[test]
fn every_step_is_shortest_and_no_enemy_stands_still_or_in_a_blocked_cell() {
    let (mut steps, mut hops) = (0, 0);
    random::play(200..230, 40, |game, _| {
        let mut oracle = Oracle::of(game);
        for _ in 0..12 {
            let (before, revision) = (game.enemies(), game.revision());
            if game.ledger().outcome != Outcome::Playing {
                return;
            }
            game.run(1);
            for old in before {
                let Some(new) = game.enemy(old.enemy.id) else { continue };
                assert_ne!(new.stride.point(), old.stride.point(), "it stood still");
                // A breaker that has just struck stepped by the maze as it was.
                let new = EnemyView { smashes: old.smashes, ..new };
                if new.stride.gait != Gait::Fly && new.stride.next != old.stride.next {
                    assert_is_a_shortest_step(&oracle, &old, &new);
                    steps += 1;
                    hops += usize::from(new.stride.gait == Gait::Hop);
                }
            }
            if game.revision() != revision {
                oracle = Oracle::of(game);
            }
            let mut trodden = game.enemies().into_iter().flat_map(|enemy| held(&enemy.stride));
            assert!(trodden.all(|cell| oracle.grid.is_free(cell)));
        }
    });
    assert!(steps > 1000 && hops > 10, "only {steps} steps and {hops} hops were seen");
}

fn assert_is_a_shortest_step(oracle: &Oracle, old: &EnemyView, new: &EnemyView) {
    assert_eq!(new.stride.from, old.stride.next);
    let step = oracle.step(new.stride.from, new.stride.next).expect("the step is lawful");
    let left = |it: &EnemyView| oracle.shortest(it.stride.leg, it.stride.next, cuts_short(it));
    let on_foot = |it: &EnemyView| oracle.shortest(it.stride.leg, it.stride.next, false);
    // A tower that was built too late for a breaker to smash is walked round.
    let went_round = old.smashes > 0 && step + on_foot(new) == on_foot(old);
    assert!(step + left(new) == left(old) || went_round, "{old:?}\n{new:?}");
}

#[test]
fn an_enemy_has_the_rest_of_its_step_and_the_shortest_way_on_still_to_go() {
    random::play(300..315, 30, |game, _| {
        let oracle = Oracle::of(game);
        for enemy in game.enemies().iter().filter(|enemy| enemy.stride.gait != Gait::Fly) {
            let stride = enemy.stride;
            let onward = Cost(oracle.shortest(stride.leg, stride.next, cuts_short(enemy))).cells();
            let step = stride.point().distance(centre(stride.next));
            assert_near(game.remaining(enemy), onward + f64::from(step), 1e-4);
        }
    });
}

#[test]
fn the_path_drawn_for_an_enemy_is_the_path_that_it_walks_to_the_base() {
    let mut compared = 0;
    random::play(400..440, 40, |game, dice| {
        let gated = game.board().fixtures().iter().any(|fixture| fixture.closed_in(0).is_some());
        if gated
            || has_breaker(game)
            || game.ledger().outcome != Outcome::Playing
            || random::wait(dice) != 45
        {
            return;
        }
        let mut game = harmless_copy(game);
        let drawn: Vec<_> =
            game.enemies().iter().map(|it| (it.enemy.id, game.path_of(it).unwrap())).collect();
        let walked = tracks(&mut game);
        for (id, path) in drawn {
            assert_eq!(walked[&id], path);
            compared += 1;
        }
    });
    assert!(compared > 200, "only {compared} paths were compared");
}

#[test]
fn the_route_drawn_from_a_spawn_is_the_route_walked() {
    for (mut game, mut dice) in random::games(500..540) {
        for _ in 0..10 {
            let line = random::line(&game, &mut dice);
            game.drag("wall", &line.into_iter().map(Into::into).collect::<Vec<_>>());
        }
        let (mut game, spawns) = (harmless_copy(&game), game.setup().level.course().spawns);
        let routes = game.board().routes();
        game.start_wave();
        let walkers = game.roll().into_iter().filter(|it| it.stride.gait == Gait::Walk);
        for walker in walkers.filter(|walker| !cuts_short(walker)) {
            let spawn = spawns.iter().position(|&spawn| spawn == walker.stride.from).unwrap();
            assert_eq!(game.path_of(&walker).unwrap(), routes[spawn].cells[1..]);
        }
    }
}

#[test]
fn an_enemy_walks_round_a_tower_built_in_pause() {
    let mut game = game(FIELD, &wave("walker", 1));
    game.start_wave();
    game.run(29);
    game.build("wall", [2, 1]);
    let track = tracks(&mut game).into_values().next().unwrap();
    assert!(!track.contains(&Cell::new(2, 1)) && track.ends_with(&cells(&[[8, 1]])), "{track:?}");
}

#[test]
fn no_diagonal_passes_a_blocked_cell() {
    let mut game = game("S.\n.B", &wave("walker", 1));
    assert_near(game.length(), 2.0_f64.sqrt(), 1e-6);
    game.build("wall", [1, 0]);
    game.start_wave();
    assert_eq!(tracks(&mut game).into_values().next().unwrap(), cells(&[[0, 1], [1, 1]]));
}

#[test]
fn checkpoints_are_passed_in_order_and_crossing_the_base_early_costs_nothing() {
    let mut game = game("2.S.B.1", &wave("walker", 1));
    assert_eq!(game.length(), 4.0 + 6.0 + 4.0);
    game.start_wave();
    game.run_until(|game| game.roll()[0].stride.leg == Leg(2));
    assert_eq!((game.lives(), game.roll()[0].pace.turns), (20, 0));
    game.run_until(|game| game.waves().is_calm());
    assert_eq!(game.lives(), 19);
}

#[test]
fn a_crowd_gets_through_a_narrow_corridor_on_time() {
    let corridor = "...#####...\nS.........B\n...#####...";
    let rest = format!("lives = 5000\n[[wave]]\n{}", group("walker", 3000, 0.0));
    let mut game = game(corridor, &rest);
    game.start_wave();
    assert_eq!(game.enemies().len(), 3000);
    // Ten cells at two a second.
    assert_near(game.run_until(|game| game.waves().is_calm()) as f64, 300.0, 1.0);
    assert_eq!(game.lives(), 2000);
}
