//! The mouse and fingers. Events are read in order, so every click of a slow frame counts. Scrolling
//! is egui's.

use crate::app::{Controls, Device, FramePhase, Gesture, Layout, Presser, Role, View};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui::{self, Pos2, pos2};
use bevy_egui::{EguiInput, EguiPreUpdateSet};
use std::collections::HashMap;

/// A press on something that scrolls is no click once it has moved this far, in points.
const DRAG_DISTANCE: f32 = 8.0;

struct HeldPointer {
    start: Pos2,
    is_dragging: bool,
}

/// Presses by finger, and under `None` the mouse's.
#[derive(Default)]
struct Pointers {
    mouse: Option<Vec2>,
    presses: HashMap<Option<u64>, HeldPointer>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_pointers.in_set(FramePhase::ReadDevices));
    app.add_systems(
        PreUpdate,
        scale_trackpad_scrolling.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

fn read_pointers(
    mut events: MessageReader<WindowEvent>,
    (layout, controls, view): (Res<Layout>, Res<Controls>, Res<View>),
    time: Res<Time<Real>>,
    mut pointers: Local<Pointers>,
    mut gestures: MessageWriter<Gesture>,
) {
    let under = |place| controls.at(place, view.scroll);
    for event in events.read() {
        let (finger, phase, pixel) = match event {
            // A parked mouse reports its place again when a window changes under it.
            WindowEvent::CursorMoved(moved) if pointers.mouse == Some(moved.position) => continue,
            WindowEvent::CursorMoved(moved) => (None, TouchPhase::Moved, *pointers.mouse.insert(moved.position)),
            WindowEvent::MouseButtonInput(input) if input.button == MouseButton::Left => {
                let Some(pixel) = pointers.mouse else { continue };
                (None, if input.state.is_pressed() { TouchPhase::Started } else { TouchPhase::Ended }, pixel)
            }
            WindowEvent::TouchInput(touch) => (Some(touch.id), touch.phase, touch.position),
            WindowEvent::CursorLeft(_) => (None, TouchPhase::Canceled, Vec2::ZERO),
            _ => continue,
        };
        let place = pos2(pixel.x, pixel.y) / layout.zoom;
        let is_lifted = phase == TouchPhase::Canceled || (phase == TouchPhase::Ended && finger.is_some());
        if phase != TouchPhase::Canceled {
            gestures.write(Gesture::Using(if finger.is_some() { Device::Touch } else { Device::Mouse }));
        }
        let hovered = if is_lifted { None } else { under(place) };
        gestures.write(Gesture::Hover(hovered.map(|control| control.id.clone())));
        if let Some(press) = pointers.presses.get_mut(&finger) {
            let can_scroll = controls.scroll_limit > 0.0 && controls.scroller.contains(press.start);
            press.is_dragging |= can_scroll && press.start.distance(place) > DRAG_DISTANCE;
        }
        match phase {
            TouchPhase::Started => {
                pointers.presses.insert(finger, HeldPointer { start: place, is_dragging: false });
            }
            TouchPhase::Moved => {}
            TouchPhase::Ended => {
                let press = pointers.presses.remove(&finger).filter(|press| !press.is_dragging);
                let started_on = press.and_then(|press| under(press.start));
                // On the board, a press may slide to another move before it is let go.
                if let Some((start, end)) = started_on.zip(under(place))
                    && (start.id == end.id || start.aim().and(end.aim()).is_some())
                {
                    let by = Presser::Pointer(pixel.into());
                    gestures.write(Gesture::Push { control: Some(end.id.clone()), by, time: time.elapsed_secs_f64() });
                } else if let Some(start) = started_on.filter(|start| start.role == Role::TextBox) {
                    gestures.write(Gesture::Focus(start.id.clone()));
                }
            }
            TouchPhase::Canceled => {
                pointers.presses.remove(&finger);
            }
        }
    }
}

/// A trackpad's distances are in physical pixels, which bevy_egui passes on as points.
fn scale_trackpad_scrolling(mut input: Single<&mut EguiInput>, window: Single<&Window>, layout: Res<Layout>) {
    for event in &mut input.events {
        if let egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } = event {
            *delta /= window.scale_factor() * layout.zoom;
        }
    }
}
