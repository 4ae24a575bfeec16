//! Where everything goes. All lengths are in points: pixels at a scale of 100%, from the top left.

use super::{Play, Step};
use crate::rules::{Cell, Game};
use bevy::ecs::change_detection::DetectChangesMut;
use bevy::prelude::{App, IntoScheduleConfigs, Res, ResMut, Resource, Single, Update, Window};
use bevy_egui::egui::{Pos2, Rect, Vec2, pos2, vec2};

/// The least size of anything that can be touched.
pub const TARGET: f32 = 44.0;
pub const GAP: f32 = 8.0;
/// Scaling stops where the interface would have less room than this, upright or on its side.
const SMALLEST: Vec2 = vec2(320.0, 568.0);
const MESSAGE_HEIGHT: f32 = 40.0;

/// The web page's size in CSS pixels. Its canvas may be smaller, and stretched to fit.
#[derive(Resource)]
pub struct PageSize(pub Vec2);

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Layout {
    pub size: Vec2,
    /// The window's logical pixels per point.
    pub zoom: f32,
    /// Whether the header has room for the name and every page.
    pub is_wide: bool,
    pub header: Rect,
    pub scoreboard: Rect,
    pub message: Rect,
    pub command: Rect,
    pub panel: Rect,
    /// Pages other than the board have these two instead.
    pub page_header: Rect,
    pub page: Rect,
    pub board: BoardLayout,
}

#[derive(Clone, Copy, PartialEq)]
pub struct BoardLayout {
    pub game: Game,
    /// The cells alone.
    pub grid: Rect,
    pub cell: f32,
}

impl BoardLayout {
    /// The frame around the grid, in cells. The foot carries the letters.
    pub const RIM: f32 = 0.14;
    pub const FOOT: f32 = 0.42;

    /// The room that the board needs, in cells: row numbers at the sides, and drop buttons above.
    fn extent(game: Game) -> Vec2 {
        let rules = game.rules();
        let buttons = if rules.has_gravity() { 1.0 } else { 0.0 };
        vec2(f32::from(rules.columns()) + 0.9, f32::from(rules.rows()) + buttons + Self::RIM + Self::FOOT)
    }

    fn new(game: Game, stage: Rect) -> Self {
        let (extent, rules) = (Self::extent(game), game.rules());
        let cell = (stage.size() / extent).min_elem().max(1.0);
        let size = vec2(rules.columns().into(), rules.rows().into()) * cell;
        let bottom = stage.center().y + (extent.y / 2.0 - Self::FOOT) * cell;
        Self { game, cell, grid: Rect::from_min_size(pos2(stage.center().x - size.x / 2.0, bottom - size.y), size) }
    }

    pub fn centre(&self, cell: Cell) -> Pos2 {
        self.grid.left_bottom() + vec2(f32::from(cell.column()) + 0.5, -f32::from(cell.row()) - 0.5) * self.cell
    }

    /// The row above the top one is that of the drop buttons.
    pub fn rect(&self, cell: Cell) -> Rect {
        let lift = if cell.row() == self.game.rules().rows() { Self::RIM * self.cell } else { 0.0 };
        Rect::from_center_size(self.centre(cell) - vec2(0.0, lift), Vec2::splat(self.cell))
    }
}

/// Cuts a strip off the top of `area`.
fn cut(area: &mut Rect, height: f32, gap: f32) -> Rect {
    let strip = area.with_max_y(area.top() + height);
    area.min.y += height + gap;
    strip
}

impl Layout {
    pub const PANEL_WIDTH: f32 = 384.0;

    /// `scale` is the player's. Large screens add their own.
    pub fn new(pixels: Vec2, scale: f32, game: Game) -> Self {
        let (short, long) = (pixels.min_elem(), pixels.max_elem());
        let for_the_screen = (short / 800.0).min(long / 1280.0).max(1.0);
        let zoom = (scale * for_the_screen).min(short / SMALLEST.x).min(long / SMALLEST.y);
        let size = pixels / zoom;
        let is_wide = size.x >= 940.0 && size.y >= 560.0 && size.x > size.y * 1.1;
        let margin = if is_wide { vec2(((size.x - size.y - 330.0) / 2.0).max(24.0), 14.0) } else { vec2(GAP, 6.0) };
        let mut area = Rect::from_min_size(Pos2::ZERO, size).shrink2(margin);

        let mut page = area;
        let page_header = cut(&mut page, TARGET, if is_wide { 14.0 } else { 6.0 });
        let (header, scoreboard, stage, message, command, panel);
        if size.x > size.y * 1.1 {
            let width = if is_wide { Self::PANEL_WIDTH } else { (size.x * 0.44).clamp(290.0, Self::PANEL_WIDTH) };
            area = if is_wide { page } else { area };
            let (mut left, mut side) = area.split_left_right_at_x(area.right() - width);
            left.max.x -= if is_wide { 24.0 } else { 4.0 };
            header = if is_wide { page_header } else { cut(&mut side, TARGET, 6.0) };
            scoreboard = cut(&mut side, if is_wide { 68.0 } else { TARGET }, if is_wide { 12.0 } else { 4.0 });
            let mut under = side;
            if size.y >= 480.0 {
                (left, under) = left.split_top_bottom_at_y(left.bottom() - MESSAGE_HEIGHT - TARGET - 2.0 * 4.0);
                under = under.shrink2(vec2(((under.width() - 520.0) / 2.0).max(0.0), 0.0)).translate(vec2(0.0, 4.0));
            }
            (stage, message, command) = (left, cut(&mut under, MESSAGE_HEIGHT, 4.0), cut(&mut under, TARGET, 6.0));
            panel = if size.y >= 480.0 { side } else { under };
        } else {
            header = cut(&mut area, TARGET, 6.0);
            scoreboard = cut(&mut area, TARGET, 2.0);
            let extent = BoardLayout::extent(game);
            let height = (size.x * extent.y / extent.x).min(area.height() - 190.0).min(size.y * 0.56);
            stage = cut(&mut area, height, 0.0).expand2(vec2(GAP - 2.0, 0.0));
            (message, command) = (cut(&mut area, MESSAGE_HEIGHT, 0.0), cut(&mut area, TARGET, 6.0));
            panel = area;
        }
        let page = page.shrink2(vec2(((page.width() - 640.0) / 2.0).max(0.0), 0.0));
        Self {
            size,
            zoom,
            is_wide,
            header,
            scoreboard,
            message,
            command,
            panel,
            page_header,
            page,
            board: BoardLayout::new(game, stage),
        }
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Layout::new(vec2(1280.0, 720.0), 1.0, Game::default()));
    app.add_systems(Update, arrange.in_set(Step::Arrange));
}

fn arrange(window: Single<&Window>, page_size: Option<Res<PageSize>>, play: Res<Play>, mut layout: ResMut<Layout>) {
    let pixels = page_size.map_or(vec2(window.width(), window.height()), |size| size.0);
    // A minimised window has no size.
    if pixels.min_elem() >= 1.0 && window.width() >= 1.0 {
        let new = Layout::new(pixels, f32::from(play.settings().scale) / 100.0, play.shown().game());
        layout.set_if_neq(Layout { zoom: window.width() / new.size.x, ..new });
    }
}
