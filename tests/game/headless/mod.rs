//! The whole client in an `App` with no window and no renderer, fed the events that a window would.

mod driver;
mod gamepad;
mod keys;
mod lesson;
mod many;
mod mouse;
mod panels;
mod play;
mod terraces;
mod touch;

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use driver::Client;
use serde_json::json;
