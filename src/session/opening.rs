//! Which game a link or a move list belongs to: one that is here already, or a new one.

use super::boards::{Boards, Leaving};
use super::{Context, Ending, Event, Link, Origin, Remark};
use crate::archive::{Archive, Filing, GameId, Player, Players, Record, RecordKind, Seat};
use crate::rules::Contest;

/// What the player must be told of how a link fits their game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkNote {
    /// The game has gone on since.
    Old,
    /// The friend has thought better of their last move.
    Corrected,
    /// It has a move of the player's that was not made here.
    MovedForYou,
    /// It parts from the game at this move, so it is kept as a second one.
    Differs(usize),
}

pub fn open(boards: &mut Boards, context: &mut Context, link: &Link) {
    let (archive, contest) = (&mut context.archive, &link.contest);
    let known = closest(archive, contest, boards.id(), |record| fits(record, link, boards.id())).cloned();
    let is_namesake = |record: &Record| Some(record.link_id()) == link.id() && record.is_from_outside();
    let namesake = closest(archive, contest, boards.id(), is_namesake).cloned();
    let note = note(known.as_ref(), namesake.as_ref(), contest);

    let seat = Seat { game: contest.game(), id: None, players: Players::TWO_HUMANS, first: contest.opener() };
    let id = known.as_ref().map_or_else(|| archive.games.begin(seat, link.id()), Record::id);
    let brings_moves = known.as_ref().is_some_and(|known| !known.scene().continues(contest));
    if brings_moves || known.is_none() {
        let kind = kind(known.as_ref().or(namesake.as_ref()), link, id);
        archive.games.edit(id, |record| {
            record.set_kind(kind);
            record.receive(contest);
            if link.origin != Origin::List {
                record.file_as(Filing::Listed);
            }
        });
    }
    boards.sit_at(archive, id, Leaving::ForAWhile);

    let scene = boards.record(archive).scene().clone();
    let left = boards.last_left(archive).and_then(|seat| archive.games.get(seat.id?));
    let keeps_own_game =
        left.is_some_and(|left| !left.is_from_outside() && !left.is_draft() && !left.scene().is_over());
    if brings_moves {
        context.events.extend(scene.pieces().last().map(|(cell, side)| Event::Moved(cell, side)));
        context.events.extend(Ending::of(&scene).map(Event::Ended));
    }
    context.coaching.make_room();
    context.say(Remark::Opened { scene, note, keeps_own_game });
}

/// What a game is once a link has brought it moves. `earlier` is what it was, or the game that it parts from.
fn kind(earlier: Option<&Record>, link: &Link, id: GameId) -> RecordKind {
    let (contest, link_id) = (&link.contest, link.id().or(earlier.map(Record::link_id)));
    let moves_here = match earlier {
        Some(record) if record.is_by_links() => return record.kind(),
        Some(record) if record.kind() == RecordKind::Here => Some(record.scene().line.len()),
        Some(_) => None,
        None => Some(0),
    };
    // A link need not say whose side is whose, if each person's first move came in one.
    let is_first_exchange = moves_here.is_some_and(|here| here <= 1 && contest.line.len() <= here + 1);
    let side = match link.origin {
        // A finished game that turns up whole is somebody else's.
        Origin::Link { you: Some(side), .. } if earlier.is_some() || !contest.is_over() => side,
        Origin::Link { id: Some(_), .. } if is_first_exchange => contest.side_to_move(),
        _ if contest.line.is_empty() => return RecordKind::Here,
        _ => return RecordKind::Opened { link: link_id },
    };
    RecordKind::ByLinks { side, link: link_id.unwrap_or(id) }
}

fn note(known: Option<&Record>, namesake: Option<&Record>, contest: &Contest) -> Option<LinkNote> {
    let Some(record) = known else {
        return namesake.map(|other| LinkNote::Differs(other.scene().kept_by(contest) + 1));
    };
    let (scene, own) = (record.scene(), record.kind().own_side());
    if scene.continues(contest) {
        (scene.line.len() > contest.line.len()).then_some(LinkNote::Old)
    } else if !contest.continues(scene) {
        Some(LinkNote::Corrected)
    } else {
        contest.pieces().skip(scene.line.len()).any(|(_, side)| Some(side) == own).then_some(LinkNote::MovedForYou)
    }
}

/// Whether a link is to this game. None may replace a move that the player could have made.
fn fits(record: &Record, link: &Link, on_board: GameId) -> bool {
    let (scene, contest) = (record.scene(), &link.contest);
    let length = scene.line.len();
    let takes_moves = record.is_by_links() || scene.players == Players::TWO_HUMANS;
    let is_friends_last = length > 0 && scene.players[!scene.side_to_move()] == Player::Friend;
    match link.origin {
        Origin::Link { id: Some(id), .. } if record.link_id() != id => false,
        // A game against the computer can be shown to a friend, but not played on by them.
        Origin::Link { id: Some(_), .. } if scene.continues(contest) => true,
        Origin::Link { id: Some(_), .. } => {
            let kept = if is_friends_last { length - 1 } else { length };
            takes_moves && !scene.is_over() && scene.kept_by(contest) >= kept
        }
        _ if !takes_moves || length == 0 || !contest.continues(scene) => false,
        // Moves that are merely listed must not be played for a friend.
        Origin::List if record.is_by_links() => false,
        _ if length == contest.line.len() || record.id() == on_board => true,
        Origin::Link { .. } => length + 1 == contest.line.len() && !record.is_deleted(),
        Origin::List => false,
    }
}

fn closest<'a>(
    archive: &'a Archive,
    contest: &Contest,
    on_board: GameId,
    is_candidate: impl Fn(&Record) -> bool,
) -> Option<&'a Record> {
    let is_alike =
        |record: &&Record| (record.scene().game(), record.scene().opener()) == (contest.game(), contest.opener());
    let closeness = |record: &&Record| {
        (record.scene().line.shared_length(&contest.line), record.id() == on_board, record.started(), record.id())
    };
    archive.games.all().filter(is_alike).filter(|record| is_candidate(record)).max_by_key(closeness)
}
