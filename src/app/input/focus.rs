//! Moving the focus among the controls on screen.

use crate::app::{Action, Control, Controls, Device, Direction, Role, Screen, View};
use bevy::prelude::{App, IntoScheduleConfigs, Local, MessageWriter, PostUpdate, Res, ResMut, State};
use bevy::window::RequestRedraw;
use bevy_egui::EguiPostUpdateSet;
use bevy_egui::egui::{Rect, Vec2};

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        keep_on_the_screen.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

/// When the control with the focus has gone, finds another.
fn keep_on_the_screen(
    (controls, screen): (Res<Controls>, Res<State<Screen>>),
    mut view: ResMut<View>,
    mut redraws: MessageWriter<RequestRedraw>,
    mut last: Local<(Screen, bool)>,
) {
    if controls.all.is_empty() {
        return;
    }
    if controls.get(&view.cursor).is_none() && controls.get(&controls.middle).is_some() {
        view.cursor = controls.middle.clone();
    }
    let (last_screen, was_repeating) = *last;
    if controls.get(&view.focus).is_none() || (last_screen != **screen && **screen != Screen::Board) {
        // One press too many of such a button must not become a move.
        let board = if was_repeating { None } else { controls.get(&view.cursor) };
        view.focus = board.map_or(&controls.home, |control| &control.id).clone();
        redraws.write(RequestRedraw);
    }
    *last =
        (**screen, controls.get(&view.focus).and_then(|control| control.action.as_ref()).is_some_and(Action::repeats));
}

/// Also scrolls the control into view.
pub fn set(view: &mut View, controls: &Controls, id: &str) {
    let Some(control) = controls.get(id) else { return };
    view.focus = id.into();
    if control.role.cell().is_some() {
        view.cursor = id.into();
    }
    if control.scrolls && view.shows_focus() {
        let (rect, window) = (control.rect.expand(6.0), controls.scroller.translate(Vec2::Y * view.scroll));
        view.scroll_by((rect.bottom() - window.bottom()).max(0.0).min(rect.top() - window.top()), controls);
    }
}

/// The board is one stop, at its cursor.
pub fn tab(view: &mut View, controls: &Controls, forwards: bool) {
    let is_stop =
        |control: &&Control| control.takes_focus() && (control.role.cell().is_none() || control.id == view.cursor);
    let stops: Vec<_> = controls.all.iter().filter(is_stop).collect();
    let here = stops.iter().position(|control| control.id == view.focus);
    let next = match (here, forwards) {
        (Some(here), true) => stops.get(here + 1).or(stops.first()),
        (Some(here @ 1..), false) => stops.get(here - 1),
        (None, true) => stops.first(),
        (_, false) => stops.last(),
    };
    if let Some(next) = next {
        set(view, controls, &next.id);
    }
}

pub fn leave_or_enter_board(view: &mut View, controls: &Controls) {
    view.focus = if view.focus == view.cursor { &controls.home } else { &view.cursor }.clone();
}

pub fn step(view: &mut View, controls: &Controls, direction: Direction) {
    // In an empty command box, sideways arrows have nothing to do but choose a move.
    let is_sideways = matches!(direction, Direction::Left | Direction::Right);
    if view.device == Device::Keyboard && controls.get(&view.focus).is_some_and(|control| control.role == Role::TextBox)
    {
        view.focus = view.cursor.clone();
        if !is_sideways {
            return;
        }
    }
    let Some(here) = controls.get(&view.focus) else { return };
    let way = match direction {
        Direction::Left => Vec2::LEFT,
        Direction::Right => Vec2::RIGHT,
        Direction::Up => Vec2::UP,
        Direction::Down => Vec2::DOWN,
    };
    let on_screen = |control: &Control| control.on_screen(view.scroll);
    let nearest = |is_candidate: &dyn Fn(&Control) -> bool| {
        let candidates = controls.all.iter().filter(|control| control.takes_focus() && is_candidate(control));
        let costs = candidates.filter_map(|control| Some((cost(on_screen(here), on_screen(control), way)?, control)));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, control)| control)
    };
    let is_on_board = here.role.cell().is_some();
    let is_alike = |control: &Control| (control.scrolls, control.role.cell().is_some()) == (here.scrolls, is_on_board);
    let neighbour = if is_on_board || here.scrolls { nearest(&is_alike) } else { None };
    // One press too many must not carry a player from the board's edge to a button.
    let may_leave = !is_on_board || (view.device == Device::Gamepad && !is_sideways);
    let is_visible = |control: &Control| !control.scrolls || controls.scroller.intersects(on_screen(control));
    // The way down a sheet ends on the button that it is for.
    let goal = || nearest(&|control| here.scrolls && !is_sideways && control.id == controls.home && !control.scrolls);
    let next = neighbour.or_else(goal).or_else(|| nearest(&|control| may_leave && is_visible(control)));

    // Text between the controls is scrolled through, and not jumped over.
    let page = controls.scroller.height() * 0.7;
    let can_scroll = if direction == Direction::Down { view.scroll < controls.scroll_limit } else { view.scroll > 0.0 };
    let is_near = neighbour.is_some_and(|control| controls.scroller.expand(page).contains_rect(on_screen(control)));
    if !is_sideways && can_scroll && !is_near && (here.scrolls || next.is_none()) {
        view.scroll_by(way.y * page, controls);
    } else if let Some(next) = next {
        set(view, controls, &next.id);
    }
}

/// How far `to` is from `from`, if it lies that way. Being out of line counts for more.
fn cost(from: Rect, to: Rect, way: Vec2) -> Option<f32> {
    let offset = to.center() - from.center();
    let clearance = offset.abs() - (from.size() + to.size()) / 2.0;
    let (along, across) = (way.abs(), way.abs().yx());
    let is_that_way = offset.dot(way) > 0.0 && clearance.dot(along) > -1.0;
    is_that_way
        .then(|| clearance.dot(along) + 6.0 * (clearance.dot(across) + 4.0).max(0.0) + 0.01 * offset.abs().dot(across))
}
