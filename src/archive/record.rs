//! One game, from its first move to its last ending. Only the archive holds one.

use super::id::stamp;
use super::{GameId, Player, Players, Rated, RecordKind, Rivalry, Scene, Stored};
use crate::rules::{Cell, Contest, Line, MoveError, Side};
use crate::store::Entry;
use serde::{Deserialize, Serialize};

/// How far a game is into the list of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Filing {
    /// No person has moved, so nothing is lost with it.
    Draft,
    /// It is listed once it ends or leaves the board.
    Begun,
    Listed,
    Deleted(u64),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub(super) id: GameId,
    #[serde(flatten)]
    pub(super) scene: Scene,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) kind: RecordKind,
    pub(super) filing: Filing,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) helped: bool,
    /// How many of the moves nobody played, since they only set the first position up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) set_up: usize,
    /// When the first move was made.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) started: Option<u64>,
    /// When the last ending was reached.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) ended: Option<u64>,
    /// That ending, while moves have been taken back from it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) standing: Option<Scene>,
    /// What counts for the rating, once moves have been taken back from it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) first_ending: Option<Rated>,
    /// The moves as they stood before an undo.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) undone: Option<Line>,
    /// Whether those began with a swap.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) undone_swap: bool,
    /// Who made the moves so far, while new players are seated and have not moved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) unseated: Option<Players>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Record {
    /// A game with no moves. Against a friend it is a game by links.
    pub fn new(id: GameId, contest: Contest, players: Players) -> Self {
        let kind = match players.lone_human() {
            Some(side) if players.has(Player::Friend) => RecordKind::ByLinks { side, link: id },
            _ => RecordKind::Here,
        };
        Self {
            id,
            scene: Scene { contest, players },
            kind,
            filing: Filing::Draft,
            helped: false,
            set_up: 0,
            started: None,
            ended: None,
            standing: None,
            first_ending: None,
            undone: None,
            undone_swap: false,
            unseated: None,
        }
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    /// The game as it would be on the board.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The game as it is listed and counted: its last ending, if it has had one.
    pub fn row(&self) -> &Scene {
        self.standing.as_ref().unwrap_or(&self.scene)
    }

    pub fn is_helped(&self) -> bool {
        self.helped
    }

    pub fn set_up(&self) -> usize {
        self.set_up.min(self.scene.line.len())
    }

    pub fn start_after(&mut self, set_up: usize) {
        self.set_up = set_up;
    }

    pub fn started(&self) -> u64 {
        self.started.unwrap_or_default()
    }

    pub fn ended(&self) -> Option<u64> {
        self.ended
    }

    pub fn kind(&self) -> RecordKind {
        self.kind
    }

    /// A kind that fixes the players seats them.
    pub fn set_kind(&mut self, kind: RecordKind) {
        self.kind = kind;
        if let Some(players) = kind.players() {
            self.scene.players = players;
            self.unseated = None;
            if let Some(ending) = &mut self.standing {
                ending.players = players;
            }
        }
    }

    pub fn is_by_links(&self) -> bool {
        matches!(self.kind, RecordKind::ByLinks { .. })
    }

    pub fn link_id(&self) -> GameId {
        self.kind.link().unwrap_or(self.id)
    }

    pub fn is_deleted(&self) -> bool {
        self.deleted_at().is_some()
    }

    pub fn deleted_at(&self) -> Option<u64> {
        if let Filing::Deleted(time) = self.filing { Some(time) } else { None }
    }

    pub fn is_draft(&self) -> bool {
        self.filing == Filing::Draft
    }

    /// There is nothing in it to store but who plays and who starts.
    pub fn is_blank(&self) -> bool {
        self.started.is_none() && !self.helped && self.kind == RecordKind::Here
    }

    /// Whether the friend has yet to see the board: after the player's move, or before their own first.
    pub fn has_move_to_send(&self) -> bool {
        self.is_by_links() && self.kind.own_side() != Some(self.scene.side_to_move())
    }

    /// Whose score the game counts towards. Somebody else's game counts towards nobody's.
    pub fn rivals(&self) -> Option<Players> {
        match (self.kind, self.row().players) {
            (RecordKind::Opened { .. }, Players::TWO_HUMANS) => None,
            (_, players) => Some(players),
        }
    }

    /// The player's side, if the game is over and they had just one from its first move.
    pub fn side_played_out(&self) -> Option<Side> {
        let is_whole = !matches!(self.kind, RecordKind::Opened { .. }) && self.row().is_over() && !self.is_deleted();
        if is_whole { self.row().players.lone_human() } else { None }
    }

    pub fn rivalry(&self) -> Option<Rivalry> {
        Some(Rivalry::new(self.scene.game(), self.rivals()?))
    }

    /// Whether it came from a link or a list, or is against a friend, and no level has taken over.
    pub fn is_from_outside(&self) -> bool {
        match self.kind {
            RecordKind::Here => false,
            RecordKind::Opened { .. } => self.scene.players == Players::TWO_HUMANS,
            RecordKind::ByLinks { .. } | RecordKind::Live { .. } => true,
        }
    }

    /// What an undo would leave. A move that a friend has answered stands.
    pub fn after_undo(&self) -> Option<Contest> {
        let Scene { contest, players } = &self.scene;
        let floor = if self.is_by_links() { contest.line.len().saturating_sub(1) } else { self.set_up() };
        match self.scene.before_last_human_move(floor.max(usize::from(contest.swapped))) {
            Some(length) => Some(contest.prefix(length)),
            None if !contest.swapped || floor > 0 => None,
            None if players[contest.first] == Player::Human => Some(contest.before_swap()),
            None => (players[contest.opener()] == Player::Human && !self.is_by_links()).then(|| contest.prefix(0)),
        }
    }

    /// The moves that redo would bring back.
    pub fn redoable(&self) -> &[Cell] {
        let line = &self.scene.line;
        self.undone
            .as_ref()
            .filter(|undone| undone.starts_with(line))
            .map_or(&[], |undone| &undone.moves()[line.len()..])
    }

    /// Help counts only while there is a game left to help with.
    pub fn note_help(&mut self) {
        self.helped |= !self.scene.is_over();
    }

    /// A move by whoever's turn it is.
    pub fn play(&mut self, aim: Cell) -> Result<Cell, MoveError> {
        let cell = self.advance(aim)?;
        self.forget_other_future();
        Ok(cell)
    }

    /// By whoever's turn it is.
    pub fn swap(&mut self) -> Result<(), MoveError> {
        let mover = self.scene.players[self.scene.side_to_move()];
        self.scene.contest.swap()?;
        self.forget_other_future();
        self.unseated = None;
        if !matches!(mover, Player::Computer(_)) {
            self.file_as(Filing::Begun);
        }
        Ok(())
    }

    fn forget_other_future(&mut self) {
        let swap_differs = self.scene.swapped != self.undone_swap && !self.scene.may_swap();
        if swap_differs || self.undone.as_ref().is_none_or(|undone| !undone.starts_with(&self.scene.line)) {
            self.undone = None;
            self.undone_swap = false;
        }
    }

    /// Whether the next thing that redo would bring back is a swap.
    pub fn redoes_swap(&self) -> bool {
        self.undone_swap && self.scene.may_swap()
    }

    pub fn can_redo(&self) -> bool {
        self.redoes_swap() || !self.redoable().is_empty()
    }

    /// Plays the next of [`Self::redoable`].
    pub fn redo(&mut self) -> Option<Cell> {
        self.advance(*self.redoable().first()?).ok()
    }

    fn advance(&mut self, aim: Cell) -> Result<Cell, MoveError> {
        let (earlier_moves, mover) = (self.scene.line.len(), self.scene.players[self.scene.side_to_move()]);
        self.scene.resolve(aim)?;
        if self.unseated.take().is_some() && earlier_moves > 1 {
            self.note_help();
        }
        let cell = self.scene.contest.play(aim)?;
        self.started.get_or_insert_with(stamp);
        if !matches!(mover, Player::Computer(_)) {
            self.file_as(Filing::Begun);
        }
        if self.scene.is_over() {
            // The same ending, reached again, is no new result.
            if self.standing.take().is_none_or(|earlier| earlier.contest != self.scene.contest) {
                self.ended = Some(stamp());
            }
            self.file_as(Filing::Listed);
        }
        Ok(cell)
    }

    pub fn take_back_to(&mut self, earlier: Contest) {
        if !self.can_redo() {
            self.undone = Some(self.scene.line.clone());
            self.undone_swap = self.scene.swapped;
        }
        if self.scene.is_over() {
            self.first_ending = self.rated();
            self.standing = Some(self.scene.clone());
        }
        self.scene.contest = earlier;
        self.note_help();
    }

    /// Goes on to a game from elsewhere, from where it parts from this one.
    pub fn receive(&mut self, contest: &Contest) {
        self.scene = self.scene.prefix(self.scene.kept_by(contest));
        while self.scene.line != contest.line || self.scene.swapped != contest.swapped {
            if contest.swapped && self.scene.may_swap() {
                self.swap().expect("it has just been checked");
            } else {
                self.play(contest.line.moves()[self.scene.line.len()]).expect("a line's moves are legal");
            }
        }
    }

    /// The change counts only once a move is made, so that a stray one costs nothing.
    pub fn seat(&mut self, players: Players) {
        let before = self.unseated.unwrap_or(self.scene.players);
        self.scene.players = players;
        if matches!(self.kind, RecordKind::Opened { .. }) {
            self.helped |= players != before;
        } else {
            self.unseated = (before != players && self.started.is_some()).then_some(before);
        }
    }

    pub fn leave_board(&mut self) {
        if let Some(players) = self.unseated.take() {
            self.scene.players = players;
        }
        if self.filing == Filing::Begun {
            self.filing = Filing::Listed;
        }
    }

    /// A deleted game that somebody takes up again is listed again.
    pub fn file_as(&mut self, filing: Filing) {
        self.filing = if self.is_deleted() { Filing::Listed } else { self.filing.max(filing) };
    }

    /// Whether the game could have made this. The types do not say it all.
    pub(super) fn is_possible(&self) -> bool {
        let game = self.scene.game();
        let is_seated = |players: Players| match self.kind.players() {
            Some(fixed) => players == fixed,
            None => players.can_play(game) && !players.has(Player::Friend),
        };
        is_seated(self.scene.players)
            && self.unseated.is_none_or(is_seated)
            && self.standing.as_ref().is_none_or(|end| end.game() == game && end.is_over() && is_seated(end.players))
            && self.ended.is_some() == self.row().is_over()
            && (!self.scene.swapped || (game.has_swap() && !self.scene.line.is_empty()))
    }
}

impl Stored for Record {
    type Key = GameId;
    const KIND: &str = "game";

    fn is_sound(&self, &id: &GameId) -> bool {
        self.id == id && self.is_possible()
    }

    fn is_worth_storing(&self) -> bool {
        !self.is_blank()
    }

    fn from_format_2(entry: &Entry) -> Option<Self> {
        super::format_2::record(entry)
    }
}
