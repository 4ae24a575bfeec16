//! The regions of the screen. They depend only on the window and the game, so nothing moves during
//! play. All lengths are in points: pixels at a scale of 100%, from the top left.

use super::{FramePhase, Play};
use crate::rules::{Cell, Game};
use bevy::ecs::change_detection::DetectChangesMut;
use bevy::prelude::{App, IntoScheduleConfigs, Res, ResMut, Resource, Single, Update, Window};
use bevy_egui::egui::{Pos2, Rect, Vec2, pos2, vec2};

/// The least size of anything that can be touched.
pub const TARGET: f32 = 44.0;
pub const GAP: f32 = 8.0;
/// The sizes that the player can choose, in percent.
pub const SCALES: [u8; 6] = [100, 110, 125, 150, 175, 200];
/// Scaling stops where the interface would have less room than this, upright or on its side.
const SMALLEST: Vec2 = vec2(320.0, 568.0);
const BAR_HEIGHT: f32 = 54.0;
const SIDE_WIDTH: f32 = 380.0;

/// The web page's size in CSS pixels. Its canvas may be smaller, and stretched to fit.
#[derive(Resource)]
pub struct PageSize(pub Vec2);

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Layout {
    pub size: Vec2,
    /// The window's logical pixels per point.
    pub zoom: f32,
    /// The player's size as far as it fits, and the largest that would.
    pub scale: u8,
    pub most_scale: u8,
    pub header: Rect,
    pub players: Rect,
    pub board: BoardLayout,
    pub message: Rect,
    pub command: Rect,
    pub bar: Rect,
    /// Only a wide screen has this, beside the board. It also has room for tabs in its header.
    pub detail: Option<Rect>,
    /// The most that a long answer may cover.
    pub answer: Rect,
    /// Screens other than the board have these two instead.
    pub page_header: Rect,
    pub page: Rect,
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
        let (buttons, sides) = if rules.has_gravity() { (1.0, 0.9) } else { (0.1, 0.7) };
        vec2(f32::from(rules.columns()) + sides, f32::from(rules.rows()) + buttons + Self::RIM + Self::FOOT)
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
pub fn cut_top(area: &mut Rect, height: f32, gap: f32) -> Rect {
    let strip = area.with_max_y(area.top() + height);
    area.min.y += height + gap;
    strip
}

pub fn cut_bottom(area: &mut Rect, height: f32, gap: f32) -> Rect {
    let strip = area.with_min_y(area.bottom() - height);
    area.max.y -= height + gap;
    strip
}

/// No wider than `width`, about its middle.
pub fn narrowed(area: Rect, width: f32) -> Rect {
    area.shrink2(vec2(((area.width() - width) / 2.0).max(0.0), 0.0))
}

impl Layout {
    /// `scale` is the player's. Large screens add their own.
    pub fn new(pixels: Vec2, scale: u8, game: Game) -> Self {
        let (short, long) = (pixels.min_elem(), pixels.max_elem());
        let (for_the_screen, most_zoom) =
            ((short / 800.0).min(long / 1280.0).max(1.0), (short / SMALLEST.x).min(long / SMALLEST.y));
        let zoom_at = |scale: u8| f32::from(scale) / 100.0 * for_the_screen;
        let most_scale = SCALES.into_iter().rfind(|&scale| zoom_at(scale) <= most_zoom).unwrap_or(100);
        let scale = SCALES.into_iter().rfind(|&step| step <= scale.min(most_scale)).unwrap_or(100);
        let zoom = zoom_at(scale).min(most_zoom);
        let size = pixels / zoom;

        let screen = Rect::from_min_size(Pos2::ZERO, size);
        let mut page = narrowed(screen.shrink2(vec2(GAP, 6.0)), 640.0);
        let page_header = cut_top(&mut page, TARGET, 6.0);
        let (board, none) = (BoardLayout::new(game, screen), Rect::NOTHING);
        let (header, players, message, command, bar, answer) = (none, none, none, none, none, none);
        let layout = Self {
            size,
            zoom,
            scale,
            most_scale,
            header,
            players,
            board,
            message,
            command,
            bar,
            detail: None,
            answer,
            page_header,
            page,
        };
        match size {
            Vec2 { x, y } if x <= y * 1.1 => layout.upright(screen),
            Vec2 { x, y } if x < 940.0 || y < 540.0 => layout.on_its_side(screen),
            _ => layout.wide(screen),
        }
    }

    pub fn is_wide(&self) -> bool {
        self.detail.is_some()
    }

    fn upright(mut self, screen: Rect) -> Self {
        let mut area = narrowed(screen.shrink2(vec2(GAP, 6.0)), 640.0);
        self.header = cut_top(&mut area, TARGET, 4.0);
        self.players = cut_top(&mut area, 48.0, 2.0);
        self.command = cut_bottom(&mut area, TARGET, 6.0);
        self.bar = cut_bottom(&mut area, BAR_HEIGHT, 0.0);
        // The same for both usual boards, which are about as tall as they are wide.
        let extent = BoardLayout::extent(self.board.game);
        let spare = area.height() - (area.width() + GAP) * (extent.y / extent.x).max(0.96);
        self.message = cut_bottom(&mut area, (spare - 6.0).clamp(56.0, 116.0), 6.0);
        self.board = BoardLayout::new(self.board.game, area.expand2(vec2(GAP / 2.0, 0.0)));
        self.answer = self.players.union(self.message);
        self
    }

    fn on_its_side(mut self, screen: Rect) -> Self {
        let stage_width = (screen.height() - 12.0) * 1.05;
        let width = (screen.width() - stage_width - 14.0).clamp(270.0, SIDE_WIDTH);
        let area = narrowed(screen.shrink2(vec2(4.0, 6.0)), stage_width + width + 24.0).translate(vec2(-2.0, 0.0));
        let (stage, mut side) = area.split_left_right_at_x(area.right() - width);
        self.header = cut_top(&mut side, TARGET, 4.0);
        self.players = cut_top(&mut side, 48.0, 6.0);
        self.command = cut_bottom(&mut side, TARGET, 6.0);
        self.bar = cut_bottom(&mut side, BAR_HEIGHT, 0.0);
        self.message = side;
        self.answer = self.players.union(side);
        self.board = BoardLayout::new(self.board.game, stage);
        self
    }

    fn wide(mut self, screen: Rect) -> Self {
        let stage_width = ((screen.height() - 190.0) * 1.05).max(480.0);
        let mut area = narrowed(screen.shrink2(vec2(20.0, 14.0)), stage_width + 36.0 + SIDE_WIDTH);
        self.header = cut_top(&mut area, TARGET, 12.0);
        self.page_header = self.header;
        self.page = narrowed(area, 720.0);
        let (mut stage, mut side) = area.split_left_right_at_x(area.right() - SIDE_WIDTH);
        stage.max.x -= 36.0;
        self.command = cut_bottom(&mut stage, TARGET, 6.0).shrink2(vec2(20.0, 0.0));
        self.message = cut_bottom(&mut stage, 48.0, 6.0).shrink2(vec2(20.0, 0.0));
        self.board = BoardLayout::new(self.board.game, stage);
        self.players = cut_top(&mut side, 64.0, 12.0);
        self.bar = cut_bottom(&mut side, 64.0, 12.0);
        self.detail = Some(side);
        self.answer = side;
        self
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Layout::new(vec2(1280.0, 720.0), 100, Game::default()));
    app.add_systems(Update, arrange.in_set(FramePhase::Arrange));
}

fn arrange(window: Single<&Window>, page_size: Option<Res<PageSize>>, play: Res<Play>, mut layout: ResMut<Layout>) {
    let pixels = page_size.map_or(vec2(window.width(), window.height()), |size| size.0);
    // A minimised window has no size.
    if pixels.min_elem() >= 1.0 && window.width() >= 1.0 {
        let new = Layout::new(pixels, play.settings().scale, play.shown().game());
        layout.set_if_neq(Layout { zoom: window.width() / new.size.x, ..new });
    }
}
