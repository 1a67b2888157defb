//! The editor's panel for waves.

use super::panels::dial;
use super::*;
use crate::level::{Catalog, EnemyKind, Group, Wave};

pub(super) fn waves(editor: &Editor, pictures: &mut Pictures) -> Element {
    let (waves, catalog) = (&editor.level.waves, Catalog::built_in());
    let first = Group { enemy: catalog.walker(), count: 8, gap: 1.5, delay: 0.0, health: 1.0 };
    let add = button("Add wave").grow().does(move |world| {
        Editor::step(world, |draft, level| {
            // A new wave is the last one again, a little stronger.
            let catalog = Catalog::built_in();
            let stronger = |it: &Group| Group {
                health: tenths(it.health * catalog.rules.health_growth + 0.05),
                ..*it
            };
            let groups = level
                .waves
                .last()
                .map_or(vec![first], |last| last.groups.iter().map(stronger).collect());
            draft.add_wave(&Wave { groups }, &catalog);
        });
        world.resource_mut::<Editor>().wave = usize::MAX;
    });
    let Some(last) = waves.len().checked_sub(1) else {
        return column()
            .with(body("With none listed, waves are generated without end.").inked(theme::MUTED))
            .with(row().with(add));
    };
    let wave = editor.wave.min(last);
    let browse = stepper("Wave", format!("{}/{}", wave + 1, waves.len()), move |world, way| {
        world.resource_mut::<Editor>().wave = wave.saturating_add_signed(way as isize);
    });
    let remove = button("Remove")
        .labelled("Remove wave")
        .does(move |world| Editor::step(world, |draft, _| draft.remove_wave(wave)));
    let groups =
        waves[wave].groups.iter().enumerate().map(|(place, it)| group(wave, place, it, pictures));
    let add_group = button("Add group").does(move |world| {
        Editor::step(world, |draft, level| {
            let place = level.waves.get(wave).map_or(0, |it| it.groups.len());
            draft.set_group(wave, place, &first, &Catalog::built_in());
        });
    });
    column().with(browse).with(row().with(add).with(remove)).with_all(groups).with(add_group)
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round().max(0.0) / 10.0
}

fn group(wave: usize, place: usize, group: &Group, pictures: &mut Pictures) -> Element {
    let number = |name: &str, value: String, change: fn(&mut Group, i32)| {
        dial(name, value, move |draft, level, way| {
            if let Some(mut group) =
                level.waves.get(wave).and_then(|it| it.groups.get(place)).copied()
            {
                change(&mut group, way);
                draft.set_group(wave, place, &group, &Catalog::built_in());
            }
        })
    };
    let spec = &Catalog::built_in()[group.enemy];
    let portrait = row().filled(theme::MOUNT).rounded(theme::ROUND).with(picture(
        pictures.enemy(spec.model, default()),
        34.0,
        34.0,
    ));
    let remove = button("✕")
        .labelled("Remove group")
        .does(move |world| Editor::step(world, |draft, _| draft.remove_group(wave, place)));
    column()
        .gap(3.0)
        .sunken()
        .padded(6.0, 6.0)
        .with(row().with(portrait).with(strong(&spec.title)).with(spring()).with(remove))
        .with(number("Kind", (group.enemy.0 + 1).to_string(), |it, way| {
            let kinds = Catalog::built_in().enemies.len() as i32;
            it.enemy = EnemyKind((it.enemy.0 as i32 + way).rem_euclid(kinds) as usize);
        }))
        .with(number("Count", group.count.to_string(), |it, way| {
            it.count = it.count.saturating_add_signed(way).max(1)
        }))
        .with(number("Gap", format!("{} s", group.gap), |it, way| {
            it.gap = tenths(it.gap + 0.1 * f64::from(way))
        }))
        .with(number("Delay", format!("{} s", group.delay), |it, way| {
            it.delay = tenths(it.delay + f64::from(way))
        }))
        .with(number("Health", format!("× {}", group.health), |it, way| {
            it.health = tenths(it.health + 0.2 * f64::from(way)).max(0.1)
        }))
}
