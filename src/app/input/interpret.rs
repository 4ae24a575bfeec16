//! Gestures become intents for the session, or changes to the view.

use super::echo::Echoes;
use super::{PlatformRequest, focus};
use crate::app::choices::{GamesPage, NextGame};
use crate::app::turn::Wanted;
use crate::app::{
    Action, Control, Controls, Direction, FramePhase, Gesture, Notices, Play, Presser, Role, Screen, Shortcut, Trail,
    View,
};
use crate::session::{Aid, Destination, Intent, Reading, Step};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// How much of the visible part a page's worth of scrolling is.
const PAGE: f32 = 0.8;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (interpret_gestures.in_set(FramePhase::Interpret), take_aim.in_set(FramePhase::Arrange)));
}

#[derive(SystemParam)]
struct Hands<'w> {
    play: Res<'w, Play>,
    view: ResMut<'w, View>,
    trail: ResMut<'w, Trail>,
    notices: ResMut<'w, Notices>,
    next_game: ResMut<'w, NextGame>,
    games_page: ResMut<'w, GamesPage>,
    intents: MessageWriter<'w, Wanted>,
    requests: MessageWriter<'w, PlatformRequest>,
}

impl Hands<'_> {
    fn act(&mut self, action: Action) {
        match action {
            Action::Do(intent) => {
                if matches!(intent, Intent::Move(_)) && !self.view.command.is_empty() {
                    self.view.command.clear();
                    self.view.clearings += 1;
                }
                match (&intent, self.trail.top()) {
                    (Intent::Configure(_), _)
                    | (Intent::CopyLink, Screen::Invite)
                    | (Intent::Games(_), Screen::Games) => {}
                    (Intent::Go(Destination::Stored(_)), Screen::Games)
                    | (
                        Intent::Go(Destination::Lesson(..) | Destination::Openings(_) | Destination::SetUp),
                        Screen::Course,
                    ) => self.trail.pick_from_list(),
                    _ => self.trail.open(Screen::Board),
                }
                self.intents.write(Wanted(intent));
            }
            Action::Open(screen) => self.trail.open(screen),
            Action::Back => self.go_back(),
            Action::SendCommand => {
                let text = std::mem::take(&mut self.view.command);
                self.act(Intent::Command(text).into());
            }
            Action::Share => {
                self.requests.write(PlatformRequest::Share);
                self.act(Intent::CopyLink.into());
            }
            Action::Choose(seat) => {
                self.next_game.seat = seat;
                self.next_game.live = None;
            }
            Action::ShowBoards(is_open) => self.next_game.shows_boards = is_open,
            Action::Propose(seat) => {
                *self.next_game = NextGame { is_proposed: true, ..NextGame::of(seat) };
                self.trail.open(Screen::NewGame);
            }
            Action::ChooseLive(terms) => {
                self.next_game.seat = self.play.archive().games.moved_to(terms.game, self.next_game.seat);
                self.next_game.live = Some(terms);
            }
            Action::ListFrom(first) => {
                self.games_page.first = first;
                self.view.scroll = 0.0;
                self.notices.line.clear();
            }
            Action::Read(text) => self.notices.show_answer(text),
            Action::Dismiss if self.notices.answer.is_some() => self.notices.dismiss(),
            Action::Dismiss => self.notices.line.clear(),
            Action::FullScreen => drop(self.requests.write(PlatformRequest::FullScreen)),
        }
    }

    /// The one meaning of every way back: out of whatever is on top.
    fn go_back(&mut self) {
        if self.notices.answer.is_some() {
            self.notices.dismiss();
        } else if self.trail.top() != Screen::Board {
            self.trail.open(Screen::Board);
        } else if self.play.depth() > 0 {
            self.intents.write(Wanted(Intent::Done));
        }
    }

    /// A click in the command box is for typing, and a key on a page of text is for reading on.
    fn push(&mut self, controls: &Controls, control: &Control, by: &Presser) {
        if control.role == Role::TextBox && matches!(by, Presser::Pointer(_)) {
            focus::set(&mut self.view, controls, &control.id);
        } else if control.action.is_none() {
            self.view.scroll_by(controls.scroller.height() * PAGE, controls);
        } else {
            self.press(controls, control);
        }
    }

    fn press(&mut self, controls: &Controls, control: &Control) {
        if control.takes_focus() {
            focus::set(&mut self.view, controls, &control.id);
        }
        if let Some(action) = control.action.clone() {
            self.act(action);
        }
    }

    /// Those that act on the game need the board in view.
    fn take_shortcut(&mut self, shortcut: Shortcut) {
        let screen = self.trail.top();
        self.act(match shortcut {
            Shortcut::FullScreen => Action::FullScreen,
            Shortcut::Menu if screen == Screen::Menu => Action::Back,
            Shortcut::Menu => Action::Open(Screen::Menu),
            _ if screen != Screen::Board => return,
            Shortcut::Undo => Intent::Undo.into(),
            Shortcut::Redo => Intent::Redo.into(),
            Shortcut::Hint => Aid::Hint.into(),
            Shortcut::Status => Reading::Status.into(),
            Shortcut::Earlier => Step::Back.into(),
            Shortcut::Later => Step::Forward.into(),
        });
    }
}

fn interpret_gestures(
    mut gestures: MessageReader<Gesture>,
    controls: Res<Controls>,
    mut hands: Hands,
    mut echoes: Local<Echoes>,
) {
    let page = controls.scroller.height() * PAGE;
    for gesture in gestures.read().cloned() {
        let (view, is_reading) = (&mut *hands.view, hands.notices.answer.is_some());
        let focus_before = view.focus.clone();
        match gesture {
            Gesture::Push { control, by, time } => {
                let Some(control) = controls.get(control.as_ref().unwrap_or(&focus_before)) else { continue };
                if control.action == Some(Action::SendCommand) && !view.command.is_empty() {
                    echoes.forget();
                }
                if echoes.is_meant(control, by.clone(), time) {
                    hands.push(&controls, control, &by);
                }
                continue;
            }
            Gesture::Activate => {
                controls.get(&focus_before).into_iter().for_each(|control| hands.press(&controls, control))
            }
            Gesture::Press(id) => controls.get(&id).into_iter().for_each(|control| hands.press(&controls, control)),
            Gesture::Using(device) => view.device = device,
            Gesture::Hover(id) => view.hover = id,
            Gesture::Focus(id) => focus::set(view, &controls, &id),
            Gesture::Step(way @ (Direction::Up | Direction::Down)) | Gesture::Page(way)
                if matches!(gesture, Gesture::Page(_)) || (is_reading && controls.scroll_limit > 0.0) =>
            {
                view.scroll_by(if way == Direction::Up { -page } else { page }, &controls);
            }
            Gesture::Step(direction) | Gesture::Page(direction) => focus::step(view, &controls, direction),
            Gesture::Tab(forwards) => focus::tab(view, &controls, forwards),
            Gesture::Escape if hands.trail.depth(&hands.play, &hands.notices) == 0 => {
                focus::leave_or_enter_board(view, &controls)
            }
            Gesture::Escape | Gesture::Back => hands.go_back(),
            Gesture::ScrollTo(offset) => view.scroll_by(offset - view.scroll, &controls),
            Gesture::Type(text) => view.command = text,
            Gesture::Open(text) => hands.act(Destination::Address(text).into()),
            Gesture::Shortcut(shortcut) => hands.take_shortcut(shortcut),
        }
        if hands.view.focus != focus_before && hands.view.shows_focus() {
            echoes.forget();
        }
    }
}

fn take_aim(mut view: ResMut<View>, controls: Res<Controls>, play: Res<Play>) {
    let pointed = if view.shows_focus() { Some(&view.focus) } else { view.hover.as_ref() };
    let aim = pointed.and_then(|id| controls.get(id)?.aim());
    view.aim = aim.and_then(|aim| play.resolve(aim).ok());
}
