//! Generated levels.

use super::*;
use crate::nav::{Cell, Size};

/// Whether an obstacle could block the node at `cell`, going by its bounding circle.
fn may_block(obstacle: &Obstacle, cell: Cell) -> bool {
    let reach = match obstacle.shape {
        Shape::Box { size: [x, y], .. } => x.hypot(y) / 2.0,
        Shape::Ball { radius } | Shape::Cylinder { radius, .. } => radius,
    };
    (obstacle.at[0] - cell.x as f32).hypot(obstacle.at[1] - cell.y as f32) <= reach + 0.5
}

fn assert_playable(seed: u64, size: Size) {
    let text = generate(seed, size).unwrap().text;
    let level = level(&text);
    assert_eq!(level.map.size(), size);

    // Flood from the base, turning what it reaches to rock.
    let (mut unreached, mut room) = (level.map.clone(), 0);
    let mut frontier: Vec<_> = level.map.cells_of(Terrain::Base).collect();
    while let Some(cell) = frontier.pop() {
        let Some(terrain) = unreached.get(cell).filter(|terrain| !terrain.is_solid()) else {
            continue;
        };
        if !level.obstacles.iter().any(|obstacle| may_block(obstacle, cell)) {
            room += usize::from(terrain == Terrain::Grass);
            unreached.set(cell, Terrain::Rock);
            frontier.extend(cell.sides());
        }
    }
    let stranded = |(_, terrain)| matches!(terrain, Terrain::Spawn | Terrain::Checkpoint(_));
    assert!(!unreached.iter().any(stranded), "no route in\n{text}");
    assert!(room * 5 >= size.area() * 2, "no room to maze in\n{text}");
}

#[test]
fn a_thousand_generated_levels_load_and_have_routes_and_room() {
    for seed in 0..1000 {
        assert_playable(seed as u64, Size::new(8 + seed % 37, 8 + seed % 29));
    }
}

#[test]
fn the_extreme_sizes_are_playable() {
    for (width, height) in [(8, 8), (512, 8), (8, 512), (512, 512)] {
        assert_playable(u64::MAX, Size::new(width, height));
    }
}

#[test]
fn a_size_out_of_range_is_refused_with_the_range() {
    for (width, height) in [(7, 20), (20, 513), (-1, i32::MAX)] {
        let fault = generate(1, Size::new(width, height)).unwrap_err();
        assert!(fault.fix.contains("8x8 to 512x512"), "{fault}");
    }
}

/// Players share seeds, and the daily level is one.
#[test]
fn a_seed_gives_the_same_level_on_every_platform() {
    let digests = [generate, generate_flat]
        .map(|make| level(&make(1, Size::new(24, 16)).unwrap().text).digest());
    assert_eq!(digests, [14_558_214_625_697_439_226, 16_363_080_842_385_455_423]);
}
