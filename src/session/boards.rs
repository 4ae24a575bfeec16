//! The player's own games in progress, one for each kind of game, and the way back to those that were left.

use super::{Changed, Context, Event, Handled, Refusal, Remark};
use crate::archive::{Archive, Filing, GameId, History, Place, Player, Players, Rated, Record, RecordKind, Seat};
use crate::opponents::Level;
use crate::rules::{Cell, Contest, Game, GameKind, Side};

/// How many games `continue` remembers. Older ones are still in the list of games.
const LEFT_KEPT: usize = 8;

pub struct Boards {
    kind: GameKind,
    /// Each kind has a board of its own. The archive always has these.
    boards: [GameId; Game::ALL.len()],
    /// Each board's seat, as this window last read or wrote it.
    noted: [Seat; Game::ALL.len()],
    left: Vec<Seat>,
    /// The ticket for a live game, if that is what was left last.
    pub left_live: Option<GameId>,
}

/// Why the board is given to another game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaving {
    /// What was on it is done with, unless a person has moved in it.
    ByChoice,
    /// For a link, or to watch. Even an empty board is kept, with its players.
    ForAWhile,
}

impl Leaving {
    fn for_players(players: Players) -> Self {
        if players.has(Player::Human) { Self::ByChoice } else { Self::ForAWhile }
    }
}

/// The seat's game, or an empty board for its players.
fn take_seat(archive: &mut Archive, seat: Seat) -> GameId {
    let stored = seat.id.and_then(|id| archive.games.get(id)).filter(|record| !record.is_deleted());
    match stored.filter(|record| record.scene().game() == seat.game) {
        Some(record) => record.id(),
        None => archive.games.begin(seat, None),
    }
}

impl Boards {
    pub fn resume(archive: &mut Archive) -> Self {
        let Place { game, left, .. } = archive.place.value();
        let noted = Game::ALL.map(|game| archive.seat(game));
        Self { kind: game.kind(), left, left_live: None, noted, boards: noted.map(|seat| take_seat(archive, seat)) }
    }

    /// For the next start, and for other windows. An empty board that was only found here takes nobody from their game.
    pub fn note_seat(&mut self, archive: &mut Archive) {
        let seat = Seat::of(self.record(archive));
        if seat.id.is_some() || seat != self.noted[self.kind as usize] {
            archive.seats.set(seat.game.standard(), seat);
        }
        self.noted[self.kind as usize] = seat;
    }

    pub fn kind(&self) -> GameKind {
        self.kind
    }

    pub fn id(&self) -> GameId {
        self.boards[self.kind as usize]
    }

    pub fn ids(&self) -> &[GameId] {
        &self.boards
    }

    pub fn left(&self) -> &[Seat] {
        &self.left
    }

    pub fn record<'a>(&self, archive: &'a Archive) -> &'a Record {
        self.record_of(archive, self.kind.standard())
    }

    /// The one in progress of that kind, on whatever board.
    pub fn record_of<'a>(&self, archive: &'a Archive, game: Game) -> &'a Record {
        archive.games.get(self.boards[game.kind() as usize]).expect("the archive has the game on each board")
    }

    /// A person keeps their colour from one opponent to the next.
    pub fn own_side(&self, archive: &Archive, game: Game) -> Side {
        self.record_of(archive, game).scene().players.lone_human().unwrap_or(Side::Red)
    }

    fn edit<T>(&self, archive: &mut Archive, change: impl FnOnce(&mut Record) -> T) -> T {
        archive.games.edit(self.id(), change).expect("the archive has the game on the board")
    }

    pub fn switch_to(&mut self, game: Game) {
        self.kind = game.kind();
    }

    pub fn greet(&self, context: &mut Context) {
        context.say(Remark::Greeting(self.record(&context.archive).scene().clone()));
    }

    pub fn play(&self, context: &mut Context, cell: Cell) -> Result<(), Refusal> {
        self.edit(&mut context.archive, |record| record.play(cell))?;
        context.report_move(self.record(&context.archive).scene().clone(), Remark::Played);
        self.remind_of_link(context);
        if let Some((rated, history)) = self.rating_news(&context.archive) {
            let better_match = history.better_match(self.record(&context.archive).scene().game());
            if matches!(rated.against, Level::Ladder(_) | Level::Rung(_)) {
                context.events.push(Event::Spoken(Remark::Rerated(history.clone())));
            }
            if let Some(level) = better_match {
                context.events.push(Event::Spoken(Remark::BetterMatch(level, rated.result)));
            }
        }
        Ok(())
    }

    pub(super) fn swap(&self, context: &mut Context) -> Handled {
        self.edit(&mut context.archive, Record::swap)?;
        context.report_swap(self.record(&context.archive).scene().clone());
        self.remind_of_link(context);
        Ok(Changed::Board)
    }

    fn remind_of_link(&self, context: &mut Context) {
        let record = self.record(&context.archive);
        if record.has_move_to_send() {
            context.events.push(Event::Spoken(Remark::LinkIsDue));
        }
    }

    /// If the game on the board has just ended, and is the latest that counts for the rating.
    pub fn rating_news<'a>(&self, archive: &'a Archive) -> Option<(Rated, &'a History)> {
        let record = self.record(archive);
        let rated = if record.is_helped() { None } else { record.rated() }?;
        let history = archive.games.history(record.scene().game());
        (history.latest == Some(record.id())).then_some((rated, history))
    }

    pub(super) fn undo(&self, context: &mut Context) -> Handled {
        let record = self.record(&context.archive);
        let earlier = record.after_undo().ok_or(Refusal::NothingToUndo)?;
        let (cells, was_swapped) = (record.scene().line.moves()[earlier.line.len()..].to_vec(), record.scene().swapped);
        self.edit(&mut context.archive, |record| record.take_back_to(earlier));
        let scene = self.record(&context.archive).scene().clone();
        context.say(if was_swapped && scene.may_swap() {
            Remark::TookBackSwap(scene)
        } else {
            Remark::TookBack(cells, scene)
        });
        Ok(Changed::Board)
    }

    /// A person's move, and the computer's reply with it.
    pub(super) fn redo(&self, context: &mut Context) -> Handled {
        if !self.record(&context.archive).can_redo() {
            return Err(Refusal::NothingToRedo);
        }
        loop {
            if self.record(&context.archive).redoes_swap() {
                self.swap(context)?;
            } else if self.edit(&mut context.archive, Record::redo).is_some() {
                context.report_move(self.record(&context.archive).scene().clone(), Remark::Played);
            }
            let record = self.record(&context.archive);
            if record.scene().computer_to_move().is_none() || !record.can_redo() {
                return Ok(Changed::Board);
            }
        }
    }

    /// The same players, with the other side to start.
    pub fn rematch(&self, archive: &Archive, game: Game) -> Seat {
        let scene = self.record_of(archive, game).scene();
        Seat { game: scene.game(), id: None, players: scene.players, first: !scene.opener() }
    }

    /// As [`Self::rematch`], but a game with no move made keeps its turn to start.
    pub fn next_seat(&self, archive: &Archive, game: Game) -> Seat {
        let (record, rematch) = (self.record_of(archive, game), self.rematch(archive, game));
        if record.is_draft() { Seat { first: record.scene().opener(), ..rematch } } else { rematch }
    }

    pub fn start(&mut self, context: &mut Context, seat: Seat) {
        let id = context.archive.games.begin(seat, None);
        self.sit_at(&mut context.archive, id, Leaving::for_players(seat.players));
        context.coaching.make_room();
        context.events.push(Event::Cleared);
        context.say(Remark::NewGame(self.record(&context.archive).scene().clone()));
    }

    /// New players take over an unfinished game. After a finished one, or for a game by links, they start afresh.
    pub(super) fn seat(&mut self, context: &mut Context, players: Players) -> Changed {
        let record = self.record(&context.archive).clone();
        let game = record.scene().game();
        let (scene, players) = (record.scene(), context.archive.games.matched(game, players));
        let mut changed = Changed::Board;
        if let (Some(first), true) = (players.lone_human(), players.has(Player::Friend)) {
            self.start(context, Seat { game, id: None, players, first });
        } else if scene.is_over() && players != scene.players {
            self.start(context, Seat { game, id: None, players, first: !scene.opener() });
        } else {
            let is_taken_from_people = scene.players.has(Player::Human) && !players.has(Player::Human);
            if record.is_by_links() || is_taken_from_people {
                self.sit_at_copy(&mut context.archive, scene, record.set_up(), Leaving::for_players(players));
            }
            self.edit(&mut context.archive, |record| record.seat(players));
            changed = Changed::Place;
        }
        self.greet(context);
        changed
    }

    /// For players who must not take a game over: it stays as it is, one `continue` away.
    fn sit_at_copy(&mut self, archive: &mut Archive, original: &Contest, set_up: usize, why: Leaving) {
        let seat = Seat { game: original.game(), id: None, players: Players::TWO_HUMANS, first: original.opener() };
        let id = archive.games.begin(seat, None);
        if !original.line.is_empty() {
            archive.games.edit(id, |record| {
                record.set_kind(RecordKind::Opened { link: None });
                record.receive(original);
                record.start_after(set_up);
            });
        }
        self.sit_at(archive, id, why);
    }

    /// A new game that starts after these moves.
    pub(super) fn start_from(&mut self, archive: &mut Archive, contest: &Contest, players: Players) {
        let players = archive.games.matched(contest.game(), players);
        self.sit_at_copy(archive, contest, contest.line.len(), Leaving::ByChoice);
        self.edit(archive, |record| record.seat(players));
    }

    /// Where `continue` would go.
    pub fn last_left(&self, archive: &Archive) -> Option<Seat> {
        let is_there = |id| id != self.id() && archive.games.get(id).is_some_and(|record| !record.is_deleted());
        self.left.iter().copied().rfind(|seat| seat.id.is_none_or(is_there))
    }

    pub fn go_back(&mut self, archive: &mut Archive) -> Result<(), Refusal> {
        let seat = self.last_left(archive).ok_or(Refusal::NothingLeft)?;
        self.left.retain(|&other| other != seat);
        let id = take_seat(archive, seat);
        self.sit_at(archive, id, Leaving::ByChoice);
        Ok(())
    }

    /// Puts a game on its board, and keeps the way back to what it displaces.
    pub fn sit_at(&mut self, archive: &mut Archive, id: GameId, why: Leaving) {
        let Some(game) = archive.games.get(id).map(|record| record.scene().game()) else { return };
        if !self.record(archive).is_draft() {
            self.left_live = None;
        }
        let (was_shown, displaced) = (self.id(), self.boards[game.kind() as usize]);
        self.kind = game.kind();
        self.boards[game.kind() as usize] = id;
        self.left.retain(|seat| seat.id != Some(id));
        if displaced != id {
            archive.games.edit(displaced, Record::leave_board);
            self.leave(archive, displaced, why);
        }
        if was_shown != displaced && archive.games.get(was_shown).is_some_and(|record| !record.is_draft()) {
            self.leave(archive, was_shown, why);
        }
        if archive.games.get(id).is_some_and(Record::is_deleted) {
            archive.games.edit(id, |record| record.file_as(Filing::Listed));
        }
    }

    fn leave(&mut self, archive: &mut Archive, id: GameId, why: Leaving) {
        let Some(record) = archive.games.get(id) else { return };
        let is_only_watched = !record.scene().players.has(Player::Human);
        if record.is_draft() && (why == Leaving::ByChoice || is_only_watched) {
            return archive.games.discard(id);
        } else if is_only_watched {
            return;
        }
        let seat = Seat::of(record);
        self.left.retain(|other| other.id != seat.id);
        // From one link to the next, the way back is still to the player's own game.
        let latest = self.left.last().and_then(|seat| archive.games.get(seat.id?));
        let is_own = latest.is_some_and(|latest| !latest.is_from_outside() && !latest.is_draft());
        let goes_beneath = why == Leaving::ForAWhile && record.is_from_outside() && is_own;
        self.left.insert(self.left.len() - usize::from(goes_beneath), seat);
        self.left.drain(..self.left.len().saturating_sub(LEFT_KEPT));
        if seat.id.is_none() {
            archive.games.discard(id);
        }
    }

    /// Goes with another window from a game that both had to its next. A link stays where it was opened.
    pub fn follow(&mut self, archive: &mut Archive, before: Seat, after: Seat) {
        let own = self.boards[after.game.kind() as usize];
        let was_with_it = before.id == Some(own) || archive.games.get(own).is_none_or(Record::is_blank);
        let has_link = [after.id, Some(own)]
            .into_iter()
            .flatten()
            .any(|id| archive.games.get(id).is_some_and(Record::is_from_outside));
        if was_with_it && !has_link && after.id != Some(own) {
            self.boards[after.game.kind() as usize] = take_seat(archive, after);
            self.noted[after.game.kind() as usize] = after;
            self.left = archive.place.value().left;
        }
    }

    pub fn follow_fork(&mut self, shared: GameId, own: GameId) {
        self.boards.iter_mut().filter(|id| **id == shared).for_each(|id| *id = own);
    }

    /// Clears any board whose game has been deleted, here or in another window.
    pub fn clear_deleted(&mut self, archive: &mut Archive) {
        for (id, game) in self.boards.iter_mut().zip(Game::ALL) {
            match archive.games.get(*id) {
                Some(record) if !record.is_deleted() => {}
                Some(record) => *id = take_seat(archive, Seat { first: !record.scene().opener(), ..Seat::of(record) }),
                None => *id = take_seat(archive, archive.seat(game)),
            }
        }
    }
}
