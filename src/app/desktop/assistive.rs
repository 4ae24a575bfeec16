//! Screen readers, through AccessKit: the controls become its tree, and its requests gestures.

use crate::app::pacing::Waker;
use crate::app::{Announcement, COMMAND_BOX, Control, Controls, Device, FramePhase, Gesture, Role, View};
use bevy::a11y::{AccessibilityRequested, AccessibilitySystems, ActionRequest};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::accessibility::WinitActionRequestHandlers;
use bevy_egui::egui::Id;
use bevy_egui::egui::accesskit::{self, Action, ActionData, Live, Node, NodeId};
use bevy_egui::{EguiOutput, EguiPostUpdateSet};
use std::time::Duration;

/// How often to look for a request, with a screen reader running and without.
const ATTENTIVE: Duration = Duration::from_millis(10);
const DROWSY: Duration = Duration::from_millis(250);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (wake_for_requests, read_requests).in_set(FramePhase::ReadDevices));
    app.add_systems(
        PostUpdate,
        publish_tree.after(EguiPostUpdateSet::ProcessOutput).before(EguiPostUpdateSet::PostProcessOutput),
    );
    app.add_systems(PostUpdate, ask_for_a_frame.after(AccessibilitySystems::Update));
}

fn node_id(id: &str) -> NodeId {
    Id::new(id).accesskit_id()
}

/// Requests do not wake a sleeping window. Watching their queue costs far less than drawing frames.
fn wake_for_requests(
    handlers: Res<WinitActionRequestHandlers>,
    requested: Res<AccessibilityRequested>,
    waker: Res<Waker>,
    mut is_watching: Local<bool>,
) {
    if *is_watching {
        return;
    }
    let Some(queue) = handlers.values().next().cloned() else { return };
    let (requested, waker, mut was_requested) = (requested.clone(), waker.clone(), false);
    *is_watching = true;
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(if was_requested { ATTENTIVE } else { DROWSY });
            let is_requested = requested.get();
            let is_new = is_requested != was_requested;
            was_requested = is_requested;
            if is_new || queue.lock().is_ok_and(|queue| !queue.is_empty()) {
                waker.wake();
            }
        }
    });
}

/// Bevy hands requests over at the end of a frame.
fn ask_for_a_frame(mut requests: MessageReader<ActionRequest>, mut redraws: MessageWriter<RequestRedraw>) {
    redraws.write_batch(requests.read().map(|_| RequestRedraw));
}

fn read_requests(
    mut requests: MessageReader<ActionRequest>,
    controls: Res<Controls>,
    mut gestures: MessageWriter<Gesture>,
) {
    for request in requests.read() {
        let Some(control) = controls.all.iter().find(|control| node_id(&control.id) == request.target_node) else {
            continue;
        };
        let gesture = match (request.action, &request.data) {
            (Action::Click, _) if control.role != Role::TextBox => Gesture::Press(control.id.clone()),
            (Action::Click | Action::Focus | Action::ScrollIntoView, _) => Gesture::Focus(control.id.clone()),
            (Action::SetValue, Some(ActionData::Value(text))) => Gesture::Type(text.to_string()),
            _ => continue,
        };
        gestures.write_batch([Gesture::Using(Device::Keyboard), gesture]);
    }
}

/// Of egui's own tree only the text box is kept. The rest comes from the controls.
fn publish_tree(
    mut output: Single<&mut EguiOutput>,
    (controls, view): (Res<Controls>, Res<View>),
    mut announcements: MessageReader<Announcement>,
    (mut announced, mut focus_when_announced): (Local<String>, Local<String>),
) {
    for Announcement(words) in announcements.read() {
        // An unchanged text would not be spoken again.
        *announced = if *announced == *words { format!("{words}\u{a0}") } else { words.clone() };
        focus_when_announced.clone_from(&view.focus);
    }
    if *focus_when_announced != view.focus {
        focus_when_announced.clear();
    }
    let Some(update) = &mut output.platform_output.accesskit_update else { return };
    let Some(root_id) = update.tree.as_ref().map(|tree| tree.root) else { return };
    let mut old: std::collections::HashMap<_, _> = update.nodes.drain(..).collect();
    let (mut root, mut grid) = (old.remove(&root_id).unwrap_or_default(), labelled(accesskit::Role::Grid, "Board"));
    // After `clear_children`, AccessKit 0.24 would ignore `push_child`.
    root.set_children([]);
    root.set_label("Fourfold");

    let row_of = |control: &Control| if let Role::Cell(cell) = control.role { Some(cell.row()) } else { None };
    let heard: Vec<_> = controls.all.iter().filter(|control| control.role != Role::Area).collect();
    for run in heard.chunk_by(|a, b| row_of(a) == row_of(b)) {
        let ids: Vec<_> = run.iter().map(|control| node_id(&control.id)).collect();
        for (control, &id) in run.iter().zip(&ids) {
            let mut node = describe(control, old.remove(&id), view.scroll);
            // Orca 43 ignores announcements, but speaks a new description of what has the focus.
            if cfg!(target_os = "linux") && control.id == *focus_when_announced {
                node.set_description(announced.as_str());
            }
            update.nodes.extend(node.children().iter().filter_map(|child| old.remove_entry(child)));
            update.nodes.push((id, node));
        }
        if let Some(number) = row_of(run[0]).map(|row| row + 1) {
            let (id, mut row) =
                (node_id(&format!("row-{number}")), labelled(accesskit::Role::Row, &format!("Row {number}")));
            row.set_children(ids);
            if grid.children().is_empty() {
                root.push_child(node_id("board"));
            }
            grid.push_child(id);
            update.nodes.push((id, row));
        } else {
            ids.into_iter().for_each(|id| root.push_child(id));
        }
    }
    root.push_child(node_id("announcements"));
    if !grid.children().is_empty() {
        update.nodes.push((node_id("board"), grid));
    }
    update.nodes.extend([(node_id("announcements"), live_region(&announced)), (root_id, root)]);
    update.focus = controls.get(&view.focus).map_or(root_id, |control| node_id(&control.id));
}

/// AT-SPI and Windows announce a live node's label, and macOS its value.
fn live_region(words: &str) -> Node {
    let mut node = labelled(accesskit::Role::Status, words);
    node.set_value(words);
    node.set_live(Live::Polite);
    node
}

fn labelled(role: accesskit::Role, label: &str) -> Node {
    let mut node = Node::new(role);
    if role == accesskit::Role::Label {
        node.set_value(label);
    } else {
        node.set_label(label);
    }
    node
}

fn describe(control: &Control, from_egui: Option<Node>, scroll: f32) -> Node {
    let role = match control.role {
        Role::Heading => accesskit::Role::Heading,
        Role::Text | Role::Area => accesskit::Role::Label,
        Role::Button | Role::Toggle(_) | Role::Move(_) | Role::Drop(_) => accesskit::Role::Button,
        Role::TextBox => accesskit::Role::TextInput,
        Role::Cell(_) => accesskit::Role::Cell,
    };
    let mut node = from_egui.unwrap_or_else(|| labelled(role, &control.label));
    let rect = control.on_screen(scroll);
    node.set_bounds(accesskit::Rect::new(rect.min.x.into(), rect.min.y.into(), rect.max.x.into(), rect.max.y.into()));
    if control.action.is_some() {
        [Action::Click, Action::Focus, Action::ScrollIntoView].into_iter().for_each(|action| node.add_action(action));
    }
    if let Role::Toggle(is_on) = control.role {
        node.set_toggled(is_on.into());
    }
    if control.id == COMMAND_BOX {
        node.set_label(control.label.as_str());
        node.add_action(Action::SetValue);
    }
    if !control.is_enabled {
        node.set_disabled();
    }
    node
}

#[test]
fn announcements_are_both_label_and_value() {
    let node = live_region("Red plays d1.");
    assert_eq!(
        (node.label(), node.value(), node.live()),
        (Some("Red plays d1."), Some("Red plays d1."), Some(Live::Polite))
    );
}
