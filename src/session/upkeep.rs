//! Looking after the stored games: listing, deleting, resetting a score, export and import.

use super::{Context, Done, Event, Listing, Pick, Playing, Refusal, Remark, Upkeep};
use crate::archive::{Archive, Filing, GameId, Record, Reset, Rivalry};

/// How many games the `games` command reads out.
const GAMES_SPOKEN: usize = 5;

#[derive(Default)]
pub struct Keeper {
    /// How the score was counted before it was reset, unless a game has been deleted since.
    before_reset: Option<Reset>,
}

pub fn pick<'a>(archive: &'a Archive, playing: &Playing, pick: Pick) -> Result<&'a Record, Refusal> {
    let record = match pick {
        Pick::Number(number) => archive.list(playing.boards()).get(number.wrapping_sub(1)).copied(),
        Pick::Id(id) => archive.get(id).filter(|record| !record.is_deleted()),
    };
    record.ok_or(Refusal::NoSuchGame)
}

pub fn tally(archive: &Archive, playing: &Playing) -> Remark {
    let players = playing.scorers(archive);
    Remark::Tally(players, archive.tally(Rivalry::new(playing.game(), players)))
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

    pub fn carry_out(&mut self, context: &mut Context, playing: &mut Playing, job: Upkeep) -> Done {
        let archive = &mut context.archive;
        let remark = match job {
            Upkeep::List => {
                let list = archive.list(playing.boards());
                let newest = list.iter().take(GAMES_SPOKEN).map(|record| Listing::of(record)).collect();
                Remark::Games { count: list.len(), newest, totals: archive.totals().into_iter().collect() }
            }
            Upkeep::Delete(which) => {
                let record = pick(archive, playing, which)?;
                let (id, listing) = (record.id(), Listing::of(record));
                archive.delete(id);
                playing.clear_deleted(archive);
                self.before_reset = None;
                Remark::Deleted(listing)
            }
            Upkeep::ResetTally => {
                let rivalry = Rivalry::new(playing.game(), playing.scorers(archive));
                // A second reset must not take away the way back from the first.
                if archive.tally(rivalry) != Default::default() {
                    self.before_reset = Some(archive.reset_tally(rivalry));
                }
                Remark::TallyReset
            }
            Upkeep::Restore if let Some(reset) = self.before_reset.take() => {
                archive.count_from(reset);
                tally(archive, playing)
            }
            Upkeep::Restore => restore(archive, archive.deleted().first().copied())?,
            Upkeep::RestoreGame(id) => restore(archive, Some(id))?,
            Upkeep::Export => return archive.export(playing.boards()).then_some(()).ok_or(Refusal::NothingIsSaved),
            Upkeep::ChooseImport(path) => {
                context.events.push(Event::FileWanted(path));
                return Ok(());
            }
            Upkeep::Import(file) => Remark::Imported(archive.import(&file.map_err(Refusal::Unreadable)?)?),
        };
        context.say(remark);
        Ok(())
    }
}
