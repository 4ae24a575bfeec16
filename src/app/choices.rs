//! What the player has chosen on a screen, for as long as it is up.

use super::turn::Wanted;
use super::{FramePhase, Play, Screen, Trail};
use crate::archive::{GameId, Record, Seat};
use crate::protocol::Terms;
use crate::rules::Game;
use crate::session::{Ending, Intent};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use std::cmp::Reverse;

const RESULTS_SHOWN: usize = 30;

/// The game that the sheet's Start button would start.
#[derive(Resource)]
pub struct NextGame {
    pub seat: Seat,
    /// With these, it is a friend who is invited instead.
    pub live: Option<Terms>,
    /// Whether the sheet is to open with this, and not with a rematch.
    pub is_proposed: bool,
    /// Whether it shows every size, and not just a few.
    pub shows_boards: bool,
}

impl NextGame {
    pub fn of(seat: Seat) -> Self {
        Self { seat, live: None, is_proposed: false, shows_boards: false }
    }
}

#[derive(Resource, Default)]
pub struct GamesPage {
    /// The newest first. A game that is deleted meanwhile keeps its row, so that nothing moves.
    pub rows: Vec<GameId>,
    /// How many newer games come before those on show.
    pub first: usize,
    /// The player's last results, the newest first.
    pub results: Vec<Ending>,
    /// Of the games, when these were listed.
    revision: Option<u64>,
    deleted_before: Vec<GameId>,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(NextGame::of(Seat::new(Game::default())));
    app.init_resource::<GamesPage>();
    app.add_systems(OnEnter(Screen::NewGame), propose_a_rematch).add_systems(OnEnter(Screen::Games), open_games);
    app.add_systems(OnEnter(Screen::Course), ask_for_a_suggestion);
    app.add_systems(Update, keep_the_games_page.in_set(FramePhase::Arrange));
}

fn propose_a_rematch(play: Res<Play>, mut next: ResMut<NextGame>) {
    let seat = if next.is_proposed { next.seat } else { play.next_seat() };
    *next = NextGame::of(seat);
}

fn ask_for_a_suggestion(mut intents: MessageWriter<Wanted>, mut redraws: MessageWriter<RequestRedraw>) {
    intents.write(Wanted(Intent::Suggest { aloud: false }));
    redraws.write(RequestRedraw);
}

fn open_games(play: Res<Play>, mut page: ResMut<GamesPage>) {
    page.revision = None;
    page.deleted_before = play.archive().games.deleted().into();
}

/// Only the way back from one of its games comes to the same page again.
fn keep_the_games_page(play: Res<Play>, trail: Res<Trail>, mut page: ResMut<GamesPage>) {
    let games = &play.archive().games;
    if trail.top() != Screen::Games && trail.list() != Some(Screen::Games) {
        page.first = 0;
    } else if trail.top() == Screen::Games && page.revision != Some(games.revision()) {
        let mut rows = play.games();
        page.results = rows.iter().filter_map(|game| own_result(game)).take(RESULTS_SHOWN).collect();
        let deleted = games.deleted().iter().filter(|id| !page.deleted_before.contains(id));
        rows.extend(deleted.filter_map(|&id| games.get(id)));
        rows.sort_by_key(|record| Reverse((record.started(), record.id())));
        page.rows = rows.into_iter().map(Record::id).collect();
        page.revision = Some(games.revision());
    }
}

fn own_result(game: &Record) -> Option<Ending> {
    game.rivals()?.lone_human()?;
    Ending::of(game.row())
}
