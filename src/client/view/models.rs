//! Meshes for the art, each shared by all that look alike.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::mesh::{MeshTag, PrimitiveTopology};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::Diorama;
use crate::client::art::{self, Model, Rgb};
use crate::level::{Catalog, EnemyModel, Grade, Rank, TowerModel};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Models>().add_systems(Startup, stock_up);
}

/// Makes every built-in figure at the start, so that none has to be made in the middle of a wave.
fn stock_up(mut maker: ModelMaker) {
    let catalog = Catalog::built_in();
    let mut figures = vec![Figure::CornerWall, Figure::Portal, Figure::Rubble, Figure::Burrow];
    figures.extend((0..16).map(|sides| Figure::Wall([1, 2, 4, 8].map(|side| sides & side != 0))));
    figures.extend((1..=9).map(Figure::Checkpoint));
    figures.extend((0..8).map(|n| Figure::Keep { damage: n / 2, main: n % 2 == 0 }));
    for rank in (0..=Rank::HIGHEST.0).map(Rank) {
        figures.extend(catalog.enemies.iter().map(|enemy| Figure::Enemy(enemy.model, rank)));
    }
    for kind in catalog.tower_kinds() {
        let model = catalog[kind].model;
        figures.push(Figure::WholeTower(model));
        for grade in catalog[kind].grades().filter(|_| model != TowerModel::Wall) {
            figures.extend([Figure::Plinth(model, grade), Figure::Head(model, grade)]);
        }
    }
    for figure in figures {
        maker.mesh(figure);
    }
}

pub fn color(rgb: Rgb) -> Color {
    let [red, green, blue] = rgb.to_linear();
    Color::linear_rgb(red, green, blue)
}

pub fn mesh_of(model: Model) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, model.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, model.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, model.colors)
}

/// A model that many entities share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Figure {
    /// Which of its four sides join another tower.
    Wall([bool; 4]),
    CornerWall,
    Plinth(TowerModel, Grade),
    Head(TowerModel, Grade),
    WholeTower(TowerModel),
    Enemy(EnemyModel, Rank),
    Rubble,
    Burrow,
    Portal,
    Checkpoint(u8),
    Keep {
        damage: u8,
        main: bool,
    },
}

impl Figure {
    fn model(&self) -> Model {
        match *self {
            Self::Wall(joins) => art::wall(joins),
            Self::CornerWall => art::corner_wall(),
            Self::Plinth(model, grade) => art::tower(model, grade).base.clone(),
            Self::Head(model, grade) => art::tower(model, grade).head.clone(),
            Self::WholeTower(model) => art::tower(model, Grade::FIRST).whole(),
            Self::Enemy(model, rank) => art::enemy(model, rank),
            Self::Rubble => art::rubble(),
            Self::Burrow => art::burrow(),
            Self::Portal => art::portal(),
            Self::Checkpoint(number) => art::checkpoint(number),
            Self::Keep { damage, main } => art::keep(damage, main),
        }
    }
}

#[derive(Resource)]
pub struct Models {
    pub solid: Handle<Diorama>,
    pub ghostly: Handle<Diorama>,
    meshes: HashMap<Figure, Handle<Mesh>>,
}

impl FromWorld for Models {
    fn from_world(world: &mut World) -> Self {
        let mut materials = world.resource_mut::<Assets<Diorama>>();
        let [solid, ghostly] = [1.0, 0.7].map(|it| materials.add(Diorama::with_opacity(it)));
        Self { solid, ghostly, meshes: default() }
    }
}

/// Hands out what an entity needs to be drawn.
#[derive(SystemParam)]
pub struct ModelMaker<'w> {
    pub models: ResMut<'w, Models>,
    meshes: ResMut<'w, Assets<Mesh>>,
}

impl ModelMaker<'_> {
    pub fn mesh(&mut self, figure: Figure) -> Mesh3d {
        let made = self.models.meshes.entry(figure);
        Mesh3d(made.or_insert_with_key(|figure| self.meshes.add(mesh_of(figure.model()))).clone())
    }

    pub fn figure(&mut self, figure: Figure) -> impl Bundle + use<> {
        (self.mesh(figure), MeshMaterial3d(self.models.solid.clone()), MeshTag(0))
    }

    /// A model that only one entity has. Its mesh goes when the entity does.
    pub fn unique(&mut self, model: Model) -> impl Bundle + use<> {
        (Mesh3d(self.meshes.add(mesh_of(model))), MeshMaterial3d(self.models.solid.clone()))
    }
}
