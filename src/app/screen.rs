//! Which screen is up, and the way back from it.

use super::turn::Happened;
use super::{FramePhase, Notices, Play, View};
use crate::protocol::ActKind;
use crate::session::{Activity, Event as GameEvent, Session};
use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Board,
    /// The way to the other screens, where the header has no room for them.
    Menu,
    /// What can be done with the board, beyond its few buttons.
    More,
    /// The question before something that cannot be taken back.
    Confirm(FinalAct),
    Moves,
    NewGame,
    Invite,
    Course,
    Themes,
    Games,
    Settings,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FinalAct {
    Resign,
    FreeSeat,
    Withdraw,
}

impl FinalAct {
    pub fn act(self) -> ActKind {
        match self {
            Self::Resign => ActKind::Resign,
            Self::FreeSeat => ActKind::FreeSeat,
            Self::Withdraw => ActKind::Withdraw,
        }
    }
}

impl Screen {
    /// Menus lie over the board.
    pub fn shows_board(self) -> bool {
        matches!(self, Self::Board | Self::Menu | Self::More | Self::Confirm(_))
    }
}

/// The screens' share of the way back. The session's activities have the rest.
#[derive(Resource, Default)]
pub struct Trail {
    top: Screen,
    /// The list from which the lesson or the stored game on the board was picked.
    list: Option<Screen>,
}

impl Trail {
    pub fn top(&self) -> Screen {
        self.top
    }

    pub fn list(&self) -> Option<Screen> {
        self.list
    }

    /// It takes the place of any page or menu that is up.
    pub fn open(&mut self, screen: Screen) {
        self.top = screen;
    }

    /// Shows the board, and comes back to this screen afterwards.
    pub fn pick_from_list(&mut self) {
        self.list = Some(self.top);
        self.top = Screen::Board;
    }

    /// How many times Back can be pressed.
    pub fn depth(&self, session: &Session, notices: &Notices) -> usize {
        let layers = [notices.answer.is_some(), self.top != Screen::Board, self.list.is_some()];
        session.depth() + layers.into_iter().filter(|&is_there| is_there).count()
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_resource::<Trail>();
    app.add_systems(Update, (return_to_the_list, follow_the_trail).chain().in_set(FramePhase::Navigate));
}

fn return_to_the_list(play: Res<Play>, mut happenings: MessageReader<Happened>, mut trail: ResMut<Trail>) {
    let went_back = happenings.read().filter(|Happened(event)| *event == GameEvent::WentBack).count() > 0;
    match (trail.list, play.activities().over_game()) {
        (Some(list), None) if went_back => *trail = Trail { top: list, list: None },
        (Some(Screen::Games), Some(Activity::Studying(_))) => {}
        (Some(Screen::Course), Some(Activity::Exercising(_))) if !play.activities().is_puzzling() => {}
        (Some(Screen::Course), Some(Activity::Exploring(_) | Activity::SettingUp(_))) => {}
        _ => trail.list = None,
    }
}

fn follow_the_trail(screen: Res<State<Screen>>, trail: Res<Trail>, mut view: ResMut<View>, mut commands: Commands) {
    if trail.top() != **screen {
        view.scroll = 0.0;
        commands.set_state(trail.top());
        // Left to its own schedule, the new screen would come a frame late.
        commands.run_schedule(StateTransition);
    }
}
