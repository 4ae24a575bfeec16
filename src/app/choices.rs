//! What the player has chosen on a screen, for as long as it is up.

use super::{Play, Screen};
use crate::archive::{GameId, Seat};
use crate::protocol::Terms;
use crate::rules::Game;
use bevy::prelude::*;

/// The game that the sheet's Start button would start.
#[derive(Resource)]
pub struct NextGame {
    pub seat: Seat,
    /// With these, it is a friend who is invited instead.
    pub live: Option<Terms>,
}

#[derive(Resource, Default)]
pub struct GamesPage {
    /// How many newer games come before those on show.
    pub first: usize,
    /// Games deleted before the screen was opened. Later ones keep their rows, so that nothing moves.
    pub gone: Vec<GameId>,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(NextGame { seat: Seat::new(Game::default()), live: None }).init_resource::<GamesPage>();
    app.add_systems(OnEnter(Screen::NewGame), propose_a_rematch).add_systems(OnEnter(Screen::Games), open_games);
}

fn propose_a_rematch(play: Res<Play>, mut next: ResMut<NextGame>) {
    let rematch = play.rematch();
    // With no move made, this is still the game whose turn it is to start.
    next.live = None;
    next.seat = if play.record().is_draft() { Seat { first: play.record().scene().first, ..rematch } } else { rematch };
}

fn open_games(play: Res<Play>, mut page: ResMut<GamesPage>) {
    page.gone = play.archive().deleted();
}
