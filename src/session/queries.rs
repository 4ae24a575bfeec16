//! What an interface may ask a session about the game. None of it changes anything.

use super::english::Detail;
use super::{
    Activities, Activity, Coaching, ExercisePhase, LiveGame, LiveGames, MoveOrder, Prompt, Refusal, Remark, Session,
    Situation, puzzling,
};
use crate::archive::{
    Archive, GameId, History, Player, Players, Rated, Record, Reset, Results, Rivalry, Scene, Seat, Settings,
};
use crate::rules::{Cell, Game, Pieces};

impl Session {
    pub fn archive(&self) -> &Archive {
        &self.context.archive
    }

    pub fn coaching(&self) -> &Coaching {
        &self.context.coaching
    }

    /// What is on the board.
    pub fn activity(&self) -> &Activity {
        self.activities.top()
    }

    pub fn activities(&self) -> &Activities {
        &self.activities
    }

    pub fn settings(&self) -> Settings {
        self.archive().settings.value()
    }

    pub fn game(&self) -> Game {
        self.shown().game()
    }

    /// What the player's own game of that kind is played on. A lesson or a live game may be on another board.
    pub fn own_game(&self) -> Game {
        self.boards.record_of(self.archive(), self.game()).scene().game()
    }

    /// Whether a person at this device may take the first move as their own.
    pub fn offers_swap(&self) -> bool {
        self.activity().is_game() && self.shown().may_swap() && self.awaits_person()
    }

    /// The game in progress, whether or not the board shows it.
    pub fn record(&self) -> &Record {
        self.boards.record(self.archive())
    }

    /// The address that links point to, which is also the server's.
    pub fn page(&self) -> String {
        self.given_page.clone().unwrap_or_else(|| self.archive().server.value().0)
    }

    pub fn live_games(&self) -> &LiveGames {
        &self.live
    }

    /// The live game that the player is at, even if something else covers it.
    pub fn live_game(&self) -> Option<&LiveGame> {
        self.live.get(self.activities.live()?)
    }

    pub fn live_on_board(&self) -> Option<&LiveGame> {
        self.live.get(self.activities.live_on_board()?)
    }

    /// The ticket of the live game that the player can see.
    pub fn live_in_view(&self) -> Option<GameId> {
        if self.is_board_hidden { None } else { self.activities.live_on_board() }
    }

    /// The live game that `continue` would go back to.
    pub fn left_live(&self) -> Option<&LiveGame> {
        self.live.get(self.boards.left_live?).filter(|game| game.is_going_on())
    }

    pub fn shown(&self) -> &Scene {
        match self.activity() {
            Activity::Playing => self.record().scene(),
            &Activity::Live(id) => &self.live.get(id).expect("a game stays while the player is at it").shown,
            Activity::Studying(study) => &study.shown,
            Activity::FindingPuzzle(search) => &search.shown,
            Activity::Exercising(exercise) => &exercise.shown,
            Activity::Showing(showing) => &showing.shown,
            Activity::Exploring(explorer) => &explorer.shown,
            Activity::SettingUp(set_up) => &set_up.blank,
        }
    }

    /// What stands on the board. In a set-up, that need not be a game.
    pub fn pieces(&self) -> Pieces {
        if let Activity::SettingUp(set_up) = self.activity() { set_up.pieces } else { self.shown().board() }
    }

    pub fn detail(&self) -> Detail {
        if self.settings().brief { Detail::Brief } else { Detail::Full }
    }

    pub(super) fn prompt(&self) -> Prompt {
        match self.activity() {
            _ if self.offers_swap() => Prompt::Swap,
            Activity::Playing if self.shown().is_over() => Prompt::GameOver,
            Activity::Playing => Prompt::Playing,
            Activity::Live(_) => Prompt::Live,
            Activity::Studying(study) if study.is_review() => Prompt::Reviewing,
            Activity::Studying(_) => Prompt::Browsing,
            Activity::FindingPuzzle(_) => Prompt::Solving,
            Activity::Exercising(exercise) => exercise.prompt(),
            Activity::Showing(showing) => showing.prompt(),
            Activity::Exploring(_) => Prompt::Exploring,
            Activity::SettingUp(_) => Prompt::SettingUp,
        }
    }

    /// Whether the board shows a game that has just been played to its end. A live one ends by the server's word.
    pub fn has_result(&self) -> bool {
        match self.live_on_board() {
            Some(game) => game.is_over(),
            None => self.activity().is_game() && self.shown().is_over(),
        }
    }

    /// The stored game that the board is about.
    pub(super) fn source(&self) -> Option<GameId> {
        match self.activity() {
            Activity::Playing => Some(self.boards.id()),
            Activity::Live(_) => self.live_game()?.ticket.game_id(),
            _ => self.activities.study()?.source,
        }
    }

    /// The whole game, of which the board may show only a part.
    pub fn studied(&self) -> &Scene {
        self.activities.study().map_or(self.shown(), |study| &study.game)
    }

    /// How many of that game's moves nobody played, since they only set its first position up.
    pub fn set_up_length(&self) -> usize {
        match (self.activities.study(), self.activity()) {
            (Some(study), _) => study.start,
            (None, Activity::Playing) => self.record().set_up(),
            _ => 0,
        }
    }

    pub fn last_move(&self) -> Option<Cell> {
        self.shown().line.moves().iter().skip(self.set_up_length()).next_back().copied()
    }

    /// The stored games, newest first.
    pub fn games(&self) -> Vec<&Record> {
        self.archive().games.list(self.boards.ids())
    }

    /// The running score of the game in progress, and whose it is. A live game's is its room's.
    pub fn tally(&self) -> (Players, Results) {
        if let Some(game) = self.live_game() {
            return (game.shown.players, game.score());
        }
        let players = self.boards.record_of(self.archive(), self.game()).scene().players;
        (players, self.archive().games.scores().tally(Rivalry::new(self.own_game(), players)))
    }

    /// The game that `continue` would go back to.
    pub fn last_left(&self) -> Option<Seat> {
        self.boards.last_left(self.archive())
    }

    /// Whether two levels are playing, in the place of a game of the player's.
    pub fn is_watching(&self) -> bool {
        !self.record().scene().players.has(Player::Human) && self.last_left().is_some()
    }

    /// How many times `done` can be said.
    pub fn depth(&self) -> usize {
        self.activities.depth() + usize::from(self.is_watching())
    }

    /// The game that `new` would start.
    pub fn rematch(&self) -> Seat {
        self.boards.rematch(self.archive(), self.game())
    }

    /// The game that the sheet for a new one opens with.
    pub fn next_seat(&self) -> Seat {
        self.boards.next_seat(self.archive(), self.game())
    }

    pub fn rating_news(&self) -> Option<(Rated, &History)> {
        if matches!(self.activity(), Activity::Playing) { self.boards.rating_news(self.archive()) } else { None }
    }

    /// Whether the score on show has been reset, and nothing has been added to it since.
    pub fn is_freshly_reset(&self) -> bool {
        let (players, results) = self.tally();
        let reset = self.archive().games.resets().get(&Rivalry::new(self.own_game(), players));
        results == Results::default() && reset.and_then(Reset::undone).is_some()
    }

    pub fn status(&self) -> Remark {
        if let Activity::SettingUp(set_up) = self.activity() {
            return Remark::SetUpStatus(set_up.clone());
        }
        Remark::Status {
            scene: self.shown().clone(),
            situation: self.situation(),
            with_threats: self.shows_threats(),
            has_last_move: self.last_move().is_some(),
        }
    }

    pub fn has_solved_daily(&self) -> bool {
        self.archive().learning.progress(self.game()).last_daily == Some(puzzling::today())
    }

    pub fn situation(&self) -> Option<Situation> {
        match self.activity() {
            Activity::Playing | Activity::SettingUp(_) => None,
            Activity::Exploring(_) => Some(Situation::Exploring),
            Activity::Live(_) => Some(Situation::Live(Box::new(self.live_game()?.summary(self.live.time())))),
            Activity::Studying(study) => Some(Situation::Studying(study.bookmark())),
            Activity::FindingPuzzle(_) => Some(Situation::FindingPuzzle),
            Activity::Exercising(exercise) => Some(Situation::Exercising(exercise.brief())),
            Activity::Showing(_) => Some(Situation::Showing),
        }
    }

    /// The move that the computer is to make, if it is its turn.
    pub fn move_order(&self) -> Option<MoveOrder> {
        let is_under_way = match self.activity() {
            Activity::Playing => true,
            Activity::Exercising(exercise) => !matches!(exercise.phase, ExercisePhase::Over | ExercisePhase::Reading),
            _ => false,
        };
        if !is_under_way {
            return None;
        }
        let level = self.shown().computer_to_move()?;
        let may_swap = self.activity().is_game() && self.shown().may_swap();
        Some(MoveOrder { position: self.shown().position(), level, may_swap, seed: self.seed })
    }

    /// The move that aiming at a cell would make now, or why it would make none.
    pub fn resolve(&self, aim: Cell) -> Result<Cell, Refusal> {
        match (self.activity(), self.move_order()) {
            (Activity::FindingPuzzle(_), _) => Err(Refusal::PuzzleOnItsWay),
            (Activity::Showing(_), _) => Err(Refusal::AtEnd),
            (Activity::SettingUp(_), _) => Err(Refusal::StillSettingUp),
            (Activity::Exploring(explorer), _) if explorer.is_at_limit() => Err(Refusal::OpeningEnds),
            (Activity::Exercising(exercise), _) if exercise.phase == ExercisePhase::Over && !exercise.task.plays_on => {
                Err(Refusal::PuzzleSolved)
            }
            (Activity::Exercising(exercise), _) if exercise.phase == ExercisePhase::Reading => {
                Err(Refusal::OnlyToLookAt)
            }
            (_, Some(order)) => Err(Refusal::ComputersTurn(order.level)),
            (Activity::Live(_), _) if let Some(game) = self.live_game() => game.resolve(aim),
            (Activity::Playing, _) if self.is_friends_turn() => Err(Refusal::FriendsTurn),
            (Activity::Playing, _) => Ok(self.shown().resolve(aim)?),
            _ => Ok(self.shown().position().resolve(aim)?),
        }
    }

    fn is_friends_turn(&self) -> bool {
        let shown = self.shown();
        !shown.is_over() && shown.players[shown.side_to_move()] == Player::Friend
    }

    /// Why a person can make no move at all.
    pub(super) fn check_turn(&self) -> Result<(), Refusal> {
        self.resolve(self.shown().position().moves().first().unwrap_or(Cell::at(0, 0))).map(drop)
    }

    pub fn awaits_person(&self) -> bool {
        self.check_turn().is_ok()
    }

    pub fn can_undo(&self) -> bool {
        match self.activity() {
            Activity::Playing => self.record().after_undo().is_some(),
            Activity::Exercising(exercise) => exercise.undo_length().is_some(),
            _ => false,
        }
    }

    pub fn can_redo(&self) -> bool {
        matches!(self.activity(), Activity::Playing) && self.record().can_redo()
    }
}
