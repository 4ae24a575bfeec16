//! One material draws everything on the board, as exact shapes that stay smooth at any size.

use super::Stage;
use crate::app::theme::Palette;
use crate::rules::{Game, Side};
use bevy::asset::{load_internal_asset, uuid_handle};
use bevy::ecs::system::SystemParam;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use bevy_egui::egui::Color32;

const SHADER: Handle<Shader> = uuid_handle!("6f3b1c52-8d0e-4c7a-9a41-2f7d5e0b9c13");

/// Each has a pipeline of its own. With one shader that branches on the kind, Mesa's software
/// renderer recompiles it on every frame, and leaks a megabyte each time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShapeKind {
    Back,
    Frame,
    Piece,
    Light,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, PartialEq)]
#[bind_group_data(ShapeKind)]
pub struct Shape {
    pub kind: ShapeKind,
    #[uniform(0)]
    pub color: Vec4,
    #[uniform(0)]
    pub ink: Vec4,
    /// The quad's width and height in cells, and 1 for discs or 0 for tiles.
    #[uniform(0)]
    pub form: Vec4,
    /// Each kind has its own use for these: see the shader.
    #[uniform(0)]
    pub detail: Vec4,
}

impl Shape {
    pub const PIECE_SIZE: f32 = 1.1;

    pub fn new(kind: ShapeKind, game: Game, size: Vec2, [color, ink]: [Color32; 2], detail: Vec4) -> Self {
        let form = size.extend(game.rules().has_gravity().into()).extend(0.0);
        let [color, ink] = [color, ink].map(|color| color.to_normalized_gamma_f32().into());
        Self { kind, color, ink, form, detail }
    }

    /// Towards the colour of an empty cell.
    #[must_use]
    pub fn faded(self, amount: f32, palette: &Palette) -> Self {
        let socket = palette.socket.to_normalized_gamma_f32().into();
        Self { color: self.color.lerp(socket, amount), ink: self.ink.lerp(socket, amount), ..self }
    }

    #[must_use]
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { color: self.color.with_w(opacity), ..self }
    }

    pub fn piece(game: Game, side: Side, palette: &Palette) -> Self {
        let detail = Vec4::X * f32::from(side == Side::Yellow);
        Self::new(ShapeKind::Piece, game, Vec2::splat(Self::PIECE_SIZE), [palette.side(side), Palette::EMBLEM], detail)
    }
}

impl From<&Shape> for ShapeKind {
    fn from(shape: &Shape) -> Self {
        shape.kind
    }
}

impl Material2d for Shape {
    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let name = format!("{:?}", key.bind_group_data).to_uppercase();
        pipeline.fragment.iter_mut().for_each(|fragment| fragment.shader_defs.push(name.as_str().into()));
        Ok(())
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

#[derive(Resource)]
struct Quad(Handle<Mesh>);

/// Puts shapes on the stage, and repaints them.
#[derive(SystemParam)]
pub struct Easel<'w, 's> {
    pub commands: Commands<'w, 's>,
    shapes: ResMut<'w, Assets<Shape>>,
    quad: Res<'w, Quad>,
    stage: Single<'w, 's, Entity, With<Stage>>,
}

impl Easel<'_, '_> {
    pub fn add(&mut self, shape: Shape, place: Transform, marker: impl Bundle) {
        let place = place.with_scale(shape.form.xy().extend(1.0));
        self.commands.spawn((
            marker,
            place,
            Mesh2d(self.quad.0.clone()),
            MeshMaterial2d(self.shapes.add(shape)),
            ChildOf(*self.stage),
        ));
    }

    pub fn repaint(&mut self, material: &MeshMaterial2d<Shape>, shape: Shape) {
        // Only a change is sent to the GPU.
        if self.shapes.get(material).is_some_and(|old| *old != shape) {
            self.shapes.insert(material, shape).expect("the material exists");
        }
    }
}

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "shape.wgsl", Shader::from_wgsl);
    let quad = app.world_mut().add_asset(Rectangle::default());
    app.add_plugins(Material2dPlugin::<Shape>::default()).insert_resource(Quad(quad));
}
