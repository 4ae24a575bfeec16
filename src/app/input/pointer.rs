//! The mouse and fingers. Events are read in order, so every click of a slow frame counts.

use super::Gesture;
use crate::app::{Controls, Role, Step, View, layout::Layout, view::Device};
use bevy::input::mouse::MouseScrollUnit;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui::{Pos2, pos2};
use std::collections::HashMap;

/// A press in the panel that moves further than this, in points, scrolls instead.
const DRAG_DISTANCE: f32 = 8.0;
const WHEEL_STEP: f32 = 52.0;
const SCROLL_BAR_WIDTH: f32 = 10.0;

struct Press {
    start: Pos2,
    scroll_at_start: f32,
    is_dragging: bool,
}

/// Presses by finger, and under `None` the mouse's.
#[derive(Default)]
struct Pointers {
    mouse: Option<Pos2>,
    presses: HashMap<Option<u64>, Press>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_pointers.in_set(Step::ReadDevices));
}

fn read_pointers(
    mut events: MessageReader<WindowEvent>,
    (layout, controls, view): (Res<Layout>, Res<Controls>, Res<View>),
    mut pointers: Local<Pointers>,
    mut gestures: MessageWriter<Gesture>,
) {
    let to_points = |place: Vec2| pos2(place.x, place.y) / layout.zoom;
    let under = |place| controls.at(place, view.scroll);
    let mut scroll = view.scroll;
    for event in events.read() {
        let (finger, phase, place) = match event {
            WindowEvent::CursorMoved(moved) => {
                (None, TouchPhase::Moved, *pointers.mouse.insert(to_points(moved.position)))
            }
            WindowEvent::MouseButtonInput(input) if input.button == MouseButton::Left => {
                let Some(place) = pointers.mouse else { continue };
                (None, if input.state.is_pressed() { TouchPhase::Started } else { TouchPhase::Ended }, place)
            }
            WindowEvent::TouchInput(touch) => (Some(touch.id), touch.phase, to_points(touch.position)),
            WindowEvent::CursorLeft(_) => (None, TouchPhase::Canceled, Pos2::ZERO),
            WindowEvent::MouseWheel(wheel) => {
                scroll -= wheel.y * if wheel.unit == MouseScrollUnit::Line { WHEEL_STEP } else { 1.0 / layout.zoom };
                gestures.write(Gesture::ScrollTo(scroll));
                continue;
            }
            _ => continue,
        };
        let is_lifted = phase == TouchPhase::Canceled || (phase == TouchPhase::Ended && finger.is_some());
        gestures.write(Gesture::Using(if finger.is_some() { Device::Touch } else { Device::Mouse }));
        gestures.write(Gesture::Hover(under(place).filter(|_| !is_lifted).map(|control| control.id.clone())));
        match phase {
            TouchPhase::Started => drop(
                pointers.presses.insert(finger, Press { start: place, scroll_at_start: scroll, is_dragging: false }),
            ),
            TouchPhase::Moved => {
                if let Some(press) =
                    pointers.presses.get_mut(&finger).filter(|press| controls.scroller.contains(press.start))
                {
                    press.is_dragging |= press.start.distance(place) > DRAG_DISTANCE;
                    let holds_bar = press.start.x > controls.scroller.right() - SCROLL_BAR_WIDTH;
                    let gearing = if holds_bar { 1.0 + view.scroll_limit / controls.scroller.height() } else { -1.0 };
                    gestures.write_batch(
                        press
                            .is_dragging
                            .then_some(Gesture::ScrollTo(press.scroll_at_start + gearing * (place.y - press.start.y))),
                    );
                }
            }
            TouchPhase::Ended => {
                let start = pointers
                    .presses
                    .remove(&finger)
                    .filter(|press| !press.is_dragging)
                    .and_then(|press| under(press.start));
                // On the board, a press may slide to another move before it is let go.
                match start.zip(under(place)) {
                    Some((start, _)) if start.role == Role::TextBox => {
                        gestures.write(Gesture::Focus(start.id.clone()));
                    }
                    Some((start, end)) if start.id == end.id || start.role.cell().and(end.role.cell()).is_some() => {
                        gestures.write(Gesture::Click(end.id.clone()));
                    }
                    _ => {}
                }
            }
            TouchPhase::Canceled => drop(pointers.presses.remove(&finger)),
        }
    }
}
