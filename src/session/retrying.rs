//! Try again: which of a review's errors to set, and how.

use super::{
    Activity, Aim, Changed, Context, Exercise, Handled, PastError, Refusal, Remark, Retry, Session, Source, Step,
    Study, StudyPhase, Task, puzzling,
};
use crate::coach::{Grade, Review, Verdict};

pub fn retry(session: &mut Session, which: Retry) -> Handled {
    let current = match session.activity() {
        Activity::Exercising(exercise) if let Source::Retry(error) = exercise.source => Some(error.number - 1),
        _ => None,
    };
    let Session { context, activities, .. } = session;
    let exercise = choose(context, activities.study_mut().ok_or(Refusal::ReviewFirst)?, current, which)?;
    activities.return_to_study();
    let Some(exercise) = exercise else {
        context.say(Remark::NoMoreErrors);
        return Ok(Changed::Board);
    };
    exercise.present(context);
    activities.push(Activity::Exercising(Box::new(exercise)));
    Ok(Changed::Board)
}

/// None after the last. `current` is the error being tried, counted from 0.
fn choose(
    context: &mut Context,
    study: &mut Study,
    current: Option<usize>,
    which: Retry,
) -> Result<Option<Exercise>, Refusal> {
    let review = study.finished_review(&context.coaching)?;
    if let Retry::As(side) = which {
        study.own = Some(vec![side]);
        puzzling::keep_errors(&mut context.archive, study, &review);
    }
    if study.own.is_none() && review.faults().next().is_some() {
        study.phase = StudyPhase::AskingSide;
        return Err(Refusal::WhichSide);
    }
    study.phase = StudyPhase::Graded;
    let index = match (which, current) {
        (Retry::Next, Some(index)) => index + 1,
        (Retry::Previous, Some(index)) => index.checked_sub(1).ok_or(Refusal::FirstError)?,
        _ => {
            study.retries = to_retry(study, &review)?;
            0
        }
    };
    let Some(&ply) = study.retries.get(index) else { return Ok(None) };
    let grade = review.at(ply).expect("the review is complete");
    study.step(Step::To(ply + 1))?;
    let task = Task { start: study.game.contest.prefix(ply), aim: aim(grade), plays_on: true };
    let error = PastError { number: index + 1, count: study.retries.len(), ply, played: grade.played };
    Ok(Some(Exercise::new(task, Source::Retry(error))))
}

/// The plies of the fault on show, and then of the key moments. With no key moment, of all the player's faults.
fn to_retry(study: &Study, review: &Review) -> Result<Vec<usize>, Refusal> {
    let own = |grades: Vec<&Grade>| -> Vec<_> {
        grades.into_iter().filter(|grade| study.is_own(grade)).map(|grade| grade.position.ply()).collect()
    };
    let (faults, moments) = (own(review.faults().collect()), own(study.key_moments(review)));
    let on_show = faults.iter().copied().find(|&ply| ply + 1 == study.shown.line.len() && study.side_line.is_none());
    let mut plies = if moments.is_empty() { faults } else { moments };
    if let Some(first) = on_show {
        plies.retain(|&ply| ply != first);
        plies.insert(0, first);
    }
    match plies[..] {
        [] if review.guesses.is_empty() => Err(Refusal::NoErrors),
        [] => Err(Refusal::NoProvedError),
        _ => Ok(plies),
    }
}

fn aim(grade: &Grade) -> Aim {
    match grade.best_score().outcome() {
        0 => Aim::HoldDraw,
        ..0 => Aim::HoldOut,
        _ if grade.verdict() == Verdict::Oversight => Aim::WinQuickly,
        _ => Aim::KeepWin,
    }
}
