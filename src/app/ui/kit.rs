//! What every screen draws with. egui lays out and paints each thing, and the kit lists it as a control.

use super::style::{self, bold, regular};
use crate::app::layout::GAP;
use crate::app::theme::{Look, Palette};
use crate::app::{Action, Control, Controls, Layout, Notices, Play, Role, Screen, View};
use crate::session::Session;
use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res, ResMut, Result, State};
use bevy::window::RequestRedraw;
use bevy_egui::EguiContexts;
use bevy_egui::egui::scroll_area::{DragScroll, ScrollSource};
use bevy_egui::egui::{
    Color32, CursorIcon, FontId, Frame, Id, Label, LayerId, Margin, Rect, RichText, ScrollArea, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2,
};

pub const RADIUS: f32 = 12.0;
const SMALLEST_TEXT: f32 = 10.0;
/// Room around what scrolls, for focus rings and the scroll bar.
const GUTTER: Margin = Margin { left: 6, right: 6, top: 5, bottom: 5 };

#[derive(SystemParam)]
pub struct Canvas<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    play: Res<'w, Play>,
    layout: Res<'w, Layout>,
    look: Res<'w, Look>,
    screen: Res<'w, State<Screen>>,
    view: ResMut<'w, View>,
    notices: ResMut<'w, Notices>,
    controls: ResMut<'w, Controls>,
    redraws: MessageWriter<'w, RequestRedraw>,
}

pub struct Kit<'a> {
    pub session: &'a Session,
    pub layout: &'a Layout,
    pub palette: &'static Palette,
    pub screen: Screen,
    pub view: &'a mut View,
    pub notices: &'a mut Notices,
    pub controls: &'a mut Controls,
    /// Within what scrolls, how far it has.
    scrolled: Option<f32>,
}

impl Canvas<'_, '_> {
    pub fn draw(&mut self, name: &str, contents: impl FnOnce(&mut Kit, &mut Ui)) -> Result {
        let context = self.contexts.ctx_mut()?.clone();
        if !style::is_ready(&context) {
            self.redraws.write(RequestRedraw);
            return Ok(());
        }
        let whole = UiBuilder::new()
            .layer_id(LayerId::background())
            .max_rect(Rect::from_min_size(Default::default(), self.layout.size));
        let mut kit = Kit {
            session: &self.play,
            layout: &self.layout,
            palette: self.look.palette,
            screen: **self.screen,
            view: &mut self.view,
            notices: &mut self.notices,
            controls: &mut self.controls,
            scrolled: None,
        };
        contents(&mut kit, &mut Ui::new(context, Id::new(name), whole));
        Ok(())
    }
}

/// A part of the screen with a layout of its own.
pub fn within(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect))
}

pub fn rich(text: impl Into<String>, font: FontId, color: Color32) -> RichText {
    RichText::new(text).font(font).color(color)
}

/// One line of text that a control's own label already says. It is set smaller if it must be.
pub fn caption(ui: &mut Ui, text: impl Into<String>, font: FontId, color: Color32) {
    let text = text.into();
    let font = shrunk(ui, &text, font, ui.available_width());
    ui.add(Label::new(rich(text, font, color)).truncate().show_tooltip_when_elided(false));
}

/// The font, or a smaller one in which the text is no wider than `width`.
pub fn shrunk(ui: &Ui, text: &str, mut font: FontId, width: f32) -> FontId {
    let is_too_wide =
        |font: &FontId| ui.painter().layout_no_wrap(text.into(), font.clone(), Color32::WHITE).size().x > width;
    while font.size > SMALLEST_TEXT && is_too_wide(&font) {
        font.size -= 0.5;
    }
    font
}

impl Kit<'_> {
    /// Lists a control, and rings it if it has the focus.
    pub fn list(
        &mut self,
        ui: &Ui,
        id: &str,
        role: Role,
        label: impl Into<String>,
        rect: Rect,
        action: Option<Action>,
    ) {
        if ui.is_sizing_pass() {
            return;
        }
        if self.is_hovered(id) && (role != Role::Area || matches!(action, Some(Action::Do(_)))) {
            ui.ctx().set_cursor_icon(if role == Role::TextBox { CursorIcon::Text } else { CursorIcon::PointingHand });
        }
        if self.has_ring(id) && action.is_some() && role.cell().is_none() && role != Role::TextBox {
            ui.painter().rect_stroke(
                rect.expand(1.0),
                RADIUS + 1.0,
                Stroke::new(2.5, self.palette.text),
                StrokeKind::Outside,
            );
        }
        let (rect, scrolls) = (rect.translate(Vec2::Y * self.scrolled.unwrap_or(0.0)), self.scrolled.is_some());
        self.controls.all.push(Control {
            id: id.into(),
            role,
            label: label.into(),
            rect,
            scrolls,
            action,
            is_enabled: true,
        });
    }

    pub fn is_hovered(&self, id: &str) -> bool {
        self.view.hover.as_deref() == Some(id) && !self.view.shows_focus()
    }

    pub fn has_ring(&self, id: &str) -> bool {
        self.view.focus == id && self.view.shows_focus()
    }

    pub fn surface(&self, fill: Color32) -> Frame {
        Frame::new().fill(fill).corner_radius(RADIUS).stroke(self.palette.outline())
    }

    pub fn paint_surface(&self, ui: &Ui, rect: Rect, fill: Color32) {
        ui.painter().rect(rect, RADIUS, fill, self.palette.outline(), StrokeKind::Inside);
    }

    pub fn paragraph(&mut self, ui: &mut Ui, id: &str, role: Role, text: RichText) {
        let words = text.text().to_owned();
        let rect = ui.add(Label::new(text).wrap()).rect;
        self.list(ui, id, role, words, rect, None);
    }

    pub fn heading(&mut self, ui: &mut Ui, text: &str) {
        ui.add_space(GAP / 2.0);
        self.paragraph(ui, &format!("heading-{text}"), Role::Heading, rich(text, bold(14.0), self.palette.quiet_text));
    }

    pub fn note(&mut self, ui: &mut Ui, id: &str, text: &str) {
        self.paragraph(ui, id, Role::Text, rich(text, regular(14.5), self.palette.quiet_text));
    }

    pub fn card(&mut self, ui: &mut Ui, contents: impl FnOnce(&mut Self, &mut Ui)) {
        self.surface(self.palette.card).inner_margin(14).show(ui, |ui| {
            ui.take_available_width();
            contents(self, ui);
        });
    }

    /// A term on the left, and its explanation on the right.
    pub fn definition(&mut self, ui: &mut Ui, term: &str, explanation: &str) {
        let indent = (ui.available_width() * 0.36).min(190.0);
        let row = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(indent);
                ui.add(Label::new(rich(term, bold(14.5), self.palette.text)).wrap());
            });
            ui.add(Label::new(rich(explanation, regular(14.5), self.palette.quiet_text)).wrap());
        });
        let id = format!("term-{}", self.controls.all.len());
        self.list(ui, &id, Role::Text, format!("{term}: {explanation}"), row.response.rect, None);
    }

    /// The one part of a screen that scrolls. The view holds how far, since keys, pads and the web
    /// page scroll it too.
    pub fn scrolling(&mut self, ui: &mut Ui, area: Rect, contents: impl FnOnce(&mut Self, &mut Ui)) {
        let window = area + GUTTER;
        let scroller = ScrollArea::vertical()
            .id_salt(self.screen)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .content_margin(GUTTER)
            .scroll_source(ScrollSource { drag: DragScroll::Always, ..ScrollSource::ALL })
            .vertical_scroll_offset(self.view.scroll);
        let output = scroller.show(&mut within(ui, window), |ui| {
            self.scrolled = Some(area.top() - ui.max_rect().top());
            contents(self, ui);
            self.scrolled = None;
        });
        self.controls.scroller = window;
        self.controls.scroll_limit = (output.content_size.y - output.inner_rect.height()).max(0.0);
        self.view.scroll = output.state.offset.y.clamp(0.0, self.controls.scroll_limit);
    }
}
