//! Looking after the stored games: listing, deleting, resetting a score, export and import.

use super::{Boards, Changed, Event, Handled, Listing, Pick, Refusal, Remark, Session, Upkeep};
use crate::archive::{Archive, Filing, GameId, Record, Reset, Rivalry};

/// How many games the `games` command reads out.
const GAMES_SPOKEN: usize = 5;

#[derive(Default)]
pub struct Keeper {
    /// How the score was counted before it was reset, unless a game has been deleted since.
    before_reset: Option<Reset>,
}

pub fn pick<'a>(archive: &'a Archive, boards: &Boards, pick: Pick) -> Result<&'a Record, Refusal> {
    let record = match pick {
        Pick::Number(number) => archive.list(boards.ids()).get(number.wrapping_sub(1)).copied(),
        Pick::Id(id) => archive.get(id).filter(|record| !record.is_deleted()),
    };
    record.ok_or(Refusal::NoSuchGame)
}

fn restore(archive: &mut Archive, id: Option<GameId>) -> Result<Remark, Refusal> {
    let restore = |record: &mut Record| {
        record.file_as(Filing::Listed);
        Remark::Restored(Listing::of(record))
    };
    id.and_then(|id| archive.edit(id, restore)).ok_or(Refusal::NothingToRestore)
}

impl Keeper {
    pub fn can_undo_reset(&self) -> bool {
        self.before_reset.is_some()
    }
}

pub fn carry_out(session: &mut Session, job: Upkeep) -> Handled {
    let (players, is_live) = (session.tally().0, session.activities.live().is_some());
    let rivalry = Rivalry::new(session.game(), players);
    let Session { context, boards, keeper, .. } = session;
    let (archive, mut changed) = (&mut context.archive, Changed::Nothing);
    let remark = match job {
        Upkeep::List => {
            let list = archive.list(boards.ids());
            let newest = list.iter().take(GAMES_SPOKEN).map(|record| Listing::of(record)).collect();
            Remark::Games { count: list.len(), newest, totals: archive.totals().into_iter().collect() }
        }
        Upkeep::Delete(which) => {
            let record = pick(archive, boards, which)?;
            let (id, listing) = (record.id(), Listing::of(record));
            if id == boards.id() {
                changed = Changed::Board;
            }
            archive.delete(id);
            boards.clear_deleted(archive);
            keeper.before_reset = None;
            Remark::Deleted(listing)
        }
        Upkeep::ResetTally if is_live => return Err(Refusal::ScoreIsTheRooms),
        Upkeep::ResetTally => {
            // A second reset must not take away the way back from the first.
            if archive.tally(rivalry) != Default::default() {
                keeper.before_reset = Some(archive.reset_tally(rivalry));
            }
            Remark::TallyReset
        }
        Upkeep::Restore if let Some(reset) = keeper.before_reset.take() => {
            archive.count_from(reset);
            Remark::Tally(players, archive.tally(rivalry))
        }
        Upkeep::Restore => restore(archive, archive.deleted().first().copied())?,
        Upkeep::RestoreGame(id) => restore(archive, Some(id))?,
        Upkeep::Export => {
            return if archive.export(boards.ids()) { Ok(changed) } else { Err(Refusal::NothingIsSaved) };
        }
        Upkeep::ChooseImport(path) => {
            context.events.push(Event::FileWanted(path));
            return Ok(changed);
        }
        Upkeep::Import(file) => Remark::Imported(archive.import(&file.map_err(Refusal::Unreadable)?)?),
    };
    context.say(remark);
    Ok(changed)
}
