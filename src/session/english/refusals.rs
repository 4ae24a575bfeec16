//! Why nothing happened, and what is wrong.

use super::grammar::{count, sentence};
use super::remarks::usage;
use super::{Detail, Party, board, coach, live};
use crate::coach::{OPENING_LENGTH, Theme};
use crate::rules::{MAX_TEXT_BYTES, NotationError};
use crate::session::{COMMANDS, CommandError, Refusal};
use crate::store::Trouble;

pub fn refusal(refusal: &Refusal, detail: Detail) -> String {
    match refusal {
        Refusal::Illegal(cause) => sentence(cause),
        Refusal::ComputersTurn(level) => format!("It is {level}'s turn."),
        Refusal::FriendsTurn => {
            "It is your friend's turn. Send them the link, and open the one that they send back.".into()
        }
        Refusal::BoardChanged => "So your move was not played.".into(),
        Refusal::NothingToUndo => "There is nothing to undo.".into(),
        Refusal::NothingToRedo => "There is nothing to redo.".into(),
        Refusal::NothingLeft => "There is no interrupted game.".into(),
        Refusal::Level(cause) => sentence(cause),
        Refusal::Size(cause) => sentence(cause),
        Refusal::Link(cause) => sentence(cause),
        Refusal::Command(cause) => command(cause),

        Refusal::Denied(reason) => live::denial(*reason).into(),
        Refusal::NoServer(outage, server) => {
            format!("{} To play by links instead, type opponent friend.", live::outage(*outage, server))
        }
        Refusal::NotConnected => "You are not connected just now.".into(),
        Refusal::NotLive => "That is for a live game. Type invite to start one.".into(),
        Refusal::NoUndoLive => "A live game has no undo.".into(),
        Refusal::NoCoachLive => "The coach is off for a live game's positions until that game ends.".into(),
        Refusal::GameGoesOn => "This game is not over yet.".into(),
        Refusal::OfferStands => "You have offered that already.".into(),
        Refusal::NoOffer => "Your friend has offered nothing.".into(),
        Refusal::NoGuestYet => "Nobody has joined yet. You can withdraw the invitation.".into(),
        Refusal::NotJoined => "Join the game first.".into(),
        Refusal::AlreadySeated => "You have a seat in this game.".into(),
        Refusal::CannotFreeSeat => {
            "Only the inviter can free the second seat, and only until its holder has moved.".into()
        }
        Refusal::CannotWithdraw => "Only an invitation that nobody has taken can be withdrawn.".into(),
        Refusal::Withdrawn => "This invitation has been withdrawn.".into(),
        Refusal::ScoreIsTheRooms => "A live game's score is the same for both players, so it cannot be reset.".into(),
        Refusal::NotAnAddress => "That is not an address like https://example.org/fourfold/.".into(),
        Refusal::ServerIsGiven(address) => format!("Here the server is always {address}."),

        Refusal::NothingToReview => "There are no moves to review.".into(),
        Refusal::AtStart => "This is the start of the game.".into(),
        Refusal::AtEnd => "This is the last move.".into(),
        Refusal::OnlyMoves(length) => format!("The game has only {}.", count(*length, "move")),
        Refusal::ReviewFirst => "Review a game first.".into(),
        Refusal::ReviewUnfinished => "The review is not finished yet.".into(),
        Refusal::LineStarts => "This is the start of the line.".into(),
        Refusal::NothingToShow => "Ask why about a move in a review, or on your own turn.".into(),
        Refusal::WhichSide => "Which side were you, red or yellow?".into(),
        Refusal::FirstError => "This is your first error.".into(),
        Refusal::Faultless => "Nobody made an error.".into(),
        Refusal::NoProvedError => "No such error is proved here. You can try any move on the board instead.".into(),
        Refusal::NotProved => "From here no quick win is proved, and the rest is too large to solve in time.".into(),
        Refusal::SwapDecides => {
            "Under the swap rule, the choice is between two sides, so there is no one line to show.".into()
        }
        Refusal::SwapOnlyInGame => "A swap can be made only in the game itself.".into(),
        Refusal::NoErrors => "You made no errors in this game.".into(),

        Refusal::NothingToDrill(side) => format!("{} has no move to get wrong here.", board::side(*side)),
        Refusal::OpeningEnds => format!("The openings end after {OPENING_LENGTH} moves, or with a win."),
        Refusal::NoLessonHere => "No comment here leads to a lesson. Type lesson for the list.".into(),
        Refusal::NothingToRepeat => "Nothing has been said yet.".into(),
        Refusal::NotSettingUp => "That is for setting up a position. Type setup first.".into(),
        Refusal::StillSettingUp => "This position is still being set up. Analyse it or play it first.".into(),
        Refusal::NothingToErase => "There is no piece there.".into(),
        Refusal::OtherCell { named, lands } => format!("The top of that column is {lands}, not {named}."),
        Refusal::PieceCounts([red, yellow]) => {
            format!("Red has {red}, and Yellow has {yellow}. In a game, the counts differ by 1 at most.")
        }
        Refusal::TurnIsFixed(side) => format!("{} has fewer pieces, and so must move.", board::side(*side)),
        Refusal::OnlyWithTurn(side) => format!("A game can reach this board only with {} to move.", board::side(*side)),
        Refusal::Board(cause) => sentence(cause),
        Refusal::NoPositionToPlay => "That is for the openings, or for a position that you set up.".into(),
        Refusal::NoDrills(Theme::Openings) => "No opening is due. Pick one under Openings, and drill it.".into(),
        Refusal::NoDrills(_) => {
            "None of your errors is waiting. Review a game of yours, and they come back here.".into()
        }
        Refusal::NoSuchTheme(game) => {
            format!(
                "The themes are {}, or any.",
                Theme::all(*game).iter().map(|theme| theme.id()).collect::<Vec<_>>().join(", ")
            )
        }
        Refusal::NoSuchLesson(lessons) => format!("The lessons are 1 to {lessons}."),
        Refusal::OnlyToLookAt => "This board is only to look at. Go on with next.".into(),
        Refusal::FirstStep => "This is the first step.".into(),
        Refusal::PuzzleOnItsWay => "The puzzle is on its way.".into(),
        Refusal::PuzzleSolved => "This puzzle is solved.".into(),
        Refusal::PuzzleUnsolved => "Solve the puzzle first, or ask for a hint.".into(),
        Refusal::WrongMove(side, grade) => {
            let lead = if grade.score().outcome() > 0 { "There is a faster win." } else { "Not that one." };
            format!("{lead} {}", coach::correction(grade, Party::you(*side), detail))
        }

        Refusal::NoSuchGame => "There is no such game.".into(),
        Refusal::NothingToReset => "The score is at zero already.".into(),
        Refusal::NothingToRestore => "There is nothing to restore.".into(),
        Refusal::NothingIsSaved => "The export failed: nothing is being saved in this run.".into(),
        Refusal::ExportFailed(cause) => format!("The export failed: {cause}."),
        Refusal::Unreadable(cause) => format!("Nothing was imported: {cause}."),
        Refusal::Import(cause) => format!("Nothing was imported: {cause}."),
    }
}

fn command(error: &CommandError) -> String {
    match error {
        CommandError::Empty => "Type a move, or help for the commands.".into(),
        CommandError::TooLong => sentence(NotationError::TooLong(MAX_TEXT_BYTES)),
        CommandError::Unknown(text) => format!("{text:?} is not a move or a command. Type help for the commands."),
        CommandError::NoHelp(text) => {
            format!("{text:?} is not a command or a term. Type help or glossary for the lists.")
        }
        CommandError::FewMoves(text) => {
            format!("{text:?} is not a move or a command. To open it as a game, type open before it.")
        }
        CommandError::Ambiguous(word, names) => format!("{word:?} could mean {}.", names.join(" or ")),
        CommandError::Usage(name) => match COMMANDS.iter().find(|command| command.name == *name) {
            Some(command) if !command.arguments.is_empty() => {
                format!("Type {}: it {}.", usage(command), command.purpose)
            }
            _ => format!("Type {name} with nothing after it."),
        },
        CommandError::NotANumber(text) => format!("{text:?} is not a number."),
        CommandError::NoSuchGame(name) => format!("There is no game {name:?}; choose four-in-a-row or four-patch."),
    }
}

pub fn trouble(trouble: &Trouble) -> String {
    match trouble {
        Trouble::CannotSave(cause) => {
            format!("Fourfold cannot save: {cause}. Play goes on, and your games stay under Games until you quit.")
        }
        Trouble::Damaged { count: 1, kept_as } => format!("One stored item is damaged. It is kept as {kept_as}."),
        Trouble::Damaged { count, kept_as } => format!("{count} stored items are damaged. They are kept as {kept_as}."),
        Trouble::Newer => "Some of what is stored is from a newer Fourfold. That part is left as it is.".into(),
    }
}
