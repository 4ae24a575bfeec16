//! One game that two windows changed at once.

use super::{Filing, Player, Record, RecordKind};

/// The game, and `own` beside it if a person's move in it would otherwise be lost.
pub fn games(base: Option<&Record>, own: Record, theirs: Record) -> (Record, Option<Record>) {
    let is_unplayed = |record: &Record| base.is_some_and(|base| base.scene == record.scene);
    let shared = own.scene.kept_by(&theirs.scene);
    let has_own_move = own.scene.pieces().skip(shared).any(|(_, side)| own.scene.players[side] == Player::Human);
    if is_unplayed(&theirs) || (!is_unplayed(&own) && own.scene.continues(&theirs.scene)) {
        (absorb(base, own, theirs), None)
    } else if is_unplayed(&own) || !has_own_move {
        (absorb(base, theirs, own), None)
    } else {
        // An ending from before they parted stays with the game that keeps the id.
        let ended = if own.scene.is_over() { own.ended } else { None };
        (theirs, Some(Record { helped: true, standing: None, first_ending: None, ended, ..own }))
    }
}

/// `kept`, with the marks and any later ending of `other`.
fn absorb(base: Option<&Record>, mut kept: Record, other: Record) -> Record {
    if kept.helped || other.helped {
        kept.first_ending = kept.rated().or(other.rated());
        kept.helped = true;
    }
    if other.ended > kept.ended && !kept.scene.is_over() {
        kept.standing = Some(other.row().clone());
        kept.ended = other.ended;
    }
    kept.set_kind(if kept.kind == RecordKind::Here { other.kind } else { kept.kind });
    kept.filing = match base {
        Some(base) if base.filing == kept.filing && base.scene == kept.scene => other.filing,
        _ if kept.is_deleted() && other.is_deleted() => kept.filing,
        _ => kept.filing.max(other.filing).min(Filing::Listed),
    };
    kept
}
