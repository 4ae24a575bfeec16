//! What the player asks of the coach.

use super::{
    Activity, Aid, Changed, Destination, Handled, Hint, LessonPlace, Refusal, Remark, Session, Showing, Subject,
    exploring, going, retrying, stepping,
};
use crate::archive::{Record, Settings};
use crate::solver::is_solved_in_time;

pub fn give(session: &mut Session, aid: Aid) -> Handled {
    if matches!(aid, Aid::Hint | Aid::Why | Aid::WhyBySteps | Aid::ToggleAnalysis | Aid::ToggleThreats) {
        session.check_coach_is_on()?;
    }
    let settings = session.settings();
    match aid {
        Aid::Hint => {
            session.check_turn()?;
            session.context.coaching.ask_for_hint();
            note_help(session);
        }
        Aid::ToggleAnalysis
            if let Activity::Studying(study) = session.activities.top_mut()
                && study.shows_scores =>
        {
            study.shows_scores = false;
            session.context.archive.settings.replace(Settings { analysis: false, ..settings });
            session.context.say(Remark::AnalysisSwitched(false));
        }
        Aid::ToggleAnalysis => {
            session.context.archive.settings.replace(Settings { analysis: !settings.analysis, ..settings });
            let has_estimates = !settings.analysis && !is_solved_in_time(session.game());
            session.context.say(if has_estimates {
                Remark::EstimatesSwitchedOn
            } else {
                Remark::AnalysisSwitched(!settings.analysis)
            });
            if !settings.analysis && session.activities.is_judged() {
                session.context.say(Remark::HiddenUntilSolved);
            }
        }
        Aid::ToggleThreats => {
            session.context.archive.settings.replace(Settings { threats: !settings.threats, ..settings });
            session.context.say(Remark::ThreatsSwitched(!settings.threats));
            if !settings.threats && session.activities.is_judged() {
                session.context.say(Remark::HiddenUntilSolved);
            }
        }
        Aid::Review => return stepping::review(session),
        Aid::TryAgain(which) => return retrying::retry(session, which),
        Aid::Why | Aid::WhyBySteps => return show_why(session, aid == Aid::WhyBySteps),
        Aid::Learn => {
            let lesson = session.lesson_on_offer().ok_or(Refusal::NoLessonHere)?;
            return Ok(going::turn_to(session, LessonPlace { game: session.game().standard(), lesson, step: 0 }));
        }
        Aid::Drill(side) => return exploring::drill(session, side),
        Aid::Next | Aid::Previous if let Some(place) = session.activities.lesson_place() => {
            return going::turn_page(session, place, aid == Aid::Next);
        }
        Aid::Next if session.activities.is_puzzling() => return going::go(session, Destination::Puzzle),
        Aid::ListErrors | Aid::Next | Aid::Previous => {
            let study = session.activities.study().ok_or(Refusal::ReviewFirst)?;
            let review = study.finished_review(session.coaching())?;
            if aid != Aid::ListErrors {
                let step = study.step_to_error(&review, aid == Aid::Next)?;
                return stepping::browse(session, step);
            }
            session.context.say(Remark::Errors(study.game.clone(), review));
        }
    }
    Ok(Changed::Nothing)
}

fn show_why(session: &mut Session, is_paused: bool) -> Handled {
    let (shown, is_hinted) = (session.shown().clone(), session.coaching().hint_given() > Hint::None);
    let subject = match (session.activity(), shown.line.moves().last()) {
        (Activity::Exercising(exercise), _) => exercise.subject(is_hinted).ok_or(Refusal::NothingToShow)?,
        (Activity::Studying(study), Some(&played))
            if study.is_review() && !is_hinted && shown.line.len() > study.start =>
        {
            Subject { start: shown.prefix(shown.line.len() - 1), played: Some(played), tells: true }
        }
        _ if session.awaits_person() => Subject { start: shown.clone(), played: None, tells: true },
        _ => return Err(Refusal::NothingToShow),
    };
    if subject.start.position().is_swap_opening() || (subject.played.is_none() && session.offers_swap()) {
        return Err(Refusal::SwapDecides);
    }
    if subject.played.is_none() {
        note_help(session);
    }
    session.activities.push(Activity::Showing(Box::new(Showing::new(subject, shown, is_paused))));
    Ok(Changed::Place)
}

/// Marks the game or the puzzle that the board is about.
pub fn note_help(session: &mut Session) {
    if let Some(id) = session.source() {
        session.context.archive.games.edit(id, Record::note_help);
    } else if let Activity::Exercising(exercise) = session.activities.top_mut() {
        exercise.note_help(&mut session.context);
    }
}
