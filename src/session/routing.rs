//! Sends each intent to the part of the session that carries it out.

use super::{
    Activity, Aid, Destination, Done, Event, Hint, Intent, Invitation, Link, LiveIntent, Reading, Refusal, Remark,
    Retry, Showing, Standpoint, Step, StudyPhase, Subject, command, upkeep, visiting,
};
use crate::archive::{Record, Settings};
use crate::protocol::ActKind;
use crate::rules::{Cell, MoveError, Side};
use std::mem::{replace, swap};

pub fn carry_out(now: &mut Standpoint, intent: Intent) -> Done {
    if let Some(refusal) = now.live_on_board().and_then(|live| visiting::objection(live, &intent)) {
        return Err(refusal);
    }
    let (page, left_live) = (now.page(), now.left_live().cloned());
    let Standpoint { context, playing, activity, keeper, .. } = now;
    match (intent, &mut *activity) {
        (Intent::Command(text), Activity::Studying(study))
            if let (StudyPhase::AskingSide, Some(side)) = (study.phase, Side::from_id(text.trim())) =>
        {
            activity.retry(context, Retry::As(side))?;
        }
        (Intent::Command(text), _) => return carry_out(now, command::parse(now.shown().game(), &text)?),
        (Intent::Read(reading), _) => now.context.say(read(now, reading)),
        (Intent::Configure(settings), _) => context.archive.set_settings(settings),
        (Intent::CopyLink, _) => copy_link(now),
        (Intent::CopyMoves, _) => copy_moves(now),
        (Intent::Done, _) => activity.go_up(context, playing),

        (Intent::Tick, Activity::Showing(showing)) => showing.tick(context),
        (Intent::PauseOrPlay, Activity::Showing(showing)) => showing.pause_or_play(context),
        (Intent::Tick | Intent::PauseOrPlay, _) => {}
        (
            Intent::Step(step @ (Step::Back | Step::Forward)) | Intent::Browse(step @ (Step::Back | Step::Forward)),
            Activity::Showing(showing),
        ) => showing.step(context, step)?,
        (Intent::Undo, Activity::Showing(showing)) => showing.step(context, Step::Back)?,
        (Intent::Redo, Activity::Showing(showing)) => showing.step(context, Step::Forward)?,
        (intent, Activity::Showing(showing)) => {
            // It is meant for what the line was shown from. If that refuses it, the line stays.
            let back = replace(&mut showing.back, Activity::Playing);
            let mut line = replace(activity, back);
            return carry_out(now, intent).inspect_err(|_| {
                if let Activity::Showing(showing) = &mut line {
                    swap(&mut showing.back, &mut now.activity);
                }
                now.activity = line;
            });
        }

        (Intent::Move(aim), _) => return make_move(now, aim),
        (Intent::Place(named), _) => {
            let lands = now.resolve(named)?;
            return if lands == named {
                make_move(now, named)
            } else {
                Err(MoveError::LandsElsewhere { named: named.to_string(), lands }.into())
            };
        }
        (Intent::Step(step), _) => activity.step(context, playing, step)?,
        (Intent::Browse(step), _) => activity.browse(context, playing, step)?,
        (Intent::Live(LiveIntent::Propose(ActKind::Rematch)), _) if playing.live.is_none() => {
            return carry_out(now, Intent::New);
        }
        (Intent::Live(visit), _) => return visiting::carry_out(now, visit),
        (Intent::Go(Destination::Link(text)), _) if let Some(invitation) = Invitation::parse(&text, &page) => {
            visiting::follow(now, invitation?);
        }
        (Intent::Go(Destination::Continue), Activity::Playing) if let Some(ticket) = left_live => {
            visiting::enter(now, ticket)
        }
        (Intent::Go(destination), _) => activity.go(context, playing, destination)?,
        (Intent::Games(job), _) => keeper.carry_out(context, playing, job)?,
        (Intent::Aid(aid), _) => return give(now, aid),

        (Intent::Undo, Activity::Playing) => playing.undo(context)?,
        (Intent::Undo, Activity::Studying(_)) => activity.step(context, playing, Step::Back)?,
        (Intent::Undo, Activity::Exercising(exercise)) => exercise.undo(context)?,
        (Intent::Undo, Activity::FindingPuzzle(_)) => return Err(Refusal::NothingToUndo),
        (Intent::Redo, Activity::Playing) => playing.redo(context)?,
        (Intent::Redo, Activity::Studying(_)) => activity.step(context, playing, Step::Forward)?,
        (Intent::Redo, _) => return Err(Refusal::NothingToRedo),
        (Intent::New, activity) if activity.is_puzzling() => activity.go(context, playing, Destination::Puzzle)?,
        (Intent::New, activity) => {
            playing.start(context, playing.rematch(&context.archive));
            *activity = Activity::Playing;
        }
    }
    Ok(())
}

fn copy_link(now: &mut Standpoint) {
    // Only a whole game has an id. Any other link is to a mere position.
    let record = now.activity.source(&now.playing).and_then(|id| now.archive().get(id));
    let id = record.filter(|record| record.scene().contest == now.shown().contest).map(Record::link_id);
    let link = match now.live_on_board() {
        Some(live) => live.invitation().link(),
        None => Link::address(&now.page(), now.shown(), id),
    };
    let warning = if now.live_on_board().is_some() { Remark::RoomIsLocal } else { Remark::LinkIsLocal };
    now.context.events.extend(Link::is_local(&link).then_some(Event::Said(warning)));
    now.context.events.extend([Event::Said(Remark::Link(link.clone())), Event::Copied(link)]);
}

/// Wherever a review stands, this is the whole game, unless a side line is on the board.
fn copy_moves(now: &mut Standpoint) {
    let (game, shown) = (&now.studied().line, &now.shown().line);
    let line = if game.starts_with(shown) { game } else { shown }.clone();
    now.context.events.extend([Event::Copied(line.to_string()), Event::Said(Remark::MoveList(line))]);
}

/// At the last move of the game in progress, a move is real, however the board came to be there.
fn make_move(now: &mut Standpoint, aim: Cell) -> Done {
    let cell = now.resolve(aim)?;
    now.activity.rejoin_game(&mut now.context, &now.playing);
    play(now, now.resolve(cell)?)
}

/// A legal move, by whoever's turn it is.
pub fn play(now: &mut Standpoint, cell: Cell) -> Done {
    let is_computers = now.move_order().is_some();
    let Standpoint { context, playing, activity, .. } = now;
    match activity {
        Activity::Playing if let Some(live) = &mut playing.live => live.play(context, cell),
        Activity::Playing => playing.play(context, cell)?,
        Activity::Studying(study) => {
            study.play(context, cell);
            activity.rejoin_game(context, playing);
        }
        Activity::Exercising(exercise) if is_computers => exercise.play(context, cell),
        Activity::Exercising(exercise) => exercise.attempt(context, cell),
        Activity::FindingPuzzle(_) | Activity::Showing(_) => return Err(Refusal::PuzzleOnItsWay),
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
        Reading::Rating => Remark::Rating(now.game(), now.archive().history(now.game())),
        Reading::Lessons => Remark::Lessons(now.game(), now.archive().progress(now.game())),
        Reading::Themes => {
            Remark::Themes(now.game(), now.archive().progress(now.game()), now.archive().drills(now.game()).len())
        }
    }
}

fn give(now: &mut Standpoint, aid: Aid) -> Done {
    let settings = now.settings();
    match aid {
        Aid::Hint => {
            now.check_turn()?;
            now.context.coaching.ask_for_hint();
            note_help(now);
        }
        Aid::ToggleAnalysis => {
            now.context.archive.set_settings(Settings { analysis: !settings.analysis, ..settings });
            now.context.say(Remark::AnalysisSwitched(!settings.analysis));
        }
        Aid::ToggleThreats => {
            now.context.archive.set_settings(Settings { threats: !settings.threats, ..settings });
            now.context.say(Remark::ThreatsSwitched(!settings.threats));
        }
        Aid::Review => now.activity.review(&mut now.context, &now.playing)?,
        Aid::TryAgain(wish) => now.activity.retry(&mut now.context, wish)?,
        Aid::Why => show_why(now)?,
        Aid::Next | Aid::Previous if let Some(place) = now.activity.lesson_place() => {
            now.activity.turn_page(&mut now.context, &now.playing, place, aid == Aid::Next)?;
        }
        Aid::Next if now.activity.is_puzzling() => {
            now.activity.go(&mut now.context, &mut now.playing, Destination::Puzzle)?
        }
        Aid::ListErrors | Aid::Next | Aid::Previous => {
            let study = now.activity.study().ok_or(Refusal::ReviewFirst)?;
            let review = study.finished_review(now.coaching())?;
            if aid == Aid::ListErrors {
                now.context.say(Remark::Errors(study.game.clone(), review));
            } else {
                let step = study.step_to_error(&review, aid == Aid::Next)?;
                now.activity.browse(&mut now.context, &now.playing, step)?;
            }
        }
    }
    Ok(())
}

fn show_why(now: &mut Standpoint) -> Done {
    let (shown, is_hinted) = (now.shown().clone(), now.coaching().hint_given() > Hint::None);
    let subject = match &now.activity {
        Activity::Exercising(exercise) => exercise.subject(is_hinted).ok_or(Refusal::NothingToShow)?,
        Activity::Studying(study)
            if let Some(&played) = shown.line.moves().last().filter(|_| study.is_review() && !is_hinted) =>
        {
            Subject { start: shown.prefix(shown.line.len() - 1), played: Some(played), tells: true }
        }
        _ if now.awaits_person() => Subject { start: shown.clone(), played: None, tells: true },
        _ => return Err(Refusal::NothingToShow),
    };
    if subject.played.is_none() {
        note_help(now);
    }
    let back = replace(&mut now.activity, Activity::Playing);
    now.activity = Activity::Showing(Box::new(Showing::new(subject, shown, back)));
    Ok(())
}

/// Marks the game or the puzzle that the board is about.
pub fn note_help(now: &mut Standpoint) {
    if let Some(id) = now.activity.source(&now.playing) {
        now.context.archive.edit(id, Record::note_help);
    } else if let Activity::Exercising(exercise) = &mut now.activity {
        exercise.note_help(&mut now.context);
    }
}
