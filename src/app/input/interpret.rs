//! Gestures become intents for the session, or changes to the view.

use super::{Action, FullScreenToggled, Gesture, Shortcut, focus};
use crate::app::turn::Wanted;
use crate::app::{Control, Controls, Page, Play, Step, View};
use crate::rules::Cell;
use crate::session::{Aid, Destination, Intent, Reading, Step as Stepping};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// The longest gap within a double click, in seconds.
const DOUBLE_CLICK: f64 = 0.35;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (interpret_gestures.in_set(Step::Interpret), take_aim.in_set(Step::Arrange)));
}

#[derive(SystemParam)]
struct Hands<'w> {
    view: ResMut<'w, View>,
    intents: MessageWriter<'w, Wanted>,
    full_screen: MessageWriter<'w, FullScreenToggled>,
}

impl Hands<'_> {
    fn act(&mut self, action: Action) {
        match action {
            Action::Do(intent) => {
                if !matches!(intent, Intent::Configure(_) | Intent::Games(_) | Intent::Read(_)) {
                    self.view.open(Page::Board);
                }
                self.intents.write(Wanted(intent));
            }
            Action::Open(page) => self.view.open(page),
            Action::SendCommand => {
                let text = std::mem::take(&mut self.view.command);
                self.act(Action::Do(Intent::Command(text)));
            }
            Action::DismissWarnings => self.view.warnings.clear(),
            Action::FullScreen => drop(self.full_screen.write(FullScreenToggled)),
        }
    }

    fn press(&mut self, controls: &Controls, id: &str) {
        if let Some(action) = controls.get(id).and_then(|control| control.action.clone()) {
            focus::set(&mut self.view, controls, id);
            self.act(action);
        }
    }
}

fn interpret_gestures(
    mut gestures: MessageReader<Gesture>,
    (controls, time): (Res<Controls>, Res<Time<Real>>),
    mut hands: Hands,
    mut last_click: Local<Option<(Control, f64)>>,
) {
    for gesture in gestures.read().cloned() {
        let (view, now) = (&mut *hands.view, time.elapsed_secs_f64());
        match gesture {
            Gesture::Using(device) => view.device = device,
            Gesture::Click(id) => {
                let Some(control) = controls.get(&id) else { continue };
                if last_click
                    .as_ref()
                    .is_none_or(|(last, at)| now - at > DOUBLE_CLICK || !is_echo(last, control, &controls))
                {
                    *last_click = Some((control.clone(), now));
                    hands.press(&controls, &id);
                }
            }
            Gesture::Press(id) => hands.press(&controls, &id),
            Gesture::Activate => {
                let id = view.focus.clone();
                hands.press(&controls, &id);
            }
            Gesture::Hover(id) => view.hover = id,
            Gesture::Focus(id) => focus::set(view, &controls, &id),
            Gesture::Step(direction) => focus::step(view, &controls, direction),
            Gesture::Tab(forwards) => focus::tab(view, &controls, forwards),
            Gesture::Back => focus::back(view, &controls),
            Gesture::ScrollTo(offset) => view.scroll_by(offset - view.scroll),
            Gesture::Type(text) => view.command = text,
            Gesture::Open(text) => hands.act(Action::Do(Destination::Link(text).into())),
            Gesture::Shortcut(shortcut) => {
                let action = meaning(shortcut, view.page);
                hands.act(action);
            }
        }
    }
}

/// Whether a click that follows hard on another is the rest of a double click: it would repeat
/// something that is meant once, or it lands on what has taken the first control's place.
fn is_echo(first: &Control, second: &Control, controls: &Controls) -> bool {
    let acts_once = matches!(second.action, Some(Action::Do(Intent::Move(_) | Intent::New) | Action::SendCommand));
    (acts_once && first.action == second.action)
        || (controls.get(&first.id).is_none() && first.rect.intersects(second.rect))
}

fn meaning(shortcut: Shortcut, page: Page) -> Action {
    match shortcut {
        Shortcut::Undo => Action::Do(Intent::Undo),
        Shortcut::Redo => Action::Do(Intent::Redo),
        Shortcut::Hint => Action::Do(Aid::Hint.into()),
        Shortcut::Status => Action::Do(Reading::Status.into()),
        Shortcut::Earlier => Action::Do(Stepping::Back.into()),
        Shortcut::Later => Action::Do(Stepping::Forward.into()),
        Shortcut::Menu => Action::Open(if page == Page::Menu { Page::Board } else { Page::Menu }),
        Shortcut::FullScreen => Action::FullScreen,
    }
}

fn take_aim(mut view: ResMut<View>, controls: Res<Controls>, play: Res<Play>) {
    let pointed = if view.shows_focus() { Some(&view.focus) } else { view.hover.as_ref() };
    let cell: Option<Cell> = pointed.and_then(|id| controls.get(id)?.role.cell());
    view.aim = cell.and_then(|cell| play.resolve(play.shown().game().aim_of(cell)).ok());
}
