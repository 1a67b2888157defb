//! Colliders decide what is walkable, and sampling finds the faults that reading cannot.

use switchback::level::{Fault, Role, built_in_levels};
use switchback::nav::Cell;
use switchback::sim::{Game, Setup, inspect};

use crate::support::oracle::{Oracle, flood, level_grid};
use crate::support::{Play, game, random, setup};

const FIELD: &str = "
    .......
    S.....B
    .......";

fn fault(map: &str, rest: &str) -> Fault {
    Game::new(setup(map, rest)).err().expect("the level is at fault")
}

#[test]
fn a_node_is_blocked_exactly_when_its_sphere_overlaps_something() {
    let mut dice = random::dice(1);
    for _ in 0..150 {
        let setup = random::setup(&mut dice);
        let level = setup.level.clone();
        let starts_open = |index: usize| match &level.obstacles[index].role {
            Role::Gate { closed } => !closed[0],
            _ => false,
        };
        let expected = level_grid(&level, |index| !starts_open(index));
        assert_eq!(inspect(setup).unwrap().grid, expected, "{}", level.source.text);
    }
}

#[test]
fn local_resampling_equals_sampling_the_whole_grid_and_so_do_the_stats_of_towers() {
    random::play(0..40, 60, |game, _| {
        // Restoring samples every node anew.
        let restored = Game::restore(game.setup().clone(), &game.snapshot()).unwrap();
        let whole = restored.board().maze().grid().clone();
        assert_eq!(*game.board().maze().grid(), whole);
        assert_eq!(whole, Oracle::of(game).grid);
        for tower in game.towers() {
            assert_eq!(game.stats_at(tower.at), restored.stats_at(tower.at));
        }
    });
}

#[test]
fn a_level_plays_exactly_when_every_mark_reaches_the_base_with_all_gates_closed() {
    let (mut dice, mut refused) = (random::dice(2), 0);
    for _ in 0..150 {
        let setup = random::setup(&mut dice);
        let (grid, course) = (level_grid(&setup.level, |_| true), setup.level.course());
        let reached = flood(&grid, &course);
        let marks = [course.spawns, course.checkpoints, course.base].concat();
        let sound = marks.iter().all(|&mark| grid.is_free(mark) && reached.contains(&mark));
        assert_eq!(Game::new(setup).is_ok(), sound, "{grid:?}");
        refused += usize::from(!sound);
    }
    assert!((10..140).contains(&refused), "{refused} of the boards were unsound");
}

#[test]
fn nodes_are_one_unit_apart_around_the_origin() {
    let game = game("S#\n.B", "");
    let nodes: Vec<_> =
        game.board().nodes().map(|node| (node.position.to_array(), node.walkable)).collect();
    let node = |x, z, walkable| ([x, 0.0, z], walkable);
    let top = [node(-0.5, -0.5, true), node(0.5, -0.5, false)];
    assert_eq!(nodes, [top, [node(-0.5, 0.5, true), node(0.5, 0.5, true)]].concat());
}

#[test]
fn an_arch_is_walked_under_once_it_clears_the_sphere() {
    let lintel = |lift| format!("[[obstacle]]\nshape='box'\nat=[3,1]\nsize=[1,1]\nlift={lift}");
    assert!(!game(FIELD, &lintel(0.44)).is_free([3, 1]));
    assert!(game(FIELD, &lintel(0.46)).is_free([3, 1]));
}

#[test]
fn a_turn_goes_from_x_toward_y() {
    let plank = "[[obstacle]]\nshape='box'\nat=[2,2]\nsize=[3,0.2]\nturn=45";
    let game = game("S....\n.....\n.....\n.....\nB....", plank);
    assert!(!game.is_free([1, 1]) && !game.is_free([3, 3]));
    assert!(game.is_free([3, 1]) && game.is_free([1, 3]));
}

#[test]
fn an_obstacle_that_a_step_passes_through_is_pointed_out_at_its_line() {
    let fence = |x, more| format!("[[obstacle]]\nshape='box'\nat=[{x},1]\nsize=[0.05,1]\n{more}");
    let warnings = game(FIELD, &fence(2.5, "")).warnings();
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].cause.contains("thin"));
    assert_eq!(warnings[0].line, Some(7));
    assert!(game(FIELD, &fence(3.0, "")).warnings().is_empty());
    assert!(game(FIELD, &fence(2.5, "lift = 1")).warnings().is_empty());
}

#[test]
fn a_buried_mark_is_a_fault_at_its_letter() {
    let map = "S......\n...1...\n......B";
    for (name, [x, y]) in [("spawn", [0, 0]), ("checkpoint", [3, 1]), ("base", [6, 2])] {
        let fault = fault(map, &format!("[[obstacle]]\nshape='ball'\nat=[{x},{y}]\nradius=0.3"));
        assert!(fault.cause.contains(name) && fault.cause.contains("buried"), "{fault}");
        assert_eq!((fault.cell, fault.line), (Some(Cell::new(x, y)), Some(y as usize + 2)));
    }
}

#[test]
fn a_mark_with_no_route_is_a_fault_at_its_letter() {
    for (map, name, [x, y]) in
        [("S..B\n##..\nS.#.", "spawn", [0, 2]), ("S.#.\nB#1.", "checkpoint", [2, 1])]
    {
        let fault = fault(map, "");
        assert!(fault.cause.contains(&format!("no route from the {name}")), "{fault}");
        assert_eq!((fault.cell, fault.line), (Some(Cell::new(x, y)), Some(y as usize + 2)));
    }
}

#[test]
fn every_built_in_level_plays_without_a_warning() {
    for level in built_in_levels() {
        let game = Setup::of(level.source).and_then(Game::new);
        let game = game.unwrap_or_else(|fault| panic!("{fault}"));
        assert_eq!(game.warnings(), [], "{}", level.id);
    }
}
