//! Editing a level's text.

use super::*;
use crate::nav::{Cell, Moves, Size};

fn open(text: &str) -> Draft {
    Draft::open(source(text), &Catalog::built_in()).unwrap()
}

fn text(draft: &Draft) -> String {
    draft.source().text.to_string()
}

fn valid(draft: &Draft) -> Level {
    let (level, fault) = draft.level(&Catalog::built_in());
    assert_eq!(fault, None, "{}", text(draft));
    level
}

fn gate() -> Obstacle {
    let shape = Shape::Cylinder { radius: 0.3, height: 2.0 };
    let role = Role::Gate { closed: vec![false, true] };
    Obstacle { shape, at: [1.1, -0.7], turn: 12.5, lift: 0.25, role }
}

#[test]
fn every_built_in_level_survives_the_editor_byte_for_byte() {
    let catalog = Catalog::built_in();
    for built_in in built_in_levels() {
        for original in [built_in.source.text.to_string(), windows(&built_in.source.text)] {
            let mut draft = open(&original);
            assert_eq!(text(&draft), original);

            // Writing back what was read is no change either.
            let level = valid(&draft);
            draft.set_name(&level.name);
            draft.set_walls(level.walls);
            draft.resize(level.map.size());
            if let Some(obstacle) = level.obstacles.first() {
                draft.set_obstacle(0, obstacle);
            }
            if let Some(wave) = level.waves.first() {
                draft.set_group(0, 0, &wave.groups[0], &catalog);
            }
            assert_eq!(text(&draft), original);
        }
    }
}

#[test]
fn an_edit_changes_only_its_own_bytes() {
    let expected = [("Two Rocks", "Three"), ("S..1.", "S.~1."), ("8.5, 0.5", "7.25, 0.5")]
        .iter()
        .fold(SAMPLE.to_owned(), |text, (old, new)| edited(&text, old, new));
    for save in [str::to_owned, windows] {
        let mut draft = open(&save(SAMPLE));
        draft.set_name("Three");
        draft.paint(Cell::new(2, 1), Terrain::Water);
        draft.set_obstacle(0, &Obstacle { at: [7.25, 0.5], ..valid(&draft).obstacles[0].clone() });
        assert_eq!(text(&draft), save(&expected));
    }
}

#[test]
fn every_edit_reads_back_however_the_file_is_laid_out() {
    let inline = r#"Map = "S\u002e\n.B"
        obstacle = [{ shape = "ball", at = [0, 1], radius = 1 }, { shape = "ball", at = [0, 1], radius = 2 }]
        wave = [{ group = [{ enemy = "walker", count = 1 }] }]"#;
    let catalog = Catalog::built_in();
    let enemy = catalog.enemy_names().find(|it| it.0 == "flyer").unwrap().1;
    let group = Group { enemy, count: 7, gap: 0.25, delay: 3.0, health: 1.5 };
    for original in [SAMPLE, &windows(SAMPLE), &SAMPLE.to_uppercase(), inline] {
        let mut draft = open(original);
        draft.set_gold(Gold(9));
        draft.set_lives(Lives(3));
        draft.set_moves(Moves::Four);
        draft.set_look(Look::Snow);
        draft.set_name("A \"B\"\\");
        draft.paint(Cell::new(1, 0), Terrain::Rock);
        draft.resize(Size::new(14, 5));
        draft.add_obstacle(&gate());
        draft.set_obstacle(1, &gate());
        draft.remove_obstacle(0);
        draft.add_wave(&Wave { groups: vec![group] }, &catalog);
        draft.add_wave(&Wave { groups: vec![group; 3] }, &catalog);
        draft.set_group(0, 1, &group, &catalog);
        draft.remove_group(0, 0);
        draft.remove_wave(1);

        let level = valid(&draft);
        assert_eq!((level.gold, level.lives, level.moves), (Gold(9), Lives(3), Moves::Four));
        assert_eq!((level.look, level.name.as_str()), (Look::Snow, "A \"B\"\\"));
        assert_eq!(level.map.get(Cell::new(1, 0)), Some(Terrain::Rock));
        assert_eq!(level.map.size(), Size::new(14, 5));
        assert_eq!(level.obstacles, [gate(), gate()]);
        assert_eq!(level.waves, [Wave { groups: vec![group] }, Wave { groups: vec![group; 3] }]);
    }
}

#[test]
fn a_draft_that_is_not_yet_a_level_can_still_be_drawn() {
    let mut draft = open(SAMPLE);
    draft.paint(Cell::new(11, 2), Terrain::Grass);
    let (level, fault) = draft.level(&Catalog::built_in());
    assert_eq!(fault.unwrap().cause, "the map has no base");
    assert_eq!((level.map.size(), level.obstacles.len()), (Size::new(12, 3), 2));
}

#[test]
fn painting_a_checkpoint_moves_it() {
    let mut draft = open(SAMPLE);
    draft.paint(Cell::new(8, 2), Terrain::Checkpoint(1));
    assert_eq!(valid(&draft).course().checkpoints, [Cell::new(8, 2)]);
}

#[test]
fn a_changed_board_loses_its_par_and_a_renamed_one_keeps_it() {
    let mut draft = open("walls = 1\npar = 4\nsolution = [[1, 0]]\nmap = '''\nS.B\n...\n'''\n");
    draft.set_name("Kept");
    assert_eq!(valid(&draft).par, Some(4.0));
    draft.paint(Cell::new(0, 1), Terrain::Rock);
    assert_eq!((valid(&draft).par, valid(&draft).solution), (None, vec![]));
}

#[test]
fn edits_beyond_the_limits_leave_a_valid_level() {
    let mut draft = Draft::new(Size::new(0, 9999));
    draft.set_gold(Gold::MAX);
    draft.set_lives(Lives(0));
    let shape = Shape::Ball { radius: -1.0 };
    draft.add_obstacle(&Obstacle { shape, at: [f32::NAN, f32::INFINITY], ..gate() });
    draft.remove_obstacle(5);
    draft.remove_group(5, 5);
    draft.paint(Cell::new(-1, 0), Terrain::Base);
    assert_eq!(valid(&draft).map.size(), Size::new(2, 512));
    assert_eq!(valid(&draft).obstacles.len(), 1);
}

#[test]
fn undo_and_redo_go_by_whole_steps() {
    let mut draft = open(SAMPLE);
    draft.end_step();
    assert!(!draft.can_undo());
    draft.paint(Cell::new(1, 0), Terrain::Rock);
    draft.paint(Cell::new(2, 0), Terrain::Rock);
    draft.end_step();
    let painted = text(&draft);
    draft.set_gold(Gold(1));

    draft.undo();
    assert_eq!(text(&draft), painted);
    draft.undo();
    assert_eq!((text(&draft).as_str(), draft.can_undo()), (SAMPLE, false));
    draft.redo();
    assert_eq!((text(&draft), draft.can_redo()), (painted, true));
    draft.set_lives(Lives(1));
    draft.redo();
    assert_eq!((valid(&draft).gold, draft.can_redo()), (Gold(150), false));
}
