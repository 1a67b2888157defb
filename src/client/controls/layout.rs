//! The engine names a key by its place. The player finds it by what is printed on it.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use crate::client::shell::platform;

#[rustfmt::skip]
const LETTERS: [KeyCode; 26] = {
    use KeyCode::*;
    [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM,
        KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ]
};

/// The keys that are down, each by its place and as it was passed on.
#[derive(Default)]
pub(super) struct Keyboard(Vec<(KeyCode, KeyboardInput)>);

impl Keyboard {
    /// The events to pass on for one from the window.
    pub fn translate(&mut self, mut input: KeyboardInput) -> Vec<KeyboardInput> {
        let place = input.key_code;
        if input.repeat {
            let down = self.0.iter().filter(|down| down.0 == place);
            return down
                .map(|(_, down)| KeyboardInput { key_code: down.key_code, ..input.clone() })
                .collect();
        }
        // A text field in a browser does not know that it is on a Mac, and listens for Ctrl.
        if platform::IS_BROWSER && input.logical_key == Key::Super {
            input.logical_key = Key::Control;
        }
        if input.state.is_pressed() {
            input.key_code = printed_on(&input);
            self.0.push((place, input.clone()));
            return vec![input];
        }
        // While Cmd is down, a browser on a Mac tells of no other key coming up. And the S of Ctrl+S is
        // not to pan because Ctrl came up first.
        let ends_chord = matches!(input.logical_key, Key::Super | Key::Control);
        let is_up = |(at, down): &mut (KeyCode, KeyboardInput)| {
            *at == place || (ends_chord && down.logical_key != Key::Shift)
        };
        let release =
            |(_, down)| KeyboardInput { state: ButtonState::Released, text: None, ..down };
        let mut up: Vec<_> = self.0.extract_if(.., is_up).map(release).collect();
        up.sort_by_key(|it| it.logical_key == input.logical_key);
        up
    }
}

/// Digits, and the letters of other alphabets, go by their place.
fn printed_on(input: &KeyboardInput) -> KeyCode {
    let Key::Character(printed) = &input.logical_key else { return input.key_code };
    match (printed.as_bytes(), input.key_code) {
        ([letter], _) if letter.is_ascii_alphabetic() => {
            LETTERS[usize::from(letter.to_ascii_lowercase() - b'a')]
        }
        (_, digit @ (KeyCode::Digit1 | KeyCode::Digit6)) => digit,
        (b"+" | b"=", _) => KeyCode::Equal,
        (b"-", _) => KeyCode::Minus,
        // A French keyboard has this where the M is on others.
        (b",", _) => KeyCode::Comma,
        (_, place) => place,
    }
}
