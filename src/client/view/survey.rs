//! The overlays that cover the board: forbidden cells, what a wall would gain, and damage.

use bevy::prelude::*;

use super::canvas::Sheet;
use super::{Canvas, Pattern, hue};
use crate::client::camera::Rig;
use crate::client::guide::Outlook;
use crate::client::shell::{Frame, Screen, Settings};
use crate::client::stage::Stage;
use crate::nav::{Cell, Cost, Gain};
use crate::sim::Layout;

/// With fewer pixels to a cell than this, numbers could not be read and are left out.
const LEGIBLE: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    let stale = resource_changed::<Outlook>
        .or_else(resource_changed::<Settings>)
        .or_else(state_changed::<Screen>);
    app.init_resource::<Numbers>()
        .add_systems(Update, (shade.run_if(stale), write_numbers).chain().in_set(Frame::Show));
}

/// The numbers on the cells. They are written again when the camera turns or zooms.
#[derive(Resource, Default)]
struct Numbers {
    on_cells: Vec<(Vec3, f64)>,
    size: f32,
    opacity: f32,
}

fn shade(
    mut canvas: ResMut<Canvas>,
    mut numbers: ResMut<Numbers>,
    outlook: Res<Outlook>,
    stage: Option<Res<Stage>>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
) {
    let sheet = &mut canvas.shading;
    sheet.wipe();
    *numbers = default();
    let Some(stage) = stage.filter(|_| **screen == Screen::Play) else { return };
    let layout = stage.game().layout();
    // Both number the cells of the route, so only one is shown.
    if settings.shows_damage_in(stage.game()) {
        *numbers = shade_damage(sheet, &outlook, layout);
    } else if let Some(gains) = &outlook.gains {
        *numbers = shade_gains(sheet, gains, layout, outlook.building);
    }
    for &cell in &outlook.forbidden {
        sheet.stamp(layout.node(cell), 0.5, Pattern::Hatch, hue::REFUSED.with_alpha(0.75));
    }
}

fn shade_gains(sheet: &mut Sheet, gains: &[Gain], layout: Layout, building: bool) -> Numbers {
    let best = gains.iter().map(|gain| gain.extra.cells()).fold(4.0, f64::max);
    // With no tower in hand they step back, so that the routes and the fight stand out.
    let (strength, size) = if building { (1.0, 0.5) } else { (0.45, 0.38) };
    let mut on_cells = Vec::new();
    for gain in gains {
        let (at, extra) = (layout.node(gain.cell), gain.extra.cells());
        if gain.extra == Cost::ZERO {
            sheet.stamp(at, 0.46, Pattern::Frame, hue::GAIN.with_alpha(0.45 * strength));
        } else {
            let depth = 0.3 + 0.5 * (extra / best).sqrt() as f32;
            sheet.stamp(at, 0.48, Pattern::Tile, hue::GAIN.with_alpha(depth * strength));
            on_cells.push((at, extra));
        }
    }
    Numbers { on_cells, size, opacity: strength.sqrt() }
}

fn shade_damage(sheet: &mut Sheet, outlook: &Outlook, layout: Layout) -> Numbers {
    let Some(threat) = &outlook.threat else { return default() };
    let mut cells: Vec<Cell> = outlook.routes.iter().flat_map(|it| &it.cells).copied().collect();
    cells.sort_unstable();
    cells.dedup();
    let most = cells.iter().map(|&cell| threat.damage_per_second(cell)).fold(1.0, f32::max);
    let mut on_cells = Vec::new();
    for cell in cells {
        let (at, rate) = (layout.node(cell), threat.damage_per_second(cell));
        if rate == 0.0 {
            sheet.stamp(at, 0.46, Pattern::Frame, Color::BLACK.with_alpha(0.35));
        } else {
            // From pale to dark as well as from yellow to red.
            let heat = Color::hsl(48.0 - 48.0 * rate / most, 0.95, 0.68 - 0.34 * rate / most);
            sheet.stamp(at, 0.48, Pattern::Tile, heat.with_alpha(0.85));
            on_cells.push((at, rate.into()));
        }
    }
    Numbers { on_cells, size: 0.5, opacity: 1.0 }
}

fn write_numbers(
    mut canvas: ResMut<Canvas>,
    numbers: Res<Numbers>,
    rig: Res<Rig>,
    mut written_for: Local<(Quat, f32)>,
) {
    let view = (rig.rotation(), rig.pixels_per_cell());
    if std::mem::replace(&mut *written_for, view) == view && !numbers.is_changed() {
        return;
    }
    canvas.numbers.wipe();
    let color = Color::WHITE.with_alpha(numbers.opacity);
    for &(at, number) in numbers.on_cells.iter().filter(|_| rig.pixels_per_cell() >= LEGIBLE) {
        canvas.numbers.label(at, &short(number), numbers.size, color);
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
