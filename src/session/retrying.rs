//! Try again: which of a review's errors to set, and how.

use super::{
    Activity, Aim, Changed, Context, Exercise, Handled, PastError, Refusal, Remark, Retry, Session, Source, Step,
    Study, StudyPhase, Task, puzzling,
};
use crate::coach::{Grade, Verdict};
use crate::solver::Score;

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
    if study.own.is_none() && review.errors().next().is_some() {
        study.phase = StudyPhase::AskingSide;
        return Err(Refusal::WhichSide);
    }
    study.phase = StudyPhase::Graded;
    let errors: Vec<_> = review.errors().filter(|grade| study.is_own(grade)).collect();
    let at = |length: usize| errors.iter().position(|grade| grade.position.ply() + 1 == length);
    let index = match (which, current) {
        _ if errors.is_empty() => return Err(Refusal::NoErrors),
        (Retry::Next, Some(index)) => index + 1,
        (Retry::Previous, Some(index)) => index.checked_sub(1).ok_or(Refusal::FirstError)?,
        _ => at(study.shown.line.len()).or(study.last_tried.and_then(|ply| at(ply + 1))).unwrap_or(0),
    };
    let Some(grade) = errors.get(index) else {
        study.last_tried = None;
        return Ok(None);
    };
    let ply = grade.position.ply();
    study.last_tried = Some(ply);
    study.step(Step::To(ply + 1))?;
    let task = Task { start: study.game.contest.prefix(ply), aim: aim(grade), plays_on: true };
    let error = PastError { number: index + 1, count: errors.len(), ply, played: grade.played };
    Ok(Some(Exercise::new(task, Source::Retry(error))))
}

fn aim(grade: &Grade) -> Aim {
    match (grade.verdict(), grade.best_score()) {
        (_, Score::DRAW) => Aim::HoldDraw,
        (Verdict::Oversight, best) if best > Score::DRAW => Aim::WinQuickly,
        (Verdict::Oversight, _) => Aim::HoldOut,
        _ => Aim::KeepWin,
    }
}
