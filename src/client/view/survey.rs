//! The overlays that cover the board: forbidden cells, what a wall would gain, and damage.

use bevy::prelude::*;

use super::{Canvas, Pattern, Rig, hue};
use crate::client::Frame;
use crate::client::guide::Outlook;
use crate::client::screen::Screen;
use crate::client::settings::Settings;
use crate::client::stage::Stage;
use crate::nav::{Cell, Cost, Gain};
use crate::sim::Layout;

/// With fewer pixels to a cell than this, numbers could not be read and are left out.
const LEGIBLE: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    let stale = resource_changed::<Outlook>
        .or_else(resource_changed::<Settings>)
        .or_else(resource_changed::<Rig>)
        .or_else(state_changed::<Screen>);
    app.add_systems(Update, draw.run_if(stale).in_set(Frame::Show));
}

fn draw(
    mut canvas: ResMut<Canvas>,
    outlook: Res<Outlook>,
    stage: Option<Res<Stage>>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    rig: Res<Rig>,
) {
    canvas.shading.wipe();
    canvas.numbers.wipe();
    let Some(stage) = stage.filter(|_| **screen == Screen::Play) else { return };
    let (layout, legible) = (stage.game().layout(), rig.pixels_per_cell() >= LEGIBLE);
    // Both number the cells of the route, so the one asked for last has them to itself.
    if settings.show_damage {
        draw_damage(&mut canvas, &outlook, layout, legible);
    } else if let Some(gains) = &outlook.gains {
        draw_gains(&mut canvas, gains, layout, legible, outlook.building);
    }
    for &cell in &outlook.forbidden {
        canvas.shading.stamp(layout.node(cell), 0.5, Pattern::Hatch, hue::REFUSED.with_alpha(0.75));
    }
}

fn draw_gains(canvas: &mut Canvas, gains: &[Gain], layout: Layout, legible: bool, building: bool) {
    let best = gains.iter().map(|gain| gain.extra.cells()).fold(4.0, f64::max);
    // With no tower in hand they step back, so that the routes and the fight stand out.
    let (strength, size) = if building { (1.0, 0.5) } else { (0.45, 0.38) };
    for gain in gains {
        let (at, extra) = (layout.node(gain.cell), gain.extra.cells());
        if gain.extra == Cost::ZERO {
            canvas.shading.stamp(at, 0.46, Pattern::Frame, hue::GAIN.with_alpha(0.45 * strength));
            continue;
        }
        let depth = 0.3 + 0.5 * (extra / best).sqrt() as f32;
        canvas.shading.stamp(at, 0.48, Pattern::Tile, hue::GAIN.with_alpha(depth * strength));
        if legible {
            canvas.numbers.label(at, &short(extra), size, Color::WHITE.with_alpha(strength.sqrt()));
        }
    }
}

fn draw_damage(canvas: &mut Canvas, outlook: &Outlook, layout: Layout, legible: bool) {
    let Some(threat) = &outlook.threat else { return };
    let mut cells: Vec<Cell> = outlook.routes.iter().flat_map(|it| &it.cells).copied().collect();
    cells.sort_unstable();
    cells.dedup();
    let most = cells.iter().map(|&cell| threat.damage_per_second(cell)).fold(1.0, f32::max);
    for cell in cells {
        let (at, rate) = (layout.node(cell), threat.damage_per_second(cell));
        if rate == 0.0 {
            canvas.shading.stamp(at, 0.46, Pattern::Frame, Color::BLACK.with_alpha(0.35));
            continue;
        }
        // From pale to dark as well as from yellow to red.
        let heat = Color::hsl(48.0 - 48.0 * rate / most, 0.95, 0.68 - 0.34 * rate / most);
        canvas.shading.stamp(at, 0.48, Pattern::Tile, heat.with_alpha(0.85));
        if legible {
            canvas.numbers.label(at, &short(rate.into()), 0.5, Color::WHITE);
        }
    }
}

/// A number in few enough letters to fit a cell.
fn short(number: f64) -> String {
    match number {
        ..9.95 => format!("{number:.1}").trim_end_matches(".0").to_owned(),
        ..999.5 => format!("{number:.0}"),
        _ => format!("{:.0}k", number / 1000.0),
    }
}
