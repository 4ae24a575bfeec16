//! Sends each intent to the part of the session that carries it out.

use super::{
    Activity, Aid, Destination, Done, Event, Intent, Link, Reading, Refusal, Remark, Standpoint, Step, command, upkeep,
};
use crate::archive::{Record, Settings};
use crate::rules::{Cell, MoveError};

pub fn carry_out(now: &mut Standpoint, intent: Intent, page: &str) -> Done {
    let Standpoint { desk, playing, activity, keeper, .. } = now;
    match (intent, &mut *activity) {
        (Intent::Command(text), _) => return carry_out(now, command::parse(now.game(), &text)?, page),
        (Intent::Move(aim), _) => return make_move(now, aim),
        (Intent::Place(named), _) => {
            let lands = now.resolve(named)?;
            return if lands == named {
                make_move(now, named)
            } else {
                Err(MoveError::LandsElsewhere { named, lands }.into())
            };
        }
        (Intent::Step(step), _) => activity.step(desk, playing, step)?,
        (Intent::Browse(step), _) => activity.browse(desk, playing, step)?,
        (Intent::Go(destination), _) => activity.go(desk, playing, destination)?,
        (Intent::Games(job), _) => keeper.carry_out(desk, playing, job)?,
        (Intent::Aid(aid), _) => return give(now, aid),
        (Intent::Read(reading), _) => now.desk.say(read(now, reading)),
        (Intent::Configure(settings), _) => desk.archive.set_settings(settings),

        (Intent::Undo, Activity::Playing) => playing.undo(desk)?,
        (Intent::Undo, Activity::Studying(_)) => activity.step(desk, playing, Step::Back)?,
        (Intent::Undo, Activity::Exercising(exercise)) => exercise.undo(desk)?,
        (Intent::Undo, Activity::FindingPuzzle(_)) => return Err(Refusal::NothingToUndo),
        (Intent::Redo, Activity::Playing) => playing.redo(desk)?,
        (Intent::Redo, Activity::Studying(_)) => activity.step(desk, playing, Step::Forward)?,
        (Intent::Redo, _) => return Err(Refusal::NothingToRedo),
        (Intent::New, activity) if activity.is_puzzling() => activity.go(desk, playing, Destination::Puzzle)?,
        (Intent::New, activity) => {
            playing.start(desk, playing.rematch(&desk.archive));
            *activity = Activity::Playing;
        }

        (Intent::CopyLink, _) => {
            // Only a whole game has an id. Any other link is to a mere position.
            let record = now.activity.source(&now.playing).and_then(|id| now.archive().get(id));
            let id = record.filter(|record| record.scene().contest == now.shown().contest).map(Record::link_id);
            let link = Link::address(page, now.shown(), id);
            now.desk.events.extend(Link::is_local(page).then_some(Event::Said(Remark::LinkIsLocal)));
            now.desk.events.extend([Event::Said(Remark::Link(link.clone())), Event::Copied(link)]);
        }
        (Intent::CopyMoves, _) => {
            // Wherever a review stands, this is the whole game, unless a side line is on the board.
            let (game, shown) = (&now.studied().line, &now.shown().line);
            let line = if game.starts_with(shown) { game } else { shown }.clone();
            now.desk.events.extend([Event::Copied(line.to_string()), Event::Said(Remark::MoveList(line))]);
        }
    }
    Ok(())
}

/// At the last move of the game in progress, a move is real, however the board came to be there.
fn make_move(now: &mut Standpoint, aim: Cell) -> Done {
    let cell = now.resolve(aim)?;
    now.activity.rejoin_game(&mut now.desk, &now.playing);
    play(now, now.resolve(cell)?)
}

/// A legal move, by whoever's turn it is.
pub fn play(now: &mut Standpoint, cell: Cell) -> Done {
    let is_computers = now.move_order().is_some();
    let Standpoint { desk, playing, activity, .. } = now;
    match activity {
        Activity::Playing => playing.play(desk, cell)?,
        Activity::Studying(study) => {
            study.play(desk, cell);
            activity.rejoin_game(desk, playing);
        }
        Activity::Exercising(exercise) if is_computers => exercise.play(desk, cell),
        Activity::Exercising(exercise) => exercise.attempt(desk, cell),
        Activity::FindingPuzzle(_) => return Err(Refusal::PuzzleOnItsWay),
    }
    Ok(())
}

fn read(now: &Standpoint, reading: Reading) -> Remark {
    let scene = now.shown().clone();
    match reading {
        Reading::Status => Remark::Status { scene, situation: now.situation(), with_threats: now.shows_threats() },
        Reading::Last => Remark::LastMove(scene),
        Reading::Moves => Remark::Moves(scene),
        Reading::Rules => Remark::Rules(scene.game()),
        Reading::Help(command) => Remark::Help(command),
        Reading::Part(part) => Remark::Part(scene, part),
        Reading::Tally => upkeep::tally(now.archive(), &now.playing),
    }
}

fn give(now: &mut Standpoint, aid: Aid) -> Done {
    let settings = now.settings();
    match aid {
        Aid::Hint => {
            now.check_turn()?;
            now.desk.coaching.ask_for_hint();
            note_help(now);
        }
        Aid::ToggleAnalysis => {
            now.desk.archive.set_settings(Settings { analysis: !settings.analysis, ..settings });
            now.desk.say(Remark::AnalysisSwitched(!settings.analysis));
        }
        Aid::ToggleThreats => {
            now.desk.archive.set_settings(Settings { threats: !settings.threats, ..settings });
            now.desk.say(Remark::ThreatsSwitched(!settings.threats));
        }
        Aid::Review => now.activity.review(&mut now.desk, &now.playing)?,
        Aid::TryAgain => now.activity.retry_next_error(&mut now.desk)?,
    }
    Ok(())
}

/// Marks the game or the puzzle that the board is about.
pub fn note_help(now: &mut Standpoint) {
    if let Some(id) = now.activity.source(&now.playing) {
        now.desk.archive.edit(id, Record::note_help);
    } else if let Activity::Exercising(exercise) = &mut now.activity {
        exercise.note_help(&mut now.desk);
    }
}
