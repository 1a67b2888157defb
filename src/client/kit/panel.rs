//! Panels: each has a root entity that is scoped to its state, and a system that describes it.

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::input_focus::tab_navigation::TabGroup;
use bevy::prelude::*;

use super::Element;
use crate::client::shell::{Frame, NARROW};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ui>().add_systems(Update, measure.in_set(Frame::Think));
}

/// From back to front.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Reflect)]
#[reflect(Component)]
pub enum Layer {
    /// Beside the pointer, over the board.
    Callout,
    Screen,
    Dialog,
    Notices,
    Tip,
}

/// What a panel's root is to show next.
#[derive(Component, Default)]
pub(super) struct Described(pub Option<Element>);

pub trait AddPanel {
    /// Shows what `describe` returns for as long as `state` lasts.
    fn add_panel<M>(
        &mut self,
        state: impl States,
        layer: Layer,
        describe: impl IntoSystem<(), Element, M>,
    ) -> &mut Self;

    /// Shows what `describe` returns, on every screen.
    fn add_overlay<M>(
        &mut self,
        name: &'static str,
        describe: impl IntoSystem<(), Element, M>,
    ) -> &mut Self;
}

impl AddPanel for App {
    fn add_panel<M>(
        &mut self,
        state: impl States,
        layer: Layer,
        describe: impl IntoSystem<(), Element, M>,
    ) -> &mut Self {
        let (name, scope) = (Name::new(format!("{state:?} {layer:?}")), state.clone());
        self.add_systems(
            Update,
            keep_described(name.clone(), describe).run_if(in_state(state.clone())),
        )
        .add_systems(OnEnter(state), move |mut commands: Commands| {
            commands.spawn((root(name.clone(), layer), DespawnOnExit(scope.clone())));
        })
    }

    fn add_overlay<M>(
        &mut self,
        name: &'static str,
        describe: impl IntoSystem<(), Element, M>,
    ) -> &mut Self {
        self.world_mut().spawn(root(name.into(), Layer::Notices));
        self.add_systems(Update, keep_described(name.into(), describe))
    }
}

pub(super) fn root(name: Name, layer: Layer) -> impl Bundle {
    let order = (GlobalZIndex(layer as i32), TabGroup::new(layer as i32));
    (name, layer, order, Node::default(), Described::default())
}

fn keep_described<M>(
    name: Name,
    describe: impl IntoSystem<(), Element, M>,
) -> ScheduleConfigs<ScheduleSystem> {
    let keep = move |In(element), mut roots: Query<(&Name, &mut Described)>| {
        if let Some((_, mut described)) = roots.iter_mut().find(|root| *root.0 == name) {
            described.0 = Some(element);
        }
    };
    describe.pipe(keep).in_set(Frame::Show)
}

/// The room that panels have.
#[derive(Resource, Default, Reflect)]
#[reflect(Resource)]
pub struct Ui {
    /// The window, in interface units.
    pub size: Vec2,
    /// Logical pixels to an interface unit.
    pub scale: f32,
}

impl Ui {
    pub fn is_narrow(&self) -> bool {
        self.size.x < NARROW
    }
}

fn measure(mut ui: ResMut<Ui>, window: Single<&Window>, scale: Res<UiScale>) {
    (ui.size, ui.scale) = (window.size() / scale.0, scale.0);
}
