//! Describes the screen to assets/web/mirror.js, which lays real HTML over the canvas.

use super::host;
use crate::app::{Announcement, Control, Controls, Role, View, layout::Layout, theme::Look};
use bevy::prelude::*;
use bevy_egui::egui::Rect;
use serde_json::{Value, json};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (describe_screen, announce));
}

fn describe_screen(
    controls: Res<Controls>,
    view: Res<View>,
    layout: Res<Layout>,
    look: Res<Look>,
    mut last: Local<String>,
) {
    if controls.all.is_empty() {
        return;
    }
    let screen = json!({
        "width": layout.size.x,
        "controls": controls.all.iter().map(describe).collect::<Value>(),
        "scroller": bounds(controls.scroller),
        "scroll": view.scroll,
        "scrollLimit": view.scroll_limit,
        "focus": view.focus,
        "cursor": view.cursor,
        "background": look.palette.background.to_hex(),
        "ink": look.palette.text.to_hex(),
    });
    if std::mem::replace(&mut *last, screen.to_string()) != *last {
        host::show(&last);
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
    };
    json!({
        "id": control.id,
        "role": role,
        "on": is_on,
        "row": control.role.cell().map(|cell| cell.row() + 1),
        "label": control.label,
        "bounds": bounds(control.rect),
        "scrolls": control.scrolls,
        "enabled": control.is_enabled,
    })
}

fn announce(mut announcements: MessageReader<Announcement>) {
    announcements.read().for_each(|Announcement(words)| host::announce(words));
}
