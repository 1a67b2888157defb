//! Settings and keys.

use super::*;

pub(super) fn settings(settings: Res<Settings>) -> Element {
    let percent = |name, value: Percent, of: fn(&mut Settings) -> &mut Percent| {
        stepper(name, format!("{}%", value.0), move |world, direction| {
            Settings::change(world, move |all| *of(all) = of(all).stepped(direction));
        })
    };
    let flag = |name, on: bool, of: fn(&mut Settings) -> &mut bool| {
        switch(name, on, move |world| Settings::change(world, move |all| *of(all) = !on))
    };
    let qualities = [(Quality::Auto, "Auto"), (Quality::Low, "Low"), (Quality::High, "High")];
    let quality = choice(&qualities, settings.quality, |world, it| {
        Settings::change(world, move |all| all.quality = it)
    });
    let rows = column()
        .padded(3.0, 3.0)
        .with(percent("Effects", settings.effects_volume, |it| &mut it.effects_volume))
        .with(percent("Music", settings.music_volume, |it| &mut it.music_volume))
        .with(percent("Interface size", settings.ui_scale, |it| &mut it.ui_scale))
        .with(field("Graphics", quality))
        .with(flag("Fullscreen", settings.fullscreen, |it| &mut it.fullscreen))
        .with(flag("Vsync", settings.vsync, |it| &mut it.vsync))
        .with(flag("Reduced motion", settings.reduced_motion, |it| &mut it.reduced_motion))
        .with(flag("Start waves by themselves", settings.auto_start, |it| &mut it.auto_start))
        .with(field("Keys", button("Change keys").sends(Open::dialog(Dialog::Keys))));
    titled("Settings").with(rows.scrolling())
}

pub(super) fn keys(hints: Hints, rebinding: Res<Rebinding>) -> Element {
    let rows = Action::keyed().map(|row| {
        let waits = rebinding.0 == Some(row.action);
        let face = if waits { Some("Press a key".into()) } else { hints.key(row.action) };
        let key = button(face.unwrap_or_default())
            .labelled(&*row.title)
            .lit(waits)
            .laid(|node| node.min_width = px(72));
        field(row.title, key.does(move |world| world.insert_resource(Rebinding(Some(row.action)))))
            .width(250.0)
    });
    let grid = row()
        .wrap()
        .padded(3.0, 3.0)
        .laid(|node| (node.column_gap, node.row_gap) = (px(28), px(5)));
    let reset = button("Use the default keys")
        .does(|world| Settings::change(world, |all| all.keys.clear()));
    titled("Keys").with(column().with(grid.with_all(rows)).scrolling()).with(
        row().wrap().with(reset).with(small("Esc, Enter, Tab and the arrows keep their meaning.")),
    )
}
