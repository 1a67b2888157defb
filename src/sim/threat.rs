//! How hard the towers hit at each cell, and what a walk past them would cost.

use super::{Setup, Stats, centre};
use crate::nav::{Cell, Route, Size};

/// The fire that a lone walker would be under on each cell, with every tower in reach aiming at it.
#[derive(Clone, Debug)]
pub struct Threat {
    size: Size,
    cells: Vec<Exposure>,
}

#[derive(Clone, Copy, Debug)]
struct Exposure {
    damage_per_second: f32,
    /// A walker's speed there, chill included, in cells a second.
    speed: f32,
}

impl Threat {
    pub fn new(setup: &Setup, towers: impl Iterator<Item = Stats>) -> Self {
        let (relief, speed) = (&setup.level.relief, setup.catalog[setup.catalog.walker()].speed);
        let size = relief.size();
        let mut cells = vec![Exposure { damage_per_second: 0.0, speed }; size.area()];
        for stats in towers {
            let Some(weapon) = stats.weapon else { continue };
            let rate = (stats.damage() / weapon.reload.seconds()) as f32;
            let chilled = speed * stats.chill.map_or(1.0, |chill| chill.speed);
            for index in stats.cells_covered(relief).filter_map(|cell| size.index(cell)) {
                cells[index].damage_per_second += rate;
                cells[index].speed = cells[index].speed.min(chilled);
            }
        }
        Self { size, cells }
    }

    pub fn damage_per_second(&self, cell: Cell) -> f32 {
        self.size.index(cell).map_or(0.0, |index| self.cells[index].damage_per_second)
    }

    /// The damage that a walker would take for each cell's length walked here.
    pub fn damage_per_cell(&self, cell: Cell) -> f32 {
        let exposure = self.size.index(cell).map(|index| self.cells[index]);
        exposure.map_or(0.0, |it| it.damage_per_second / it.speed)
    }

    /// The damage that a walker would take along a route. Each step counts half for either cell.
    pub fn along(&self, route: &Route) -> f64 {
        let step = |pair: &[Cell]| {
            let mean = (self.damage_per_cell(pair[0]) + self.damage_per_cell(pair[1])) / 2.0;
            f64::from(mean * centre(pair[0]).distance(centre(pair[1])))
        };
        route.cells.windows(2).map(step).sum()
    }

    /// The mean of [`Threat::along`] over several routes.
    pub fn mean_along(&self, routes: &[Route]) -> f64 {
        routes.iter().map(|route| self.along(route)).sum::<f64>() / routes.len().max(1) as f64
    }
}
