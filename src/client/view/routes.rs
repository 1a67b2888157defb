//! The routes on the ground, and their sweep from one shape to the next.

use bevy::prelude::*;

use super::{Canvas, Pattern, hue};
use crate::client::camera::Rig;
use crate::client::guide::Outlook;
use crate::client::shell::{Frame, Settings};
use crate::client::stage::{Restaged, ShownLevel, Stage};
use crate::nav::{Cell, Route};
use crate::sim::{Layout, centre};

const SWEEP_SECONDS: f32 = 0.45;
/// Routes with more cells than this in all change at once.
const LONGEST_SWEEP: usize = 4000;
const WIDTH: f32 = 0.37;
/// Seen from afar on a large board, a route is widened to this.
const LEAST_PIXELS: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drawn>()
        .add_systems(
            Update,
            (
                follow_game.run_if(resource_exists::<Stage>.and_then(resource_changed::<Outlook>)),
                draw,
            )
                .chain()
                .run_if(resource_exists::<ShownLevel>)
                .in_set(Frame::Show),
        )
        .add_observer(|_: On<Restaged>, mut drawn: ResMut<Drawn>| *drawn = default());
}

/// The routes that are on the ground.
#[derive(Resource, Default)]
pub struct Drawn {
    routes: Vec<Route>,
    before: Vec<Route>,
    /// How far the sweep from `before` has got, from 0 to 1.
    swept: f32,
    settled: bool,
    width: f32,
}

impl Drawn {
    pub fn show(&mut self, routes: &[Route]) {
        if self.routes != routes {
            let before = std::mem::replace(&mut self.routes, routes.to_vec());
            (self.before, self.swept, self.settled) = (before, 0.0, false);
        }
    }
}

fn follow_game(outlook: Res<Outlook>, mut drawn: ResMut<Drawn>) {
    drawn.show(&outlook.routes);
}

fn draw(
    mut drawn: ResMut<Drawn>,
    mut canvas: ResMut<Canvas>,
    shown: Res<ShownLevel>,
    rig: Res<Rig>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let width = WIDTH.max(LEAST_PIXELS / rig.pixels_per_cell());
    if std::mem::replace(&mut drawn.width, width) == width && drawn.settled && !shown.is_changed() {
        return;
    }
    let cells: usize = drawn.routes.iter().map(|route| route.cells.len()).sum();
    drawn.swept += time.delta_secs() / SWEEP_SECONDS;
    drawn.settled = drawn.swept >= 1.0
        || settings.reduced_motion
        || cells > LONGEST_SWEEP
        || drawn.before.len() != drawn.routes.len();

    canvas.routes.wipe();
    let layout = shown.layout();
    for (place, route) in drawn.routes.iter().enumerate() {
        let points = match drawn.settled {
            true => nodes(&route.cells, layout),
            false => sweep(&drawn.before[place].cells, &route.cells, drawn.swept, layout),
        };
        canvas.routes.strip(&rounded(&points), width, Pattern::Chevrons, hue::ROUTE);
    }
}

/// The points on the ground along some cells: their middles, and the edges where a ramp begins or ends.
pub fn nodes(cells: &[Cell], layout: Layout) -> Vec<Vec3> {
    /// Rounding a crest would otherwise take the line under it.
    const CLEARANCE: f32 = 0.04;
    let mut points = Vec::from_iter(cells.first().map(|&cell| layout.world(centre(cell))));
    for &[from, to] in cells.array_windows() {
        let along = |share| layout.world(centre(from).lerp(centre(to), share));
        if along(0.0).y != along(1.0).y {
            points.push(along(0.5).with_y(along(0.499).y.max(along(0.501).y) + CLEARANCE));
        }
        points.push(along(1.0));
    }
    points
}

/// How many cells two routes share at their start, and how many more at their end.
pub fn shared_ends(old: &[Cell], new: &[Cell]) -> (usize, usize) {
    let same = |(a, b): &(&Cell, &Cell)| a == b;
    let head = old.iter().zip(new).take_while(same).count();
    (head, old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count())
}

/// A route on its way from one shape to another. What differs moves as a wave, spawn end first.
fn sweep(old: &[Cell], new: &[Cell], progress: f32, layout: Layout) -> Vec<Vec3> {
    let (head, tail) = shared_ends(old, new);
    let (head, tail) = (head.saturating_sub(1), tail.saturating_sub(1));
    let [from, to] = [old, new].map(|cells| nodes(&cells[head..cells.len() - tail], layout));
    let along = |points: &[Vec3], share: f32| {
        let place = share * (points.len() - 1) as f32;
        points[place as usize].lerp(points[place.ceil() as usize], place.fract())
    };
    let steps = from.len().max(to.len());
    let middle = (0..=steps).map(|step| {
        let share = step as f32 / steps as f32;
        let moved = EaseFunction::SmoothStep.sample_clamped(progress * 1.6 - share * 0.6);
        along(&from, share).lerp(along(&to, share), moved)
    });
    let (start, end) = (nodes(&new[..head], layout), nodes(&new[new.len() - tail..], layout));
    start.into_iter().chain(middle).chain(end).collect()
}

/// A line through points with its straight runs joined and its corners rounded.
pub fn rounded(points: &[Vec3]) -> Vec<Vec3> {
    let mut line = Vec::from_iter(points.first().copied());
    for &[before, corner, after] in points.array_windows() {
        if (corner - before).normalize_or_zero().dot((after - corner).normalize_or_zero()) < 0.999 {
            let (enter, leave) = (corner.lerp(before, 0.45), corner.lerp(after, 0.45));
            let curve = |share| enter.lerp(corner, share).lerp(corner.lerp(leave, share), share);
            line.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(curve));
        }
    }
    line.extend(points.last());
    line
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::{Relief, Size};

    #[test]
    fn a_sweep_begins_on_the_old_route_and_ends_on_the_new() {
        let relief = Relief::flat(Size::new(5, 3));
        let layout = Layout(&relief);
        let route =
            |rows: [i32; 5]| -> Vec<_> { (0..).zip(rows).map(|(x, y)| Cell::new(x, y)).collect() };
        let (old, new) = (route([1; 5]), route([1, 1, 0, 1, 1]));
        assert!(sweep(&old, &new, 0.0, layout).iter().all(|point| point.z == 0.0));
        let swept = sweep(&old, &new, 1.0, layout);
        assert!(swept.iter().any(|point| point.z < -0.5));
        assert_eq!([swept[0], swept[swept.len() - 1]], [layout.node(new[0]), layout.node(new[4])]);
    }
}
