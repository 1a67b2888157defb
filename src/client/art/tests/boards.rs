//! The limits on boards, flat and terraced.

use bevy::math::{Vec2, Vec3, Vec3Swizzles};

use crate::client::art::{Ground, Model, board};
use crate::level::Look;
use crate::nav::{Cell, Footing, Relief, Size, Terrace};
use crate::sim::TERRACE_HEIGHT;

const LOOKS: [Look; 3] = [Look::Meadow, Look::Desert, Look::Snow];
const GROUNDS: [Ground; 4] = [Ground::Grass, Ground::Paving, Ground::Rock, Ground::Water];

fn flat(width: i32, height: i32) -> Relief {
    Relief::flat(Size::new(width, height))
}

/// A square board of square plots, each on another terrace than its neighbours.
fn plots(side: i32, plot: i32) -> Relief {
    Relief::from_fn(Size::new(side, side), |cell| Footing {
        terrace: Terrace(((cell.x / plot + cell.y / plot) % 4) as u8),
        is_ramp: false,
    })
}

/// The height of the topmost face over a place, measured from the middle of a cell.
fn surface(model: &Model, size: Size, cell: Cell, offset: Vec2) -> f32 {
    let middle =
        Vec2::new((2 * cell.x + 1 - size.width) as f32, (2 * cell.y + 1 - size.height) as f32);
    let heights = model.triangles().filter_map(|corners| {
        let [a, b, c] = corners.map(|corner| corner.xz() - middle / 2.0 - offset);
        let shares = Vec3::new(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
        (shares.min_element() >= 0.0 && shares.element_sum() > 1e-6)
            .then(|| shares.dot(corners.map(|corner| corner.y).into()) / shares.element_sum())
    });
    heights.fold(f32::NEG_INFINITY, f32::max)
}

#[test]
fn a_small_board_stays_cheap_whatever_it_is_made_of() {
    for (look, ground) in LOOKS.into_iter().flat_map(|look| GROUNDS.map(|ground| (look, ground))) {
        for every in [1, 2, 3, 4, 7] {
            let mix = |x, y| if (x + y) % every == 0 { ground } else { Ground::Grass };
            let triangles = board(look, &flat(20, 20), mix).triangles().len();
            assert!(triangles < 15_000, "{look:?} {ground:?} 1 in {every}: {triangles}");
        }
    }
}

#[test]
fn the_largest_board_of_solid_rock_stays_within_budget() {
    assert!(
        board(Look::Meadow, &flat(512, 512), |_, _| Ground::Rock).triangles().len() < 1_200_000
    );
}

#[test]
fn scenery_leaves_open_cells_and_the_near_edge_clear() {
    for look in LOOKS {
        let ground = |x, _| if x < 5 { Ground::Grass } else { Ground::Paving };
        let model = board(look, &flat(12, 8), ground);
        assert_eq!(model, board(look, &flat(12, 8), ground));
        for point in model.triangles().flatten() {
            assert!(point.x.abs() >= 6.0 || point.z.abs() >= 4.0 || point.y <= 0.061, "{point}");
            assert!(point.x.abs() >= 6.0 || point.z < 4.0 || point.y < 0.2, "{point}");
        }
    }
}

#[test]
fn cliffs_count_towards_the_budget() {
    for (plot, ground) in [1, 2, 3, 5].into_iter().flat_map(|plot| GROUNDS.map(|it| (plot, it))) {
        let triangles = board(Look::Meadow, &plots(20, plot), |_, _| ground).triangles().len();
        assert!(triangles < 15_000, "{ground:?} in plots of {plot}: {triangles}");
    }
    for (plot, ground) in [(2, Ground::Grass), (4, Ground::Rock), (32, Ground::Rock)] {
        let triangles = board(Look::Meadow, &plots(512, plot), |_, _| ground).triangles().len();
        assert!(triangles < 1_200_000, "{ground:?} in plots of {plot}: {triangles}");
    }
}

#[test]
fn every_ground_lies_on_its_terrace_at_any_detail() {
    for (side, ground) in [8, 60, 150].into_iter().flat_map(|side| GROUNDS.map(|it| (side, it))) {
        let relief = plots(side, 2);
        let model = board(Look::Desert, &relief, |_, _| ground);
        let allowed = match ground {
            Ground::Grass | Ground::Paving => -0.001..0.061,
            Ground::Rock => 0.1..0.65,
            Ground::Water => -0.171..0.01,
        };
        for cell in (0..8).map(|x| Cell::new(x, 1)) {
            let terrace = f32::from(relief.terrace(cell).0) * TERRACE_HEIGHT;
            let above = surface(&model, relief.size(), cell, Vec2::new(0.01, 0.02)) - terrace;
            assert!(allowed.contains(&above), "{ground:?} at {cell} of {side}: {above}");
        }
    }
}

#[test]
fn a_ramp_slopes_evenly_up_to_its_top_or_lies_flat_without_one() {
    let (size, ramp) = (Size::new(5, 5), Cell::new(2, 2));
    for top in ramp.sides().map(Some).into_iter().chain([None]) {
        let uphill =
            top.map_or(Vec2::ZERO, |top| Vec2::new((top.x - 2) as f32, (top.y - 2) as f32));
        // A taller cliff stands along one of its sides, and must not hang over it.
        let crag = ramp.offset(uphill.y as i32, uphill.x as i32);
        let relief = Relief::from_fn(size, |cell| {
            let rise = u8::from(Some(cell) == top) + 2 * u8::from(cell == crag && cell != ramp);
            Footing { terrace: Terrace(1 + rise), is_ramp: cell == ramp }
        });
        let model = board(Look::Snow, &relief, |_, _| Ground::Paving);
        let across = [-0.48, -0.31, -0.07, 0.13, 0.33, 0.48];
        for offset in across.into_iter().flat_map(|x| across.map(|y| Vec2::new(x, y))) {
            let slope = 1.0 + uphill.length() / 2.0 + uphill.dot(offset);
            let above = surface(&model, size, ramp, offset) - slope * TERRACE_HEIGHT;
            assert!((-0.001..=0.02).contains(&above), "{offset} towards {top:?}: {above}");
        }
    }
}

#[test]
fn a_raised_cell_is_walled_on_every_side() {
    let relief =
        Relief::from_fn(Size::new(1, 1), |_| Footing { terrace: Terrace(2), is_ramp: false });
    let model = board(Look::Meadow, &relief, |_, _| Ground::Grass);
    for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        let on_side =
            |corners: &[Vec3; 3]| corners.iter().all(|it| it.dot(way) == 0.5 && it.y >= 0.0);
        let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).dot(way) / 2.0;
        let walled: f32 = model.triangles().filter(on_side).map(area).sum();
        assert!((walled - 2.0 * TERRACE_HEIGHT).abs() < 1e-3, "{way}: {walled}");
    }
}
