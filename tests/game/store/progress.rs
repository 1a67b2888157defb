//! Progress keeps the best, level by level.

use switchback::level::{LevelKind, Source, built_in_levels};
use switchback::sim::{Command, Difficulty, Game, Mode, Setup};
use switchback::store::Progress;

use super::FIELD;
use crate::support::{Play, game, setup, wave};

fn after_waves(setup: Setup, waves: u32) -> Game {
    let mut game = Game::new(setup).unwrap();
    for _ in 0..waves {
        game.start_wave();
        game.run_until(|game| game.is_calm());
    }
    game
}

#[test]
fn stars_are_kept_for_each_difficulty_and_never_fall() {
    let level = setup(FIELD, &format!("lives = 3\n{}", wave("walker", 1)));
    let mut progress = Progress::default();
    progress.note(&after_waves(level.clone(), 0));
    assert_eq!(progress, Progress::default());

    let mut flawless = Game::new(level.clone()).unwrap();
    flawless.drag("gun", &[[1, 0], [2, 0], [3, 0], [4, 0], [5, 0], [1, 2], [2, 2], [3, 2], [4, 2]]);
    flawless.start_wave();
    flawless.run_until(|game| game.is_calm());
    progress.note(&flawless);
    for difficulty in [Difficulty::Normal, Difficulty::Hard] {
        progress.note(&after_waves(Setup { difficulty, ..level.clone() }, 1));
    }
    let all = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
    assert_eq!(all.map(|difficulty| progress.stars_on(&level.level, difficulty)), [0, 3, 2]);
    assert_eq!(progress.stars(&level.level), 3);
}

#[test]
fn endless_play_counts_waves_beaten_and_the_sandbox_counts_nothing() {
    let level = Setup { mode: Mode::Endless, ..setup(FIELD, &wave("walker", 1).repeat(5)) };
    let mut progress = Progress::default();
    progress.note(&after_waves(Setup { mode: Mode::Sandbox, ..level.clone() }, 3));
    assert_eq!(progress.best_wave(&level.level), None);
    let mut game = after_waves(level.clone(), 2);
    (0..3).for_each(|_| drop(game.apply(&Command::Wave)));
    progress.note(&game);
    progress.note(&after_waves(level.clone(), 1));
    assert_eq!(progress.best_wave(&level.level), Some(2));
}

#[test]
fn a_puzzle_keeps_its_longest_route_under_any_name_until_its_play_changes() {
    let mut puzzle = game(FIELD, "walls = 2\nmoves = 4");
    let mut progress = Progress::default();
    puzzle.build("wall", [3, 1]);
    progress.note(&puzzle);
    puzzle.sell([3, 1]);
    progress.note(&puzzle);
    let best = |rest| progress.best_length(&setup(FIELD, rest).level);
    assert_eq!(best("name = 'Renamed'\nwalls = 2\nmoves = 4"), Some(9.0));
    assert_eq!(best("walls = 3\nmoves = 4"), None);
}

#[test]
fn a_built_in_level_is_known_by_its_id_and_an_edited_copy_is_not() {
    let puzzle = built_in_levels().into_iter().find(|it| it.kind == LevelKind::Puzzle).unwrap();
    let edited = Source::new(&puzzle.source.name, format!("# Mine\n{}", puzzle.source.text));
    for (source, known) in [(edited, false), (puzzle.source, true)] {
        let mut progress = Progress::default();
        let setup = Setup::of(source).unwrap();
        progress.note(&Game::new(setup).unwrap());
        assert_eq!(serde_json::to_string(&progress).unwrap().contains(puzzle.id), known);
    }
}
