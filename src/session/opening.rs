//! Which game a link or a move list belongs to: one that is here already, or a new one.

use super::playing::{Leaving, Playing};
use super::{Context, Ending, Event, Link, Origin, Remark};
use crate::archive::{Archive, GameId, Players, Record, Scene, Seat};

pub fn open(playing: &mut Playing, context: &mut Context, link: &Link) {
    let (archive, contest) = (&mut context.archive, &link.contest);
    let known = find(archive, link, playing.id());
    let seat = Seat { game: contest.game(), id: None, players: Players::TWO_HUMANS, first: contest.first };
    let id = known.unwrap_or_else(|| archive.begin(seat, link.id()));
    let brings_moves = archive.get(id).is_some_and(|record| !record.scene().continues(contest));
    if brings_moves || known.is_none() {
        archive.edit(id, |record| {
            record.receive(&contest.line);
            if link.origin != Origin::List {
                record.link_as(link.id().unwrap_or(record.link_id()));
            }
        });
    }
    playing.sit_at(archive, id, Leaving::ForALink);

    let record = playing.record(archive);
    let (scene, scorers) = (record.scene().clone(), record.scorers());
    let left = playing.last_left(archive).and_then(|seat| archive.get(seat.id?));
    let keeps_own_game =
        left.is_some_and(|left| !left.is_from_outside() && !left.is_draft() && !left.scene().is_over());
    if brings_moves && known.is_some() {
        context.events.extend(scene.pieces().last().map(|(cell, side)| Event::Moved(cell, side)));
        context.events.extend(Ending::of(&Scene { players: scorers, ..scene.clone() }).map(Event::Ended));
    }
    context.coaching.make_room();
    context.say(Remark::Opened { has_gone_on: scene.line.len() > contest.line.len(), scene, keeps_own_game });
}

fn find(archive: &Archive, link: &Link, on_board: GameId) -> Option<GameId> {
    let contest = &link.contest;
    let fits = |record: &&Record| {
        let scene = record.scene();
        let (shared, length) = (scene.line.shared_length(&contest.line), scene.line.len());
        let is_for_people = scene.players == Players::TWO_HUMANS;
        match link.origin {
            Origin::Link(Some(id)) if record.link_id() != id => false,
            // A game against the computer can be shown to a friend, but not played on by them.
            Origin::Link(Some(_)) if scene.continues(contest) => true,
            // A friend may have thought better of their last move.
            Origin::Link(Some(_)) => is_for_people && !scene.is_over() && shared + 1 >= length,
            _ if !is_for_people || length == 0 || !contest.continues(scene) => false,
            _ if length == contest.line.len() || record.id() == on_board => true,
            Origin::Link(None) => length + 1 == contest.line.len() && !record.is_deleted(),
            Origin::List => false,
        }
    };
    let alike =
        archive.all().filter(|record| (record.scene().game(), record.scene().first) == (contest.game(), contest.first));
    let closeness = |record: &&Record| {
        (record.scene().line.shared_length(&contest.line), record.id() == on_board, record.started(), record.id())
    };
    alike.filter(fits).max_by_key(closeness).map(Record::id)
}
