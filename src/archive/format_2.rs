//! Reading format 2. An entry stays as it is stored until it next changes, so there is no step to interrupt.

use super::{GameId, Place, Players, Record, RecordKind, Resumed, Scene, Slot, Ticket};
use crate::protocol::{Act, ActKind, Purpose, State, Token, both_have_moved};
use crate::rules::Side;
use crate::store::Entry;
use serde::Deserialize;

pub const VERSION: u64 = 2;

/// What a game had in place of its kind.
#[derive(Deserialize)]
struct OldMarks {
    /// A bit for each move that was made elsewhere.
    #[serde(default)]
    given: u64,
    link: Option<GameId>,
}

#[derive(Deserialize)]
struct OldPlace {
    is_puzzling: bool,
}

#[derive(Deserialize)]
struct OldTicket {
    server: String,
    room: Token,
    secret: Token,
    wish: Purpose,
    seen: Option<(u32, Scene)>,
    pending: Option<Act>,
    touched: u64,
}

pub fn record(entry: &Entry) -> Option<Record> {
    let mut record: Record = entry.value().ok()??;
    record.set_kind(kind(&record, entry.value().ok()??));
    Some(record)
}

pub fn place(entry: &Entry) -> Option<Place> {
    let place: Place = entry.value().ok()??;
    let OldPlace { is_puzzling } = entry.value().ok()??;
    Some(Place { resumed: is_puzzling.then_some(Resumed::Puzzle(place.game, Slot::Ranked)), ..place })
}

/// Each game counts for whom it counted before.
fn kind(record: &Record, OldMarks { given, link }: OldMarks) -> RecordKind {
    let row = record.row();
    let plies_of = |side: Side| (0..row.line.len()).filter(move |&ply| row.first.after(ply) == side);
    let was_given = |ply: usize| given >> ply & 1 == 1;
    let friend = Side::BOTH.into_iter().find(|&side| {
        plies_of(side).next().is_some() && plies_of(side).all(was_given) && !plies_of(!side).any(was_given)
    });
    let is_between_people = row.players == Players::TWO_HUMANS && record.scene().players == Players::TWO_HUMANS;
    match (if is_between_people { link } else { None }, friend) {
        // A live game was stored in one go, when it ended.
        (Some(_), Some(friend)) if record.ended == record.started || row.ruling.is_some() => {
            RecordKind::Live { side: !friend, clock: None }
        }
        (Some(link), Some(friend)) => RecordKind::ByLinks { side: !friend, link },
        (Some(link), None) if given == 0 && row.line.len() <= 1 => RecordKind::ByLinks { side: row.first, link },
        _ if given == 0 => RecordKind::Here,
        _ => RecordKind::Opened { link },
    }
}

pub fn ticket(entry: &Entry) -> Option<Ticket> {
    let old: OldTicket = entry.value().ok()??;
    let join = Act { id: None, round: 0, ply: 0, kind: ActKind::Join, thought: None };
    let acts = (old.wish == Purpose::Sit).then_some(join).into_iter().chain(old.pending);
    Some(Ticket {
        server: old.server,
        room: old.room,
        secret: old.secret,
        made: old.touched,
        terms: if let Purpose::Invite(terms) = old.wish { Some(terms) } else { None },
        seen: old.seen.map(|(round, scene)| state(round, scene)),
        unsent: acts.zip(1..).map(|(act, id)| Act { id: Some(id), ..act }).collect(),
        touched: old.touched,
        is_missing: false,
    })
}

/// The rest comes with the server's next word.
fn state(round: u32, Scene { contest, players }: Scene) -> State {
    let you = players.lone_human();
    State {
        serial: 0,
        round,
        you,
        is_your_turn: !contest.is_over() && you == Some(contest.side_to_move()),
        has_guest: you != Some(Side::Red) || round > 0 || both_have_moved(&contest),
        present: [false; 2],
        at_board: [false; 2],
        clock: None,
        offer: None,
        declined: None,
        acknowledged: 0,
        score: [0; 3],
        started: None,
        is_withdrawn: false,
        contest,
    }
}
