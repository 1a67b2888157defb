//! What the ghost says: the change in length and damage, or why it would be refused.

use std::collections::BTreeMap;

use super::*;
use crate::client::guide::Preview;
use crate::level::Gold;
use crate::sim::{Edit, Forecast, Refusal, WaitingBuild};
use facts::change;

pub(super) fn show(hud: Hud, preview: Res<Preview>, picker: Picker, ui: Res<Ui>) -> Element {
    let Some((edit, forecast)) = &preview.shown else { return default() };
    let cell = edit.cells().last().filter(|_| !matches!(edit, Edit::Upgrade(..)));
    let Some(at) = cell.and_then(|&cell| picker.place(hud.game().layout().node(cell))) else {
        return default();
    };
    let lines = lines(&hud, edit, forecast);
    if lines.is_empty() {
        return default();
    }
    let (at, size) = (at / ui.scale, ui.size);
    let callout = panel(column().with_all(lines)).gap(1.0).padded(theme::GAP, 5.0).see_through();
    callout.pinned(Val::Auto, Val::Auto).laid(|node| {
        node.bottom = px(size.y - at.y + 30.0);
        match at.x < size.x - 320.0 {
            true => node.left = px(at.x + 28.0),
            false => node.right = px(size.x - at.x + 28.0),
        }
    })
}

fn lines(hud: &Hud, edit: &Edit, forecast: &Forecast) -> Vec<Element> {
    let (reply, puzzle) = (&forecast.reply, hud.game().setup().is_puzzle());
    let refusals = reply.refused.iter().map(|(_, refusal)| refusal);
    let refusal = refusals
        .filter(|&it| {
            *it != Refusal::Occupied && (reply.built.is_empty() || *it != Refusal::Unbuildable)
        })
        .max_by_key(|refusal| refusal.pocket().len());
    let mut lines = Vec::new();
    let edits = (matches!(edit, Edit::Sell(_)) && refusal.is_none()) || !reply.built.is_empty();
    if edits || matches!(refusal, Some(Refusal::NoGold { .. })) {
        let delta = |name: &str, by: f64| {
            let color = match by {
                0.05.. => theme::GOOD,
                ..=-0.05 => theme::BAD,
                _ => theme::MUTED,
            };
            field(name, strong(change(by)).inked(color))
        };
        lines.push(delta("Route", forecast.length.cells() - hud.outlook.length.cells()));
        lines.extend(
            (!puzzle).then(|| delta("Damage", (forecast.damage - hud.outlook.damage).round())),
        );
    }
    if reply.built.len() > 1 && !puzzle {
        let price = strong(format!("● {}", forecast.price)).inked(theme::ACCENT);
        lines.push(field(format!("{} towers", reply.built.len()), price));
    }
    match edit {
        Edit::Sell(cells) if !puzzle && refusal.is_none() => {
            let towers: BTreeMap<_, _> = cells
                .iter()
                .filter_map(|&it| hud.game().tower_at(it))
                .map(|it| (it.at, it.spent))
                .collect();
            let refund: Gold = towers.values().map(|&spent| hud.game().setup().refund(spent)).sum();
            lines.push(field(
                format!("Sell {}", towers.len()),
                strong(format!("+{refund}")).inked(theme::ACCENT),
            ));
        }
        Edit::Move { .. } if !puzzle && refusal.is_none() => {
            lines.push(field("Move", strong(format!("● {}", forecast.price)).inked(theme::ACCENT)));
        }
        _ => {}
    }
    if forecast.turned > 0 {
        lines.push(
            strong(format!("↶ {} would be sent round and speed up", forecast.turned))
                .inked(theme::ACCENT),
        );
    }
    lines.extend(refusal.map(|refusal| match refusal {
        Refusal::EnemyInTheWay if is_waiting(hud, edit) => {
            strong("… Waiting. Build here again to cancel").inked(theme::ACCENT)
        }
        Refusal::EnemyInTheWay if matches!(edit, Edit::Build(..)) => {
            strong("… It would be built once the enemy has passed").inked(theme::ACCENT)
        }
        _ => strong(format!("✕ {refusal}")).inked(theme::BAD),
    }));
    lines
}

fn is_waiting(hud: &Hud, edit: &Edit) -> bool {
    let Edit::Build(kind, cells) = edit else { return false };
    matches!(cells[..], [at] if hud.game().waiting_builds().contains(&WaitingBuild { at, kind: *kind }))
}
