//! What an interface may ask a session about the coach. None of it changes anything.

use super::{Activity, ExercisePhase, Hint, Need, Opening, Question, Refusal, Session, StudyPhase, Suggestion};
use crate::coach::{Branch, Grade, Guess, Idea, OPENING_LENGTH, Pointer, Sketch};
use crate::rules::{Game, Line, Position, Side};
use crate::solver::is_solved_in_time;

impl Session {
    pub(super) fn check_fair_play(&self, position: &Position) -> Result<(), Refusal> {
        if self.live.forbids(position, self.activities.live()) { Err(Refusal::NoCoachLive) } else { Ok(()) }
    }

    pub(super) fn check_coach_is_on(&self) -> Result<(), Refusal> {
        if self.live_on_board().is_some_and(|game| !game.is_over()) {
            return Err(Refusal::NoCoachLive);
        }
        self.check_fair_play(&self.shown().position())
    }

    fn allows_aids(&self) -> bool {
        !self.activities.is_judged() && self.live_on_board().is_none() && self.check_coach_is_on().is_ok()
    }

    pub fn shows_analysis(&self) -> bool {
        let is_on = match self.activity() {
            Activity::Exploring(_) => false,
            Activity::Studying(study) => study.shows_scores || self.settings().analysis,
            _ => self.settings().analysis,
        };
        is_on && self.allows_aids() && self.awaits_person()
    }

    /// In the openings, the moves from the board on show, once they are known.
    pub fn openings(&self) -> Option<Vec<Opening>> {
        let Activity::Exploring(explorer) = self.activity() else { return None };
        let position = explorer.shown.position();
        if !self.allows_aids() {
            return None;
        } else if explorer.is_at_limit() {
            return Some(Vec::new());
        }
        let with_results = |&branch: &Branch| Opening {
            branch,
            results: self.archive().games.results_from(&position.after(branch.cell)),
        };
        Some(self.coaching().branches(&position)?.iter().map(with_results).collect())
    }

    /// The opening that a hint or a comment has just been about, if the board shows no reason for it.
    pub fn opening_on_show(&self) -> Option<Line> {
        let line = &self.shown().line;
        let ply = match self.activity() {
            _ if self.game() != Game::FourInARow => return None,
            Activity::Playing | Activity::Studying(_) if self.coaching().hint_given() > Hint::None => {
                let advice = self.coaching().advice(&line.position())?;
                let is_tactical = matches!(advice.pointer, Some(Pointer::Block(_)))
                    || advice.sequel.motif.is_some_and(|motif| motif.is_tactical());
                if is_tactical { return None } else { line.len() }
            }
            Activity::Studying(_) => self.fault_on_show()?.position.ply(),
            _ => return None,
        };
        (ply < OPENING_LENGTH).then(|| line.prefix(ply))
    }

    /// The move that the coach is finding fault with.
    fn fault_on_show(&self) -> Option<Grade> {
        let grade = match self.activity() {
            Activity::Studying(study) => study.grade(self.coaching())?,
            Activity::Exercising(exercise) => self.coaching().grade(exercise.shown.position(), exercise.refused?)?,
            _ => return None,
        };
        grade.is_fault().then_some(grade)
    }

    /// In a review, the last move shown, if it has no proved verdict.
    pub fn guess_on_show(&self) -> Option<Guess> {
        let Activity::Studying(study) = self.activity() else { return None };
        let (position, played) = study.move_on_show()?;
        Some(Guess { estimate: self.coaching().estimate(&position)?.clone(), position, played })
    }

    /// The place in the course of the lesson that teaches what that move got wrong.
    pub fn lesson_on_offer(&self) -> Option<usize> {
        if self.activities.lesson_place().is_some() {
            return None;
        }
        let idea = match self.fault_on_show() {
            Some(grade) => Idea::of_fault(&grade),
            None => Idea::of_cause(&self.guess_on_show()?.cause()?),
        };
        Some(idea?.lesson(self.game()))
    }

    /// None until the games that [`super::Intent::Suggest`] picked have been looked through.
    pub fn suggestion(&self) -> Option<Suggestion> {
        self.survey.suggestion(self.archive())
    }

    pub fn shows_threats(&self) -> bool {
        self.settings().threats && self.allows_aids()
    }

    /// What the coach or a lesson draws on the board, and in whose colour.
    pub fn sketches(&self) -> Vec<(Side, Sketch)> {
        let threats = self.activities.lesson_place().into_iter().flat_map(|place| place.step().threats(place.game));
        let coached = self.sketch().map(|(mover, sketch)| (if sketch.is_movers { mover } else { !mover }, sketch));
        threats.map(|(side, cell)| (side, Sketch { threats: cell.bit(), ..Sketch::default() })).chain(coached).collect()
    }

    /// With whose move it is about.
    fn sketch(&self) -> Option<(Side, Sketch)> {
        let (shown, coaching) = (self.shown(), self.coaching());
        let hint = if coaching.hint_given() > Hint::None { coaching.advice(&shown.position()) } else { None };
        match (self.activity(), hint) {
            (Activity::Showing(showing), _) => {
                showing.chapter().map(|(chapter, _)| (chapter.start.side_to_move(), chapter.sketch()))
            }
            (_, Some(advice)) => Some((shown.side_to_move(), advice.sketch(coaching.hint_given() == Hint::Move))),
            (Activity::Studying(_), _) if let Some(guess) = self.guess_on_show() => {
                Some((!shown.side_to_move(), guess.cause()?.sketch()))
            }
            (Activity::Studying(_), _) => Some((!shown.side_to_move(), self.fault_on_show()?.cause()?.sketch())),
            (Activity::Exercising(_), _) => {
                let sketch = self.fault_on_show()?.cause()?.sketch();
                if sketch.is_movers { None } else { Some((shown.side_to_move(), sketch)) }
            }
            _ => None,
        }
    }

    /// The slow work that is wanted now. The opponent's move goes before analysis.
    pub fn question(&self) -> Option<Question> {
        let position = self.shown().position();
        let mut needs = match (self.activity(), self.move_order()) {
            (_, Some(order)) => return Some(Question::Move(order)),
            (Activity::FindingPuzzle(search), _) => return Some(Question::Puzzle(search.order)),
            (Activity::Studying(study), _) if study.phase == StudyPhase::Grading => study
                .game
                .line
                .positions()
                .zip(study.game.line.moves())
                .skip(study.start)
                .map(|(before, &played)| Need::Grade(before, played))
                .collect(),
            (Activity::Exercising(exercise), _) if let ExercisePhase::Judging(cell) = exercise.phase => {
                vec![Need::Grade(position, cell)]
            }
            (Activity::Showing(showing), _) if let Some(question) = showing.question(self.coaching()) => {
                return Some(question);
            }
            (Activity::Showing(showing), _) => showing.need().into_iter().collect(),
            (Activity::Exploring(explorer), _) => explorer.needs(),
            _ => Vec::new(),
        };
        if self.shows_analysis() || self.activities.is_judged() {
            needs.push(Need::Scores(position));
        }
        if self.coaching().owes_hint() {
            needs.push(Need::Advice(position));
        }
        // Later positions first: their work speeds up the earlier ones.
        needs.reverse();
        let wants_survey =
            self.survey.is_awaited || self.is_board_hidden || matches!(self.activity(), Activity::Exploring(_));
        let is_exact = is_solved_in_time(self.game()) || self.activities.is_judged();
        self.coaching().question(&needs, is_exact).or_else(|| if wants_survey { self.survey.question() } else { None })
    }
}
