//! Sends each intent to the part of the session that carries it out.

use super::{
    Activity, Aid, Changed, Destination, Event, Handled, Intent, Link, LiveIntent, Reading, Refusal, Remark, Retry,
    Session, SetUpIntent, Step, StudyPhase, aids, command, going, live, retrying, setting_up, stepping, suggesting,
    upkeep,
};
use crate::archive::Settings;
use crate::coach::Theme;
use crate::protocol::ActKind;
use crate::rules::{Cell, MoveError, Side};

pub fn carry_out(session: &mut Session, intent: Intent) -> Handled {
    let is_watching = session.is_watching();
    let Session { context, activities, .. } = session;
    match (intent, activities.top_mut()) {
        (Intent::Command(text), Activity::Studying(study))
            if let (StudyPhase::AskingSide, Some(side)) = (study.phase, Side::from_id(text.trim())) =>
        {
            return retrying::retry(session, Retry::As(side));
        }
        (Intent::Command(text), _) => return carry_out(session, command::parse(session.game(), &text)?),
        (Intent::Done, Activity::Playing) if is_watching => return going::go(session, Destination::Continue),
        (
            Intent::Read(Reading::Last | Reading::Moves) | Intent::CopyLink | Intent::CopyMoves,
            Activity::SettingUp(_),
        ) => return Err(Refusal::StillSettingUp),
        (Intent::Done, _) => return Ok(going::go_up(session)),
        (Intent::Read(reading), _) => session.context.say(read(session, reading)),
        (Intent::Repeat, _) if session.last_said.is_empty() => return Err(Refusal::NothingToRepeat),
        (Intent::Repeat, _) => context.say(Remark::Repeated(session.last_said.clone())),
        (Intent::Suggest { aloud }, _) => {
            suggesting::survey(session, session.game());
            session.survey.is_awaited = aloud;
        }
        (Intent::Configure(settings), _) => context.archive.settings.replace(settings),
        (Intent::ToggleBrief, _) => {
            let settings = context.archive.settings.value();
            context.archive.settings.replace(Settings { brief: !settings.brief, ..settings });
            context.say(Remark::BriefSwitched(!settings.brief));
        }
        (Intent::CopyLink, _) => copy_link(session),
        (Intent::CopyMoves, _) => copy_moves(session),

        (Intent::Tick, Activity::Showing(showing)) => showing.tick(context),
        (Intent::PauseOrPlay, Activity::Showing(showing)) => showing.pause_or_play(context),
        (Intent::Tick | Intent::PauseOrPlay, _) => {}
        (Intent::Undo | Intent::Step(Step::Back) | Intent::Browse(Step::Back), Activity::Showing(showing)) => {
            showing.step(context, Step::Back)?
        }
        (Intent::Redo | Intent::Step(Step::Forward) | Intent::Browse(Step::Forward), Activity::Showing(showing)) => {
            showing.step(context, Step::Forward)?
        }
        (Intent::Aid(Aid::Next), Activity::Showing(showing)) if showing.has_next_line() => {
            showing.skip_to_next_line(context)
        }
        (Intent::Go(Destination::Continue), _) => return going::go(session, Destination::Continue),
        (intent, Activity::Showing(_)) => return carry_out_under_line(session, intent),
        (Intent::Undo, Activity::Exploring(explorer)) => return explorer.step(context, Step::Back),
        (Intent::Redo, Activity::Exploring(explorer)) => return explorer.step(context, Step::Forward),
        (Intent::Step(step) | Intent::Browse(step), Activity::Exploring(explorer)) => {
            return explorer.step(context, step);
        }
        (Intent::Move(aim), Activity::SettingUp(_)) => return setting_up::edit(session, SetUpIntent::Press(aim)),
        (Intent::Place(cell), Activity::SettingUp(set_up)) => {
            let intent = SetUpIntent::PutAt(set_up.colour, cell);
            return setting_up::edit(session, intent);
        }
        (Intent::Undo, Activity::SettingUp(_)) => return setting_up::edit(session, SetUpIntent::Undo),
        (Intent::Aid(Aid::ToggleAnalysis), Activity::SettingUp(_)) => return setting_up::analyse(session),
        (intent, _) => return change_board(session, intent),
    }
    Ok(Changed::Nothing)
}

/// It is meant for what the line was shown from. If that refuses it, the line stays.
fn carry_out_under_line(session: &mut Session, intent: Intent) -> Handled {
    let line = session.activities.pop();
    let handled = carry_out(session, intent);
    if let (Err(_), Some(line)) = (&handled, line) {
        session.activities.push(line);
    }
    handled
}

fn change_board(session: &mut Session, intent: Intent) -> Handled {
    match intent {
        Intent::Move(aim) => make_move(session, aim),
        Intent::Place(named) => match session.resolve(named)? {
            lands if lands == named => make_move(session, named),
            lands => Err(MoveError::LandsElsewhere { named: named.to_string(), lands }.into()),
        },
        Intent::Swap => swap(session),
        Intent::Undo => undo(session),
        Intent::Redo => redo(session),
        Intent::Step(step) => stepping::step(session, step),
        Intent::Browse(step) => stepping::browse(session, step),
        Intent::New if session.activities.is_puzzling() => going::go(session, Destination::Puzzle),
        Intent::New => going::go(session, Destination::Start(session.rematch())),
        Intent::Live(LiveIntent::Act(ActKind::Rematch)) if session.activities.live().is_none() => {
            change_board(session, Intent::New)
        }
        Intent::Live(intent) => live::carry_out(session, intent),
        Intent::Go(destination) => going::go(session, destination),
        Intent::Games(job) => upkeep::carry_out(session, job),
        Intent::SetUp(intent) => setting_up::edit(session, intent),
        Intent::Aid(aid) => aids::give(session, aid),
        _ => Ok(Changed::Nothing),
    }
}

fn undo(session: &mut Session) -> Handled {
    match session.activities.top_mut() {
        Activity::Playing => session.boards.undo(&mut session.context),
        Activity::Live(_) => Err(Refusal::NoUndoLive),
        Activity::Studying(_) => stepping::step(session, Step::Back),
        Activity::Exercising(exercise) => exercise.undo(&mut session.context),
        _ => Err(Refusal::NothingToUndo),
    }
}

fn redo(session: &mut Session) -> Handled {
    match session.activity() {
        Activity::Playing => session.boards.redo(&mut session.context),
        Activity::Live(_) => Err(Refusal::NoUndoLive),
        Activity::Studying(_) => stepping::step(session, Step::Forward),
        _ => Err(Refusal::NothingToRedo),
    }
}

fn copy_link(session: &mut Session) {
    let (link, warning) = match session.live_on_board() {
        Some(game) => (game.invitation().link(), Remark::RoomIsLocal),
        None => {
            // Only a whole game has an id. Any other link is to a mere position.
            let record = session.source().and_then(|id| session.archive().games.get(id));
            let record = record.filter(|record| record.scene().contest == session.shown().contest);
            (Link::address(&session.page(), session.shown(), record), Remark::LinkIsLocal)
        }
    };
    if Link::is_local(&link) {
        session.context.say(warning);
    }
    session.context.say(Remark::Link(link.clone()));
    session.context.events.push(Event::Copied(link));
}

/// Wherever a review stands, this is the whole game, unless a side line is on the board.
fn copy_moves(session: &mut Session) {
    let (game, shown) = (&session.studied().line, &session.shown().line);
    let line = if game.starts_with(shown) { game } else { shown }.clone();
    session.context.events.push(Event::Copied(line.to_string()));
    session.context.say(Remark::MoveList(line));
}

/// At the last move of the game in progress, a move is real, however the board came to be there.
fn make_move(session: &mut Session, aim: Cell) -> Handled {
    let cell = session.resolve(aim)?;
    stepping::rejoin_game(session);
    play(session, session.resolve(cell)?)
}

fn swap(session: &mut Session) -> Handled {
    match session.activity() {
        Activity::Live(_) => live::act(session, ActKind::Swap),
        Activity::Playing => {
            if session.shown().may_swap() {
                session.check_turn()?;
            }
            session.boards.swap(&mut session.context)
        }
        _ => Err(Refusal::SwapOnlyInGame),
    }
}

/// A legal move, by whoever's turn it is.
pub fn play(session: &mut Session, cell: Cell) -> Handled {
    let is_computers = session.move_order().is_some();
    let Session { context, boards, activities, live, .. } = session;
    match activities.top_mut() {
        Activity::Playing => boards.play(context, cell)?,
        &mut Activity::Live(id) => live.play(context, id, cell),
        Activity::Studying(study) => {
            study.play(context, cell);
            stepping::rejoin_game(session);
        }
        Activity::Exercising(exercise) if is_computers => exercise.play(context, cell),
        Activity::Exercising(exercise) => return Ok(exercise.attempt(context, cell)),
        Activity::Exploring(explorer) => explorer.play(context, cell),
        Activity::FindingPuzzle(_) | Activity::Showing(_) | Activity::SettingUp(_) => {
            return Err(Refusal::PuzzleOnItsWay);
        }
    }
    Ok(Changed::Board)
}

fn read(session: &Session, reading: Reading) -> Remark {
    let (scene, game, archive) = (session.shown().clone(), session.game(), session.archive());
    match reading {
        Reading::Status => session.status(),
        Reading::Last if session.last_move().is_some() => Remark::LastMove(scene),
        Reading::Last | Reading::Moves => Remark::Moves(scene, session.set_up_length()),
        Reading::Rules => Remark::Rules(game),
        Reading::Size => Remark::Size(game),
        Reading::Help(command) => Remark::Help(command),
        Reading::Part(part) => Remark::Part(session.pieces(), part),
        Reading::WhatNow => Remark::WhatNow(session.prompt()),
        Reading::Meaning(term) => Remark::Meaning(term),
        Reading::Glossary => Remark::Glossary,
        Reading::Tally => {
            let (players, results) = session.tally();
            Remark::Tally(players, results)
        }
        Reading::Rating => Remark::Rating(game, archive.games.history(game).clone()),
        Reading::Lessons => Remark::Lessons(game.standard(), archive.learning.progress(game.standard())),
        Reading::Themes => {
            let drills =
                Theme::all(game).iter().map(|&theme| (theme, archive.learning.waiting_drills(game, theme).len()));
            Remark::Themes(archive.learning.progress(game), drills.collect())
        }
    }
}
