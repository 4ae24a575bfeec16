//! Looking after the stored games: listing, deleting, resetting a score, export and import.

use super::{Boards, Changed, Event, Handled, Listing, Pick, Refusal, Remark, Session, Upkeep};
use crate::archive::{Archive, Filing, GameId, Games, Record, Reset, Results, Rivalry, backup};

/// How many games the `games` command reads out.
const GAMES_SPOKEN: usize = 5;

pub fn pick<'a>(archive: &'a Archive, boards: &Boards, pick: Pick) -> Result<&'a Record, Refusal> {
    let record = match pick {
        Pick::Number(number) => archive.games.list(boards.ids()).get(number.wrapping_sub(1)).copied(),
        Pick::Id(id) => archive.games.get(id).filter(|record| !record.is_deleted()),
    };
    record.ok_or(Refusal::NoSuchGame)
}

pub fn carry_out(session: &mut Session, job: Upkeep) -> Handled {
    let rivalry = Rivalry::new(session.own_game(), session.tally().0);
    let Session { context, boards, activities, .. } = session;
    let games = &mut context.archive.games;
    let mut changed = Changed::Nothing;
    let remark = match job {
        Upkeep::List => {
            let list = games.list(boards.ids());
            let newest = list.iter().take(GAMES_SPOKEN).map(|record| Listing::of(record)).collect();
            Remark::Games { count: list.len(), newest, totals: games.scores().totals.clone().into_iter().collect() }
        }
        Upkeep::Delete(which) => {
            let record = pick(&context.archive, boards, which)?;
            let (id, listing) = (record.id(), Listing::of(record));
            if id == boards.id() {
                changed = Changed::Board;
            }
            context.archive.games.delete(id);
            boards.clear_deleted(&mut context.archive);
            Remark::Deleted(listing)
        }
        Upkeep::ResetTally | Upkeep::UndoReset if activities.live().is_some() => return Err(Refusal::ScoreIsTheRooms),
        Upkeep::ResetTally if games.scores().tally(rivalry) == Results::default() => {
            return Err(Refusal::NothingToReset);
        }
        Upkeep::ResetTally => {
            games.reset_score(rivalry);
            Remark::TallyReset
        }
        Upkeep::UndoReset => undo_reset(games, rivalry)?,
        Upkeep::Restore => undo_latest(games)?,
        Upkeep::RestoreGame(id) => {
            restore(games, id.or(games.deleted().first().copied()).ok_or(Refusal::NothingToRestore)?)?
        }
        Upkeep::Export if !context.archive.store.keeps_anything() => return Err(Refusal::NothingIsSaved),
        Upkeep::Export => {
            context.archive.store.export(backup::FILE_NAME, backup::export(games, boards.ids()));
            return Ok(changed);
        }
        Upkeep::ChooseImport(path) => {
            context.events.push(Event::FileWanted(path));
            return Ok(changed);
        }
        Upkeep::Import(file) => Remark::Imported(backup::import(games, &file.map_err(Refusal::Unreadable)?)?),
    };
    context.say(remark);
    Ok(changed)
}

fn undo_latest(games: &mut Games) -> Result<Remark, Refusal> {
    let deletion = games.deleted().first().and_then(|&id| games.get(id));
    let reset = games.resets().values().filter(|reset| reset.undone().is_some()).max_by_key(|reset| reset.since);
    match (deletion, reset) {
        (_, Some(reset)) if Some(reset.since) > deletion.and_then(Record::deleted_at) => {
            undo_reset(games, reset.rivalry)
        }
        (Some(record), _) => restore(games, record.id()),
        (None, _) => Err(Refusal::NothingToRestore),
    }
}

fn undo_reset(games: &mut Games, rivalry: Rivalry) -> Result<Remark, Refusal> {
    games.resets().get(&rivalry).and_then(Reset::undone).ok_or(Refusal::NothingToRestore)?;
    games.undo_reset(rivalry);
    Ok(Remark::ResetUndone(rivalry, games.scores().tally(rivalry)))
}

fn restore(games: &mut Games, id: GameId) -> Result<Remark, Refusal> {
    let restore = |record: &mut Record| {
        record.file_as(Filing::Listed);
        Remark::Restored(Listing::of(record))
    };
    games.edit(id, restore).ok_or(Refusal::NothingToRestore)
}
