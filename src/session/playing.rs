//! The game in progress: which one it is, its moves, and the way back to those that were left.

use super::{Context, Done, Event, Live, Refusal, Remark};
use crate::archive::{Archive, Filing, GameId, History, Place, Player, Players, Rated, Record, Scene, Seat};
use crate::opponents::Level;
use crate::rules::{Cell, Game, Side};

/// How many games `continue` remembers. Older ones are still in the list of games.
const LEFT_KEPT: usize = 8;

pub struct Playing {
    game: Game,
    /// Each game has a board of its own. The archive always has these.
    boards: [GameId; Game::ALL.len()],
    left: Vec<Seat>,
    /// While there is one, it has the board in place of the player's own game.
    pub live: Option<Box<Live>>,
    /// The ticket for a live game, if that is what was left last.
    pub left_live: Option<GameId>,
}

/// Why the board is given to another game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaving {
    /// What was on it is done with, unless a person has moved in it.
    ByChoice,
    /// Even an empty board is kept, with its players.
    ForALink,
}

/// The seat's game, or an empty board for its players.
fn take_seat(archive: &mut Archive, seat: Seat) -> GameId {
    let stored = seat.id.and_then(|id| archive.get(id)).filter(|record| !record.is_deleted());
    match stored.filter(|record| record.scene().game() == seat.game) {
        Some(record) => record.id(),
        None => archive.begin(seat, None),
    }
}

impl Playing {
    pub fn resume(archive: &mut Archive) -> Self {
        let Place { game, left, .. } = archive.place();
        Self {
            game,
            left,
            live: None,
            left_live: None,
            boards: Game::ALL.map(|game| take_seat(archive, archive.seat(game))),
        }
    }

    pub fn game(&self) -> Game {
        self.game
    }

    pub fn id(&self) -> GameId {
        self.boards[self.game as usize]
    }

    pub fn boards(&self) -> &[GameId] {
        &self.boards
    }

    pub fn record<'a>(&self, archive: &'a Archive) -> &'a Record {
        archive.get(self.id()).expect("the archive has the game on the board")
    }

    pub fn place(&self, is_puzzling: bool) -> Place {
        Place {
            game: self.game,
            is_puzzling,
            left: self.left.clone(),
            live: self.live.as_ref().map(|live| live.ticket.id()),
        }
    }

    pub fn scene<'a>(&'a self, archive: &'a Archive) -> &'a Scene {
        self.live.as_ref().map_or(self.record(archive).scene(), |live| &live.shown)
    }

    /// Whose running score goes with the board.
    pub fn scorers(&self, archive: &Archive) -> Players {
        self.live.as_ref().map_or(self.record(archive).scorers(), |live| live.shown.players)
    }

    pub fn leave_live(&mut self) {
        if let Some(live) = self.live.take() {
            self.left_live = live.ticket.unfinished().map(|_| live.ticket.id());
        }
    }

    fn edit<T>(&self, archive: &mut Archive, change: impl FnOnce(&mut Record) -> T) -> T {
        archive.edit(self.id(), change).expect("the archive has the game on the board")
    }

    pub fn switch_to(&mut self, game: Game) {
        if self.live.as_ref().is_some_and(|live| live.shown.game() != game) {
            self.leave_live();
        }
        self.game = game;
    }

    pub fn greet(&self, context: &mut Context) {
        context.say(Remark::Greeting(self.scene(&context.archive).clone()));
    }

    pub fn play(&self, context: &mut Context, cell: Cell) -> Done {
        self.edit(&mut context.archive, |record| record.play(cell))?;
        context.report_move(self.record(&context.archive).scene().clone(), Remark::Played);
        if let Some((rated, history)) = self.rating_news(&context.archive) {
            let advice = history.better_match(self.game).map(|level| Remark::BetterMatch(level, rated.result));
            let change = matches!(rated.against, Level::Ladder(_) | Level::Rung(_)).then_some(Remark::Rerated(history));
            context.events.extend(change.into_iter().chain(advice).map(Event::Spoken));
        }
        Ok(())
    }

    /// If the game on the board has just ended, and is the latest that counts for the rating.
    pub fn rating_news(&self, archive: &Archive) -> Option<(Rated, History)> {
        let record = self.record(archive);
        let rated = record.rated().filter(|_| !record.is_helped() && self.live.is_none())?;
        let is_later = |other: &Record| {
            other.started() > record.started() && other.scene().game() == self.game && other.rated().is_some()
        };
        (!archive.all().any(|other| is_later(other) && !other.is_deleted()))
            .then(|| (rated, archive.history(self.game)))
    }

    pub fn undo(&self, context: &mut Context) -> Done {
        let before = self.record(&context.archive).scene().clone();
        let length = before.before_last_human_move(0).ok_or(Refusal::NothingToUndo)?;
        self.edit(&mut context.archive, |record| record.take_back_to(length));
        context.say(Remark::TookBack(before.line.moves()[length..].into(), before.prefix(length)));
        Ok(())
    }

    /// A person's move, and the computer's reply with it.
    pub fn redo(&self, context: &mut Context) -> Done {
        if self.record(&context.archive).redoable().is_empty() {
            return Err(Refusal::NothingToRedo);
        }
        while self.edit(&mut context.archive, Record::redo).is_some() {
            let scene = self.record(&context.archive).scene().clone();
            let awaits_computer = scene.computer_to_move().is_some();
            context.report_move(scene, Remark::Played);
            if !awaits_computer {
                break;
            }
        }
        Ok(())
    }

    /// The same players, with the other side to start.
    pub fn rematch(&self, archive: &Archive) -> Seat {
        let record = self.record(archive);
        let players = if record.is_by_links() { record.scorers() } else { record.scene().players };
        Seat { game: self.game, id: None, players, first: !record.scene().first }
    }

    pub fn start(&mut self, context: &mut Context, seat: Seat) {
        let id = context.archive.begin(seat, None);
        self.sit_at(&mut context.archive, id, Leaving::ByChoice);
        context.coaching.make_room();
        context.events.push(Event::Cleared);
        context.say(Remark::NewGame(self.record(&context.archive).scene().clone()));
    }

    /// The person keeps their colour.
    pub fn oppose(&mut self, context: &mut Context, opponent: Player) {
        let side = self.record(&context.archive).scene().players.lone_human().unwrap_or(Side::Red);
        self.seat(context, Players::against(side, opponent));
    }

    /// New players take over an unfinished game. After a finished one, or by links, they start afresh.
    pub fn seat(&mut self, context: &mut Context, players: Players) {
        self.leave_live();
        let (scene, game) = (self.record(&context.archive).scene(), self.game);
        let players = context.archive.matched(game, players);
        if let Some(first) = players.lone_human().filter(|_| players.has(Player::Friend)) {
            self.start(context, Seat { game, id: None, players, first });
        } else if scene.is_over() && players != scene.players {
            self.start(context, Seat { game, id: None, players, first: !scene.first });
        } else {
            self.edit(&mut context.archive, |record| record.seat(players));
        }
        self.greet(context);
    }

    /// Where `continue` would go.
    pub fn last_left(&self, archive: &Archive) -> Option<Seat> {
        let is_there = |id| id != self.id() && archive.get(id).is_some_and(|record| !record.is_deleted());
        self.left.iter().copied().rfind(|seat| seat.id.is_none_or(is_there))
    }

    pub fn go_back(&mut self, context: &mut Context) -> Done {
        let seat = self.last_left(&context.archive).ok_or(Refusal::NothingLeft)?;
        self.left.retain(|&other| other != seat);
        let id = take_seat(&mut context.archive, seat);
        self.sit_at(&mut context.archive, id, Leaving::ByChoice);
        self.greet(context);
        Ok(())
    }

    /// Puts a game on its board, and keeps the way back to what it displaces.
    pub fn sit_at(&mut self, archive: &mut Archive, id: GameId, why: Leaving) {
        let Some(game) = archive.get(id).map(|record| record.scene().game()) else { return };
        self.left_live.take_if(|_| !archive.get(self.boards[self.game as usize]).is_some_and(Record::is_draft));
        self.leave_live();
        let (was_shown, displaced) = (self.id(), self.boards[game as usize]);
        (self.game, self.boards[game as usize]) = (game, id);
        self.left.retain(|seat| seat.id != Some(id));
        if displaced != id {
            archive.edit(displaced, Record::leave_board);
            self.leave(archive, displaced, why);
        }
        let has_begun = archive.get(was_shown).is_some_and(|record| !record.is_blank());
        if was_shown != displaced && has_begun && why == Leaving::ForALink {
            self.leave(archive, was_shown, why);
        }
        if archive.get(id).is_some_and(Record::is_deleted) {
            archive.edit(id, |record| record.file_as(Filing::Listed));
        }
    }

    fn leave(&mut self, archive: &mut Archive, id: GameId, why: Leaving) {
        let Some(record) = archive.get(id) else { return };
        if record.is_draft() && why == Leaving::ByChoice {
            return archive.discard(id);
        }
        let seat = Seat::of(record);
        self.left.retain(|other| other.id != seat.id);
        // From one link to the next, the way back is still to the player's own game.
        let latest = self.left.last().and_then(|seat| archive.get(seat.id?));
        let is_own = latest.is_some_and(|latest| !latest.is_from_outside() && !latest.is_draft());
        let goes_beneath = why == Leaving::ForALink && record.is_from_outside() && is_own;
        self.left.insert(self.left.len() - usize::from(goes_beneath), seat);
        self.left.drain(..self.left.len().saturating_sub(LEFT_KEPT));
        if seat.id.is_none() {
            archive.discard(id);
        }
    }

    /// Goes with another window from a game that both had to its next. A link stays where it was opened.
    pub fn follow(&mut self, archive: &mut Archive, before: Seat, after: Seat) {
        let own = self.boards[after.game as usize];
        let was_with_it = before.id == Some(own) || archive.get(own).is_none_or(Record::is_blank);
        let is_from_outside = after.id.and_then(|id| archive.get(id)).is_some_and(Record::is_from_outside);
        if was_with_it && !is_from_outside && after.id != Some(own) {
            self.boards[after.game as usize] = take_seat(archive, after);
            self.left = archive.place().left;
        }
    }

    pub fn follow_fork(&mut self, shared: GameId, own: GameId) {
        self.boards.iter_mut().filter(|id| **id == shared).for_each(|id| *id = own);
    }

    /// Clears any board whose game has been deleted, here or in another window.
    pub fn clear_deleted(&mut self, archive: &mut Archive) {
        for (id, game) in self.boards.iter_mut().zip(Game::ALL) {
            match archive.get(*id) {
                Some(record) if !record.is_deleted() => {}
                Some(record) => *id = take_seat(archive, Seat { first: !record.scene().first, ..Seat::of(record) }),
                None => *id = take_seat(archive, archive.seat(game)),
            }
        }
    }
}
