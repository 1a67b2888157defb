//! Where routes begin, pass and end. Each looks right from every side.

use std::f32::consts::FRAC_PI_4;

use super::color::{FOOTING, GOLD, SOOT, STONE, TIMBER, WHITE, WORN_STONE};
use super::nature::Chance;
use super::{Model, Rgb, Shape};

const ROOF: Rgb = Rgb::hex(0x3a72c9);
const EMBER: Rgb = Rgb::hex(0xff7a22);
const RUIN: u8 = 3;

/// A glowing pit between four claws, open on every side.
pub fn portal() -> Model {
    let (basalt, rift) = (Rgb::hex(0x3b2f52), Rgb::hex(0xe04cff));
    let (knuckle, tip) = ([0.4, 0.42, 0.4], [0.24, 0.82, 0.24]);
    let kerb = [(0.49, 0.0), (0.46, 0.05), (0.39, 0.05), (0.38, 0.02)];
    let swirl =
        Shape::sheet(&[[0.04, 0.0, 0.0], [0.22, 0.0, -0.1], [0.2, 0.0, -0.29], [0.15, 0.0, -0.11]]);
    Model::default()
        .with(basalt, Shape::shell(8, &kerb))
        .with(rift.glowing(1.0), Shape::shell(8, &[(0.38, 0.02), (0.32, 0.02)]))
        .with(Rgb::hex(0x4a1487).glowing(1.0), Shape::disc(8, 0.32).raised(0.02))
        .with(rift.mix(WHITE, 0.3).glowing(1.0), swirl.around(5).raised(0.028))
        .with(basalt, Shape::rod(4, [0.36, 0.0, 0.36], knuckle, [0.09, 0.065]).around(4))
        .with(basalt.shade(1.3), Shape::rod(4, [0.405, 0.39, 0.405], tip, [0.068, 0.0]).around(4))
        .with(rift.glowing(0.8), Shape::gem(4, 0.085, 0.16).turned(FRAC_PI_4).raised(0.92))
        .grounded(0.3)
}

/// A tunnel's mouth: a dark hole in a ring of thrown-up earth.
pub fn burrow() -> Model {
    let (earth, mut chance) = (Rgb::hex(0x7d563c), Chance::seeded(5));
    let mound = [(0.46, 0.0), (0.39, 0.13), (0.31, 0.15), (0.25, 0.03), (0.0, 0.03)];
    let rings = chance.rough_rings(9, &mound, 0.14);
    let mut burrow = Model::default()
        .with(earth, Shape::loft(&rings[..2]))
        .with(earth.shade(1.35), Shape::loft(&rings[1..3]))
        .with(earth.mix(SOOT, 0.6), Shape::loft(&rings[2..4]))
        // Self-lit, so that the sun does not turn the hole into a floor.
        .with(SOOT.shade(0.5).glowing(1.0), Shape::loft(&rings[3..]));
    for turn in [0.7, 1.1, 2.4, 3.8, 4.2, 5.5] {
        let clod = Shape::gem(4, chance.between(0.035, 0.06), 0.06).at([0.0, 0.06, 0.42]);
        burrow.add(chance.vary(earth.shade(1.2)), clod.turned(turn));
    }
    burrow.grounded(0.1)
}

/// A pad, clear in the middle for its numeral, with a flag whose colour follows the number.
pub fn checkpoint(number: u8) -> Model {
    let colors = [0x9a6cf0, 0xf5a623, 0x2fb7c9, 0xee5d7a];
    let color = Rgb::hex(colors[usize::from(number) % colors.len()]);
    let corner = [-0.38, 0.0, -0.38];
    let flag = Shape::sheet(&[[0.0, 0.74, 0.0], [0.4, 0.6, 0.06], [0.0, 0.48, 0.1]]);
    Model::default()
        .with(STONE, Shape::shell(8, &[(0.48, 0.0), (0.46, 0.02), (0.41, 0.02)]))
        .with(color.glowing(0.5), Shape::shell(8, &[(0.41, 0.02), (0.33, 0.02)]))
        .with(color.mix(SOOT, 0.65), Shape::disc(8, 0.33).raised(0.02))
        .with(STONE, Shape::lathe(4, &[(0.08, 0.0), (0.05, 0.09)]).at(corner))
        .with(TIMBER, Shape::prism(4, 0.018, 0.76).at(corner))
        .with(GOLD, Shape::gem(4, 0.035, 0.05).raised(0.79).at(corner))
        .with(color.glowing(0.4), flag.at(corner))
        .grounded(0.1)
}

/// One cell of the base, from whole at a `damage` of 0 to a ruin at 3.
///
/// The `main` cell is the tall keep that holds the crystal, and the others are its bastions.
pub fn keep(damage: u8, main: bool) -> Model {
    let damage = damage.min(RUIN);
    let mut chance = Chance::seeded(u64::from(main));
    let stone = STONE.mix(SOOT, 0.12 * f32::from(damage));
    let height = if main { 0.5 } else { 0.36 } * if damage == RUIN { 0.5 } else { 1.0 };
    let door = Shape::lathe(4, &[(0.1, 0.0), (0.1, height * 0.45), (0.04, height * 0.62)]);
    let mut keep = Model::default()
        .with(FOOTING, Shape::lathe(4, &[(0.5, 0.0), (0.48, 0.05)]))
        .with(stone, Shape::shell(4, &[(0.39, 0.05), (0.36, height)]))
        .with(stone.shade(0.82), Shape::disc(4, 0.36).raised(height))
        .with(TIMBER.shade(0.7), door.scaled([1.0, 1.0, 0.4]).at([0.0, 0.05, 0.36]).around(4));

    // Turrets fall one after another, the nearest first so that the loss is seen.
    for (falls_at, x, z) in [(1, 1.0, 1.0), (2, -1.0, 1.0), (2, 1.0, -1.0), (RUIN, -1.0, -1.0)] {
        let place = [0.33 * x, 0.0, 0.33 * z];
        if damage < falls_at {
            let top = height + 0.1;
            keep.add(stone, Shape::shell(6, &[(0.14, 0.05), (0.12, top)]).at(place));
            keep.add(ROOF, Shape::cone(6, 0.155, 0.26).raised(top).at(place));
        } else {
            add_stump(&mut keep, stone, 0.135, height + 0.08, place, &mut chance);
        }
    }
    if main {
        add_spire(&mut keep, stone, height, damage, &mut chance);
    } else if damage < 2 {
        keep.add(ROOF.shade(1.1), Shape::cone(4, 0.23, 0.22).raised(height));
    }
    for index in 0..3 * damage {
        let place = chance.nudge(0.27).with_y(height);
        let rubble = Shape::gem(4, 0.06, 0.06).pitched(chance.angle());
        keep.add(stone.shade(0.7), rubble.at(place));
        if index % 2 == 1 && damage > 1 {
            let fire = Shape::shell(4, &[(0.04, 0.0), (0.07, 0.08), (0.0, 0.28)]);
            keep.add(
                EMBER.mix(GOLD, chance.between(0.0, 0.8)).glowing(1.0),
                fire.at(place.with_z(0.26)),
            );
        }
    }
    keep.grounded(0.35)
}

/// The central tower, whose crystal dims and reddens as the base weakens.
fn add_spire(keep: &mut Model, stone: Rgb, foot: f32, damage: u8, chance: &mut Chance) {
    let crystal = |size: f32| Shape::gem(6, 0.15 * size, 0.27 * size);
    if damage == RUIN {
        add_stump(keep, stone, 0.21, foot + 0.3, [0.0; 3], chance);
        return keep.add(ROOF.mix(SOOT, 0.6), crystal(0.7).rolled(1.1).raised(foot + 0.3));
    }
    let top = foot + 0.42;
    let tower = [(0.21, foot), (0.19, top - 0.13), (0.25, top - 0.08), (0.25, top)];
    let merlon = Shape::cuboid([0.11, 0.07, 0.06]).at([0.0, top, 0.22]);
    let window = Shape::cuboid([0.06, 0.12, 0.04]).at([0.0, foot + 0.12, 0.19]);
    let light = Rgb::hex([0x6ff2ff, 0xffe27a, 0xff6a4a][usize::from(damage)]);
    keep.add(stone, Shape::lathe(8, &tower));
    keep.add(WORN_STONE, merlon.around(8 >> damage));
    keep.add(GOLD.glowing(1.0), window.around(4));
    keep.add(light.glowing(0.65), crystal(1.0 - 0.14 * f32::from(damage)).raised(top + 0.3));
}

/// A broken tower with a jagged, charred top.
fn add_stump(
    keep: &mut Model,
    stone: Rgb,
    radius: f32,
    height: f32,
    place: [f32; 3],
    chance: &mut Chance,
) {
    let mut rings =
        chance.rough_rings(6, &[(radius, 0.0), (radius, height), (0.0, height * 0.8)], 0.0);
    for point in &mut rings[1] {
        point.y *= chance.between(0.68, 1.05);
    }
    keep.add(stone.shade(0.85), Shape::loft(&rings[..2]).at(place));
    keep.add(SOOT.mix(stone, 0.2), Shape::loft(&rings[1..]).at(place));
}
