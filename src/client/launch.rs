//! Opens the window, or says why it cannot be opened.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::window::WindowResizeConstraints;
use thiserror::Error;

use super::screens::editor::OpenEditor;
use crate::client::shell::PlayerData;
use crate::client::stage::{self, games};
use crate::level::Draft;
use crate::store::{LevelPlace, Playback, Session, Store};

/// What the window shows first.
#[expect(clippy::large_enum_variant, reason = "there is one, at the start")]
pub enum Launch {
    Title,
    /// A game, and a file to record it into once the window is there.
    Play {
        session: Session,
        record: Option<PathBuf>,
    },
    Replay(Playback),
    /// The editor, on a draft and the place where it is saved, or on a blank level.
    Edit(Option<(Option<LevelPlace>, Draft)>),
}

#[derive(Debug, Error)]
pub enum WindowError {
    #[error(
        "cannot open a window: no display was found, or a library for it is missing\n\
         Run the game from a desktop, with DISPLAY or WAYLAND_DISPLAY set. On Debian or Ubuntu:\n  \
         sudo apt-get install libxkbcommon-x11-0 libxcursor1 libxi6\n\
         `check`, `sim`, `route` and the other text commands need no display.\n({0})"
    )]
    NoDisplay(String),
    #[error(
        "cannot draw: no usable GPU or graphics driver was found\n\
         Install your card's Vulkan, Metal or DirectX 12 driver. On Debian or Ubuntu this also\n\
         gives a software renderer:\n  sudo apt-get install libvulkan1 mesa-vulkan-drivers"
    )]
    NoGpu,
    #[error("the window closed after an error")]
    Failed,
}

/// Runs the window until the player closes it.
pub fn run(launch: Launch) -> Result<(), WindowError> {
    let mut app = App::new();
    start_engine(&mut app)?;
    install(&mut app, Store::open(), launch);
    if app.run().is_success() { Ok(()) } else { Err(WindowError::Failed) }
}

/// Adds the game to an app that has the engine's plugins, with a window and a renderer or without.
pub fn install(app: &mut App, store: Store, launch: Launch) {
    app.insert_resource(PlayerData(store)).add_plugins(super::plugin);
    let mut launch = Some(launch);
    app.add_systems(PostStartup, move |world: &mut World| match launch.take() {
        Some(Launch::Play { mut session, record }) => {
            if let Some(Err(error)) = record.map(|path| session.record_to(&path)) {
                world.write_message(stage::recording_failed(error));
            }
            let file = LevelPlace::file(session.game().setup().level.source.name.clone().into());
            games::resume(world, Ok(session));
            stage::watch_file(world, file);
        }
        Some(Launch::Replay(playback)) => stage::watch(world, playback),
        Some(Launch::Edit(draft)) => world.trigger(OpenEditor(draft)),
        Some(Launch::Title) | None => {}
    });
}

/// Adds Bevy's plugins. They report a missing display or GPU only by panicking.
fn start_engine(app: &mut App) -> Result<(), WindowError> {
    let window = Window {
        title: "Switchback".into(),
        name: Some("switchback".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 320.0,
            min_height: 320.0,
            ..default()
        },
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let plugins = DefaultPlugins
        // Closing first saves the game, and asks about unsaved work in the editor.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { filter: "error,wgpu_hal=off".into(), ..default() });

    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let started = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugins);
    }));
    panic::set_hook(usual_hook);
    started.map_err(|panic| match panic.downcast_ref::<String>() {
        Some(cause) if cause.contains("GPU") => WindowError::NoGpu,
        // The windowing library quotes its own words at the end of a dump of its error.
        cause => {
            let words = cause.map(|cause| cause.rsplit('"').nth(1).unwrap_or(cause));
            WindowError::NoDisplay(words.unwrap_or("no cause was given").to_owned())
        }
    })
}
