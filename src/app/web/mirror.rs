//! Describes the screen to assets/web/mirror.js, which lays real HTML over the canvas.

use super::host;
use crate::app::{Announcement, Control, Controls, Layout, Notices, Play, Role, Trail, View, theme::Look};
use crate::session::Activity;
use bevy::prelude::*;
use bevy_egui::egui::Rect;
use serde_json::{Value, json};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (describe_screen, announce));
}

fn describe_screen(
    controls: Res<Controls>,
    (view, trail, play): (Res<View>, Res<Trail>, Res<Play>),
    (layout, look, notices): (Res<Layout>, Res<Look>, Res<Notices>),
    mut last: Local<String>,
) {
    if controls.all.is_empty() {
        return;
    }
    let is_at_a_link = matches!(play.activity(), Activity::Playing) && play.record().is_from_outside();
    let screen = json!({
        "width": layout.size.x,
        "controls": controls.all.iter().map(describe).collect::<Value>(),
        "scroller": bounds(controls.scroller),
        "scroll": view.scroll,
        "scrollLimit": controls.scroll_limit,
        "depth": trail.depth(&play, &notices),
        "room": play.live_on_board().map(|game| game.ticket.room.as_str()),
        "game": is_at_a_link.then(|| play.record().id()),
        "device": view.device,
        "focus": view.focus,
        "clearings": view.clearings,
        "cursor": view.cursor,
        "background": look.palette.background.to_hex(),
        "ink": look.palette.text.to_hex(),
    })
    .to_string();
    if screen != *last {
        host::show(&screen);
        *last = screen;
    }
}

fn bounds(rect: Rect) -> [f32; 4] {
    [rect.left(), rect.top(), rect.width(), rect.height()]
}

fn describe(control: &Control) -> Value {
    let (role, is_on) = match control.role {
        Role::Heading => ("heading", None),
        Role::Text => ("text", None),
        Role::Button => ("button", None),
        Role::Toggle(is_on) => ("button", Some(is_on)),
        Role::Move(is_shown) => ("move", Some(is_shown)),
        Role::TextBox => ("textbox", None),
        Role::Cell(_) => ("cell", None),
        Role::Drop(_) => ("drop", None),
        Role::Area => ("area", None),
    };
    json!({
        "id": control.id,
        "role": role,
        "on": is_on,
        "row": control.role.cell().map(|cell| cell.row() + 1),
        "plays": control.aim().is_some(),
        "label": control.label,
        "bounds": bounds(control.rect),
        "scrolls": control.scrolls,
        "enabled": control.is_enabled,
    })
}

fn announce(mut announcements: MessageReader<Announcement>) {
    announcements.read().for_each(|Announcement(words)| host::announce(words));
}
