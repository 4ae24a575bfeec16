//! Everything but the board itself, painted with egui. Drawing also lists the [`Controls`], which
//! is all that the pointer, the focus, AccessKit and the web page's HTML know of the screen.

mod button;
mod command_box;
mod controls;
mod header;
mod icons;
mod overlay;
mod pages;
mod panel;
mod scoreboard;
mod sheet;
mod style;
mod text;

#[cfg(not(target_family = "wasm"))]
pub use command_box::COMMAND_BOX;
pub use controls::{Control, Controls, Role};

use super::{Page, Play, View, layout::Layout, theme::Look};
use crate::session::{Activity, Session};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use sheet::Sheet;

pub fn plugin(app: &mut App) {
    app.add_plugins(style::plugin)
        .init_resource::<Controls>()
        .add_systems(EguiPrimaryContextPass, draw.after(style::apply));
}

fn draw(
    mut contexts: EguiContexts,
    (play, layout, look): (Res<Play>, Res<Layout>, Res<Look>),
    (mut view, mut controls): (ResMut<View>, ResMut<Controls>),
    mut redraws: MessageWriter<RequestRedraw>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if !style::is_ready(context) {
        redraws.write(RequestRedraw);
        return Ok(());
    }
    let painter = egui::Painter::new(context.clone(), egui::LayerId::background(), egui::Rect::EVERYTHING);
    let mut sheet = Sheet::new(painter, look.palette, &mut view);
    let message = Some(sheet.view.messages.join(" ")).filter(|text| !text.is_empty());
    if sheet.view.page == Page::Board {
        header::draw(&mut sheet, &play, layout.header, layout.is_wide);
        scoreboard::draw(&mut sheet, &play, layout.scoreboard);
        overlay::draw(&mut sheet, &play, layout.board);
        // On a small screen the review's own card may be out of sight, so this shows what fits of it.
        if let Some(comment) = comment(&play).filter(|_| message.is_none() && !layout.is_wide) {
            let mut starts = comment.rmatch_indices('.').map(|(end, _)| &comment[..=end]);
            starts.any(|start| command_box::draw_message(&mut sheet, start, layout.message));
        }
        let long_message = message.filter(|text| !command_box::draw_message(&mut sheet, text, layout.message));
        command_box::draw(&mut sheet, &play, layout.command);
        sheet.scrolling(layout.panel, long_message, |sheet| panel::draw(sheet, &play));
    } else {
        header::draw(&mut sheet, &play, layout.page_header, layout.is_wide);

        sheet.scrolling(layout.page, message, |sheet| pages::draw(sheet, &play));
    }
    *controls = sheet.controls;
    redraws.write_batch(repair_view(&mut view, &controls, &play).then_some(RequestRedraw));
    Ok(())
}

/// The review's words on the last move shown.
fn comment(session: &Session) -> Option<String> {
    let Activity::Studying(study) = session.activity() else { return None };
    Some(study.grade(session.coaching())?.comment())
}

/// Keeps the focus and the scrolling on things that exist. Says whether that changed anything.
fn repair_view(view: &mut View, controls: &Controls, play: &Play) -> bool {
    let before = (view.scroll, view.focus.clone());
    view.scroll_by(0.0);
    if view.page == Page::Board && controls.get(&view.cursor).is_none() {
        view.cursor = overlay::starting_cursor(play.shown().game());
    }
    if controls.get(&view.focus).is_none() {
        let first =
            controls.all.iter().filter(|control| control.action.is_some()).min_by_key(|control| !control.scrolls);
        view.focus = controls.get(&view.cursor).or(first).map(|control| control.id.clone()).unwrap_or_default();
    }
    before != (view.scroll, view.focus.clone())
}
