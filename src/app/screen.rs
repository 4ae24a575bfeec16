//! Which screen is up, and the way back from it.

use super::{FramePhase, Play, View};
use crate::protocol::ActKind;
use crate::session::{Activity, Session};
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

/// The screens that lie on top of the game in progress. A board among them is a review or a puzzle.
#[derive(Resource, Default)]
pub struct Trail(Vec<Screen>);

impl Trail {
    pub fn top(&self) -> Screen {
        self.0.last().copied().unwrap_or_default()
    }

    /// How many times Back can be pressed. One board may lead back to another.
    pub fn depth(&self, session: &Session) -> usize {
        self.0.len() + session.activities().depth().saturating_sub(1)
    }

    /// It takes the place of any page or menu that is up.
    pub fn open(&mut self, screen: Screen) {
        self.0
            .truncate(self.0.iter().position(|&open| open == screen && screen != Screen::Board).unwrap_or(usize::MAX));
        self.0.pop_if(|top| *top != Screen::Board);
        self.0.extend(Some(screen).filter(|&screen| screen != Screen::Board));
    }

    /// Shows the board, and comes back to this screen afterwards.
    pub fn visit_board(&mut self) {
        self.0.retain(|&screen| screen != Screen::Board);
        self.0.drain(..self.0.len().saturating_sub(1));
        self.0.push(Screen::Board);
    }

    pub fn go_back(&mut self) -> Option<Screen> {
        self.0.pop()
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_resource::<Trail>();
    app.add_systems(Update, follow_the_trail.in_set(FramePhase::Navigate));
}

fn follow_the_trail(
    (play, screen): (Res<Play>, Res<State<Screen>>),
    (mut trail, mut view): (ResMut<Trail>, ResMut<View>),
    mut commands: Commands,
) {
    match (trail.top(), play.activity()) {
        (Screen::Board, Activity::Playing) => trail.0.clear(),
        (Screen::Board, _) if trail.0.is_empty() => trail.visit_board(),
        _ => {}
    }
    if trail.top() != **screen {
        view.scroll = 0.0;
        commands.set_state(trail.top());
        // Left to its own schedule, the new screen would come a frame late.
        commands.run_schedule(StateTransition);
    }
}
