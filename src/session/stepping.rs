//! Into a study of what is on the board, through it, and back out to the game.

use super::{Activity, Changed, Handled, Refusal, Session, Step, Study, StudyPhase, going};
use crate::archive::{GameId, Record, Scene};

/// The study that goes with the board, showing what the board shows.
fn study_of_board(session: &Session) -> Result<Study, Refusal> {
    let shown = session.shown();
    let mut study = match (session.activity(), session.activities.study()) {
        (_, Some(study)) => study.clone(),
        (Activity::SettingUp(_), _) => return Err(Refusal::StillSettingUp),
        (Activity::FindingPuzzle(_), _) => return Err(Refusal::PuzzleUnsolved),
        (Activity::Exercising(exercise), _) if exercise.is_open() => return Err(Refusal::PuzzleUnsolved),
        (Activity::Live(_), _) if session.live_on_board().is_some_and(|game| game.is_being_played()) => {
            return Err(Refusal::NoCoachLive);
        }
        _ => Study::new(session.archive(), session.source(), shown.clone(), StudyPhase::Browsing),
    };
    study.show(shown.line.clone());

    Ok(study)
}

fn put_on_board(session: &mut Session, study: Study) -> Changed {
    let changed = Changed::by_going(&session.shown().line, &study.shown.line);
    if session.activities.study().is_some() {
        session.activities.return_to_study();
        session.activities.pop();
    }
    session.activities.push(Activity::Studying(Box::new(study)));
    changed
}

pub fn browse(session: &mut Session, step: Step) -> Handled {
    let mut study = study_of_board(session)?;
    study.step(step)?;
    study.tell_place(&mut session.context);
    Ok(put_on_board(session, study))
}

pub fn step(session: &mut Session, step: Step) -> Handled {
    let changed = browse(session, step)?;
    rejoin_game(session);
    Ok(changed)
}

pub fn leave_side_line(session: &mut Session) -> Changed {
    let branch = session.activities.study().map_or(0, Study::branch);
    browse(session, Step::To(branch)).unwrap_or(Changed::Nothing)
}

/// Stepping up to the last move of the game in progress is playing it again.
pub fn rejoin_game(session: &mut Session) {
    let is_back = matches!(session.activity(), Activity::Studying(study) if !study.is_review() && study.is_at_end());
    if is_back && session.activities.under_top().is_some_and(Activity::is_game) {
        session.activities.pop();
        going::introduce(session);
    }
}

pub fn review(session: &mut Session) -> Handled {
    let Study { source, game, start, .. } = study_of_board(session)?;
    if game.line.len() == start {
        return Err(Refusal::NothingToReview);
    }
    let study = review_of(session, source, game)?;
    Ok(put_on_board(session, study))
}

pub fn review_of(session: &mut Session, source: Option<GameId>, game: Scene) -> Result<Study, Refusal> {
    if game.line.is_empty() {
        return Err(Refusal::NothingToReview);
    }
    let ended = source.and_then(|id| session.archive().games.get(id)?.ended());
    if session.live.forbids_review(&game.line, ended, session.activities.live()) {
        return Err(Refusal::NoCoachLive);
    }
    if let Some(id) = source {
        session.context.archive.games.edit(id, Record::note_help);
    }
    session.context.coaching.make_room();
    Ok(Study::new(session.archive(), source, game, StudyPhase::Grading))
}
