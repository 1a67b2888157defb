//! Lines that show for a few seconds: refusals, and word from the store. And the gamepad's hints.

use bevy::input_focus::InputFocus;

use super::*;

const MOST_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(show).add_overlay(gamepad_hints);
}

struct ShownNotice {
    text: String,
    color: Color,
    seconds_left: f32,
}

fn show(
    mut notices: MessageReader<Notice>,
    mut refusals: MessageReader<Refused>,
    mut lines: Local<Vec<ShownNotice>>,
    ui: Res<Ui>,
    time: Res<Time<Real>>,
    data: Res<PlayerData>,
    dialogs: Res<Dialogs>,
) -> Element {
    lines.iter_mut().for_each(|line| line.seconds_left -= time.delta_secs().min(0.25));
    let refusals = refusals.read().map(|it| (format!("✕  {}", it.refusal), theme::BAD));
    for (text, color) in notices.read().map(|it| (it.0.clone(), theme::TEXT)).chain(refusals) {
        lines.retain(|line| line.text != text);
        lines.push(ShownNotice { seconds_left: 1.5 + text.len() as f32 / 20.0, text, color });
    }
    lines.retain(|line| line.seconds_left > 0.0);

    let [_, bottom] = Screen::Play.margins(ui.size);
    let panels = lines
        .iter()
        .rev()
        .take(MOST_SHOWN)
        .rev()
        .map(|line| panel(row().with(strong(&line.text).inked(line.color))).see_through());
    let unsaved = (data.lacks_room() && dialogs.is_empty()).then(|| {
        let words = strong("Your latest work is not saved, and not listed: there is no room.");
        panel(row().with(words.inked(theme::BAD)).with(button("Make room").does(no_room::ask)))
    });
    let stack =
        window().centred().justify(JustifyContent::End).padded(theme::WIDE, bottom.y + 30.0);
    stack.with_all(panels).with(unsaved)
}

fn gamepad_hints(
    (hints, focus, ui): (Hints, Res<InputFocus>, Res<Ui>),
    (screen, dialogs): (Res<State<Screen>>, Res<Dialogs>),
) -> Element {
    if *hints.device != Device::Gamepad {
        return default();
    }
    let on_board = screen.has_board() && dialogs.is_empty();
    let pairs: &[_] = match **screen {
        _ if !on_board => &[("A", "Choose"), ("B", "Back"), ("LB RB", "Scroll")],
        _ if focus.get().is_some() => &[("A", "Choose"), ("B", "Back to the board")],
        Screen::Editor => {
            &[("A", "Use"), ("LB RB", "Tool"), ("LT", "Undo"), ("Y", "Test"), ("View", "Panels")]
        }
        _ => &GAMEPAD[..7],
    };
    let pair = |&(key, what): &(&str, &str)| {
        row().gap(theme::TIGHT).with(small(key).inked(theme::ACCENT)).with(small(what))
    };
    let line =
        panel(row()).wrap().centred().padded(theme::GAP, 2.0).with_all(pairs.iter().map(pair));
    let above = if on_board { screen.margins(ui.size)[1].y + 4.0 } else { 0.0 };
    window()
        .centred()
        .justify(JustifyContent::End)
        .padded(theme::GAP, above)
        .with(line.see_through())
}

/// The gamepad in a game. The first seven are on the screen, and all of them in Help.
pub const GAMEPAD: [(&str, &str); 13] = [
    ("A", "Build or select"),
    ("B", "Put down"),
    ("LB RB", "Tower"),
    ("X", "Upgrade"),
    ("Y", "Wave"),
    ("View", "Panels"),
    ("Start", "Menu"),
    ("Left stick, D-pad", "Cell cursor"),
    ("Hold A", "Build a line"),
    ("LT", "Undo"),
    ("RT", "Game speed"),
    ("L3, R3", "Pause, reframe"),
    ("Right stick", "Orbit and zoom"),
];
