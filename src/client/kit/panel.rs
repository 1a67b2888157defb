//! Panels: each has a root entity that is scoped to its state, and a system that describes it.

use std::any::TypeId;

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

/// A panel's root: which system describes it, and what it is to show next.
#[derive(Component)]
pub(super) struct Described {
    by: Option<TypeId>,
    pub next: Option<Element>,
}

/// A system that describes a panel.
pub trait Describe<M>: IntoSystem<(), Element, M> {}

impl<M, S: IntoSystem<(), Element, M>> Describe<M> for S {}

pub trait AddPanel {
    /// Shows what a system describes for as long as `state` lasts.
    fn add_panel<M>(&mut self, state: impl States, layer: Layer, by: impl Describe<M>)
    -> &mut Self;

    /// Shows what a system describes, on every screen.
    fn add_overlay<M>(&mut self, by: impl Describe<M>) -> &mut Self;
}

impl AddPanel for App {
    fn add_panel<M>(
        &mut self,
        state: impl States,
        layer: Layer,
        by: impl Describe<M>,
    ) -> &mut Self {
        let (id, scope) = (Some(by.system_type_id()), state.clone());
        self.add_systems(Update, keep_described(by).run_if(in_state(state.clone())));
        self.add_systems(OnEnter(state), move |mut commands: Commands| {
            commands.spawn((root(id, layer), DespawnOnExit(scope.clone())));
        })
    }

    fn add_overlay<M>(&mut self, by: impl Describe<M>) -> &mut Self {
        self.world_mut().spawn(root(Some(by.system_type_id()), Layer::Notices));
        self.add_systems(Update, keep_described(by))
    }
}

pub(super) fn root(by: Option<TypeId>, layer: Layer) -> impl Bundle {
    let order = (GlobalZIndex(layer as i32), TabGroup::new(layer as i32));
    (Name::new("Panel"), layer, order, Node::default(), Described { by, next: None })
}

fn keep_described<M>(by: impl Describe<M>) -> ScheduleConfigs<ScheduleSystem> {
    let id = Some(by.system_type_id());
    let keep = move |In(element), mut roots: Query<&mut Described>| {
        if let Some(mut root) = roots.iter_mut().find(|root| root.by == id) {
            root.next = Some(element);
        }
    };
    by.pipe(keep).in_set(Frame::Show)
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
