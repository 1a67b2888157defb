//! Keeps the action map as the player has bound it, triggers its actions, and names their keys.

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

use super::Action;
use super::actions::{BUTTONS, CHORDS};
use super::navigation::{Nav, Repeat};
use crate::client::shell::{Device, Dialog, Dialogs, Notice, Open, Screen, Settings};

/// How far a stick is pushed before it counts.
pub(super) const STICK: f32 = 0.5;
const MODIFIERS: [KeyCode; 6] = {
    use KeyCode::*;
    [ControlLeft, ControlRight, SuperLeft, SuperRight, AltLeft, AltRight]
};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((Name::new("Controls"), InputMap::<Action>::default(), Nav::map()));
    app.add_plugins((
        InputManagerPlugin::<Action>::default(),
        InputManagerPlugin::<Nav>::default(),
    ))
    .init_resource::<Rebinding>()
    .add_systems(First, map_actions.run_if(resource_changed::<Settings>))
    .add_systems(Update, follow_gamepad)
    .add_systems(OnExit(Dialog::Keys), |mut it: ResMut<Rebinding>| it.0 = None);
}

/// The action that is to get the next key.
#[derive(Resource, Default)]
pub struct Rebinding(pub Option<Action>);

fn map_actions(settings: Res<Settings>, mut map: Single<&mut InputMap<Action>>) {
    map.clear();
    map.insert_multiple(Action::keyed().filter_map(|row| Some((row.action, row.key(&settings)?))));
    map.insert_multiple(BUTTONS.map(|(action, button, _)| (action, button)));
    for modifier in [ModifierKey::Control, ModifierKey::Super] {
        map.insert_multiple(CHORDS.map(|(action, key)| (action, modifier.with(key))));
    }
    let stick = [
        (Action::OrbitLeft, GamepadControlDirection::RIGHT_LEFT),
        (Action::OrbitRight, GamepadControlDirection::RIGHT_RIGHT),
        (Action::ZoomIn, GamepadControlDirection::RIGHT_UP),
        (Action::ZoomOut, GamepadControlDirection::RIGHT_DOWN),
    ];
    map.insert_multiple(stick.map(|(action, way)| (action, way.threshold(STICK))));
}

/// Of several gamepads, the one that was last pressed plays.
fn follow_gamepad(
    pads: Query<(Entity, &Gamepad)>,
    mut maps: Single<(&mut InputMap<Action>, &mut InputMap<Nav>)>,
) {
    let in_use = pads.iter().find(|(_, pad)| pad.get_pressed().next().is_some()).map(|it| it.0);
    let known = maps.0.gamepad().filter(|&pad| pads.contains(pad));
    if let Some(pad) = in_use.or(known).or(pads.iter().next().map(|it| it.0)) {
        maps.0.set_gamepad(pad);
        maps.1.set_gamepad(pad);
    }
}

/// Whether a key is held that makes other keys mean something else.
pub(super) fn is_modified(keys: Res<ButtonInput<KeyCode>>, settings: Res<Settings>) -> bool {
    let is_bound = |key| Action::keyed().any(|row| row.key(&settings) == Some(key));
    MODIFIERS.into_iter().any(|key| keys.pressed(key) && !is_bound(key))
}

/// Triggers what the step's event asks for.
pub(super) fn dispatch(
    states: Single<(&ActionState<Action>, &ActionState<Nav>)>,
    (keys, settings): (Res<ButtonInput<KeyCode>>, Res<Settings>),
    (screen, dialogs, time): (Res<State<Screen>>, Res<Dialogs>, Res<Time<Real>>),
    mut typed: MessageReader<KeyboardInput>,
    (mut rebinding, mut repeat): (ResMut<Rebinding>, Local<Repeat>),
    mut commands: Commands,
) {
    let (actions, navs) = *states;
    let key = typed.read().filter(|it| it.state.is_pressed() && !it.repeat).last();
    if let Some(action) = rebinding.0 {
        let is_free = |key: &KeyCode| !Nav::is_reserved(*key) && !MODIFIERS.contains(key);
        if let Some(key) = key.map(|it| it.key_code).filter(is_free) {
            let other =
                Action::keyed().find(|row| row.action != action && row.key(&settings) == Some(key));
            if let Some(other) = other {
                commands.write_message(Notice(format!(
                    "{} had that key: the two have swapped.",
                    other.title
                )));
            }
            commands.queue(move |world: &mut World| {
                Settings::change(world, move |all| action.bind(key, all))
            });
            rebinding.0 = None;
        }
        rebinding.0.take_if(|_| navs.just_pressed(&Nav::Back));
        return;
    }
    let modified = is_modified(keys, settings);
    for action in actions.get_just_pressed() {
        match action {
            _ if modified && CHORDS.iter().all(|chord| chord.0 != action) => {}
            Action::Help if dialogs.is_empty() => commands.trigger(Open::dialog(Dialog::Help)),
            _ if screen.has_board() && dialogs.is_empty() => commands.trigger(action),
            _ => {}
        }
    }
    for nav in navs.get_just_pressed().into_iter().chain(repeat.due(navs, time.elapsed())) {
        if !modified {
            commands.trigger(nav);
        }
    }
    if navs.just_released(&Nav::Confirm) {
        commands.run_system_cached(super::cursor::release);
    }
}

/// Names the key or button of an action on the device in use.
#[derive(SystemParam)]
pub struct Hints<'w> {
    pub device: Res<'w, Device>,
    settings: Res<'w, Settings>,
}

impl Hints<'_> {
    pub fn of(&self, action: Action) -> Option<String> {
        match *self.device {
            Device::Mouse | Device::Keys => self.key(action),
            Device::Gamepad => BUTTONS.iter().find(|it| it.0 == action).map(|it| it.2.into()),
            Device::Touch => None,
        }
    }

    /// An action's key, as its cap reads.
    pub fn key(&self, action: Action) -> Option<String> {
        Some(match action.row()?.key(&self.settings)? {
            KeyCode::Equal => "+".into(),
            KeyCode::Minus => "−".into(),
            // The others go by their names in the settings file.
            key => serde_json::to_value(key)
                .ok()?
                .as_str()?
                .trim_start_matches("Key")
                .trim_start_matches("Digit")
                .into(),
        })
    }
}
