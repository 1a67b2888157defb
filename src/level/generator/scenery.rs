//! The finishing touches of a generated level: its name and its free-standing obstacles.

use super::MapDice;
use super::land::Land;
use crate::level::{Gold, Look, Obstacle, Role, Shape};
use crate::nav::Cell;

/// The cells around an obstacle that must be spare. No shape below reaches a node beyond them.
pub const CLEARANCE: i32 = 2;
const MOST_OBSTACLES: usize = 16;

pub fn name(look: Look, dice: &mut MapDice) -> String {
    let mood = dice.pick(match look {
        Look::Meadow => &["Clover", "Heron", "Bramble", "Mossy", "Willow", "Foxglove", "Drowsy"],
        Look::Desert => &["Amber", "Jackal", "Thirsty", "Copper", "Mirage", "Scorpion", "Salt"],
        Look::Snow => &["Frozen", "Ermine", "Silent", "Rime", "Pale", "Ptarmigan", "Midwinter"],
    });
    let places = ["Pass", "Hollow", "Reach", "Crossing", "Basin", "Gap", "March", "Flats", "Notch"];
    format!("{mood} {}", dice.pick(&places))
}

pub fn obstacles(land: &Land, dice: &mut MapDice) -> Vec<Obstacle> {
    let size = land.map.size();
    let wanted = (1 + size.area() / 200).min(MOST_OBSTACLES);
    let mut sites: Vec<Cell> = Vec::new();
    for _ in 0..20 * wanted {
        let site = Cell::new(dice.roll(0, size.width - 1), dice.roll(0, size.height - 1));
        let apart =
            |other: &Cell| (other.x - site.x).abs().max((other.y - site.y).abs()) > 2 * CLEARANCE;
        if sites.len() < wanted && land.is_spare(site, CLEARANCE) && sites.iter().all(apart) {
            sites.push(site);
        }
    }
    sites.into_iter().map(|site| obstacle(site, dice)).collect()
}

fn obstacle(site: Cell, dice: &mut MapDice) -> Obstacle {
    let mut tenths = |least, most| dice.roll(least, most) as f32 / 10.0;
    let at = [site.x, site.y].map(|at| tenths(10 * at - 3, 10 * at + 3));
    let wall = Shape::Box { size: [tenths(20, 30), 0.5], height: 0.7 };
    let pillar = Shape::Cylinder { radius: tenths(5, 8), height: 0.9 };
    let boulder = Shape::Ball { radius: tenths(7, 10) };
    let (shape, turn, role) = match dice.roll(0, 2) {
        0 => (wall, dice.roll(-5, 6) * 15, Role::Fixed),
        1 => (pillar, 0, Role::Fixed),
        _ => (boulder, 0, Role::Boulder { price: Gold(25) }),
    };
    Obstacle { shape, at, turn: turn as f32, lift: 0.0, role }
}
