//! A session as it stands: all that an interface may ask of it, and nothing that changes it.

use super::{
    Activity, Coaching, Context, ExercisePhase, Hint, Keeper, Live, MoveOrder, Need, Playing, Question, Refusal,
    Situation, Study, StudyPhase, puzzling,
};
use crate::archive::{Archive, History, Players, Rated, Record, Results, Rivalry, Scene, Seat, Settings, Ticket};
use crate::coach::Sketch;
use crate::protocol::Denial;
use crate::rules::{Cell, Game, Side};

pub struct Standpoint {
    pub(super) context: Context,
    pub(super) playing: Playing,
    pub(super) activity: Activity,
    pub(super) keeper: Keeper,
    /// For the opponent's next move. It changes with the board.
    pub(super) seed: u64,
    /// The page's own address, or the one in `FOURFOLD_WEB_URL`.
    pub(super) given_page: Option<String>,
}

impl Standpoint {
    pub fn archive(&self) -> &Archive {
        &self.context.archive
    }

    pub fn coaching(&self) -> &Coaching {
        &self.context.coaching
    }

    pub fn activity(&self) -> &Activity {
        &self.activity
    }

    pub fn settings(&self) -> Settings {
        self.archive().settings()
    }

    pub fn game(&self) -> Game {
        self.playing.game()
    }

    /// The game in progress, whether or not the board shows it.
    pub fn record(&self) -> &Record {
        self.playing.record(self.archive())
    }

    /// The address that links point to, which is also the server's.
    pub fn page(&self) -> String {
        self.given_page.as_deref().or(self.archive().server()).unwrap_or("http://localhost:8080/").into()
    }

    /// The room that the player is in, whether or not the board shows it.
    pub fn live(&self) -> Option<&Live> {
        self.playing.live.as_deref()
    }

    pub fn live_on_board(&self) -> Option<&Live> {
        self.live().filter(|_| matches!(self.activity, Activity::Playing))
    }

    /// Those that are going on, the latest first.
    pub fn live_games(&self) -> Vec<&Ticket> {
        self.archive().tickets().into_iter().filter(|ticket| ticket.unfinished().is_some()).collect()
    }

    /// The live game that `continue` would go back to.
    pub fn left_live(&self) -> Option<&Ticket> {
        self.archive().ticket(self.playing.left_live.filter(|_| self.live().is_none())?)
    }

    /// Where the platform is to keep a WebSocket open.
    pub fn socket_url(&self) -> Option<String> {
        self.live().map(|live| live.invitation().socket_url())
    }

    /// What is on the board.
    pub fn shown(&self) -> &Scene {
        self.activity.shown(self.archive(), &self.playing)
    }

    /// The whole game, of which the board may show only a part.
    pub fn studied(&self) -> &Scene {
        self.activity.study().map_or(self.shown(), |study| &study.game)
    }

    /// The stored games, newest first.
    pub fn games(&self) -> Vec<&Record> {
        self.archive().list(self.playing.boards())
    }

    /// The running score of the game in progress, and whose it is.
    pub fn tally(&self) -> (Players, Results) {
        let players = self.playing.scorers(self.archive());
        (players, self.archive().tally(Rivalry::new(self.game(), players)))
    }

    /// The game that `continue` would go back to.
    pub fn last_left(&self) -> Option<Seat> {
        self.playing.last_left(self.archive())
    }

    /// The game that `new` would start.
    pub fn rematch(&self) -> Seat {
        self.playing.rematch(self.archive())
    }

    pub fn rating_news(&self) -> Option<(Rated, History)> {
        self.playing.rating_news(self.archive())
    }

    pub fn can_undo_reset(&self) -> bool {
        self.keeper.can_undo_reset()
    }

    pub fn has_solved_daily(&self) -> bool {
        self.archive().progress(self.game()).last_daily == Some(puzzling::today())
    }

    pub fn situation(&self) -> Option<Situation> {
        match &self.activity {
            Activity::Playing => self.live().map(|live| Situation::Live(live.standing())),
            Activity::Studying(study) => Some(Situation::Studying(study.bookmark())),
            Activity::FindingPuzzle(_) => Some(Situation::FindingPuzzle),
            Activity::Exercising(exercise) => Some(Situation::Exercising(exercise.brief())),
            Activity::Showing(_) => Some(Situation::Showing),
        }
    }

    /// The move that the computer is to make, if it is its turn.
    pub fn move_order(&self) -> Option<MoveOrder> {
        let is_live = match &self.activity {
            Activity::Playing => true,
            Activity::Exercising(exercise) => !matches!(exercise.phase, ExercisePhase::Over | ExercisePhase::Reading),
            _ => false,
        };
        let level = self.shown().computer_to_move().filter(|_| is_live)?;
        Some(MoveOrder { position: self.shown().position(), level, seed: self.seed })
    }

    /// The move that aiming at a cell would make now, or why it would make none.
    pub fn resolve(&self, aim: Cell) -> Result<Cell, Refusal> {
        match (&self.activity, self.move_order()) {
            (Activity::FindingPuzzle(_), _) => Err(Refusal::PuzzleOnItsWay),
            (Activity::Showing(_), _) => Err(Refusal::AtEnd),
            (Activity::Exercising(exercise), _) if exercise.phase == ExercisePhase::Over && !exercise.task.plays_on => {
                Err(Refusal::PuzzleSolved)
            }
            (Activity::Exercising(exercise), _) if exercise.phase == ExercisePhase::Reading => {
                Err(Refusal::OnlyToLookAt)
            }
            (_, Some(order)) => Err(Refusal::ComputersTurn(order.level)),
            (Activity::Playing, _) if let Some(live) = self.live() => match live.check_seat()? {
                side if side == live.shown.side_to_move() || live.shown.is_over() => Ok(live.shown.resolve(aim)?),
                _ => Err(Refusal::Denied(Denial::NotYourTurn)),
            },
            (Activity::Playing, _) => Ok(self.shown().resolve(aim)?),
            _ => Ok(self.shown().position().resolve(aim)?),
        }
    }

    /// Why a person can make no move at all.
    pub(super) fn check_turn(&self) -> Result<(), Refusal> {
        self.resolve(self.shown().position().moves().first().unwrap_or(Cell::at(0, 0))).map(drop)
    }

    pub fn awaits_person(&self) -> bool {
        self.check_turn().is_ok()
    }

    pub fn can_undo(&self) -> bool {
        match &self.activity {
            Activity::Playing => self.live().is_none() && self.shown().before_last_human_move(0).is_some(),
            Activity::Exercising(exercise) => exercise.undo_length().is_some(),
            _ => false,
        }
    }

    pub fn can_redo(&self) -> bool {
        matches!(self.activity, Activity::Playing) && self.live().is_none() && !self.record().redoable().is_empty()
    }

    fn allows_aids(&self) -> bool {
        !self.activity.is_judged() && self.live_on_board().is_none()
    }

    pub fn shows_analysis(&self) -> bool {
        self.settings().analysis && self.allows_aids() && self.awaits_person()
    }

    pub fn shows_threats(&self) -> bool {
        self.settings().threats && self.allows_aids()
    }

    /// What the coach or a lesson draws on the board, and in whose colour.
    pub fn sketches(&self) -> Vec<(Side, Sketch)> {
        let threats = self.activity.lesson_place().into_iter().flat_map(|place| place.step().threats(place.game));
        let coached = self.sketch().map(|(mover, sketch)| (if sketch.is_movers { mover } else { !mover }, sketch));
        threats.map(|(side, cell)| (side, Sketch { threats: cell.bit(), ..Sketch::default() })).chain(coached).collect()
    }

    /// With whose move it is about.
    fn sketch(&self) -> Option<(Side, Sketch)> {
        let (shown, coaching) = (self.shown(), self.coaching());
        let hint = coaching.advice(&shown.position()).filter(|_| coaching.hint_given() > Hint::None);
        match (&self.activity, hint) {
            (Activity::Showing(showing), _) => {
                showing.chapter().map(|(chapter, _)| (chapter.start.side_to_move(), chapter.sketch()))
            }
            (_, Some(advice)) => Some((shown.side_to_move(), advice.sketch(coaching.hint_given() == Hint::Move))),
            (Activity::Studying(study), _) => Some((!shown.side_to_move(), study.grade(coaching)?.cause()?.sketch())),
            (Activity::Exercising(exercise), _) => {
                let sketch = coaching.grade(shown.position(), exercise.refused?)?.cause()?.sketch();
                (!sketch.is_movers).then_some((shown.side_to_move(), sketch))
            }
            _ => None,
        }
    }

    /// The slow work that is wanted now. The opponent's move goes before analysis.
    pub fn question(&self) -> Option<Question> {
        let position = self.shown().position();
        let mut needs = match (&self.activity, self.move_order()) {
            (_, Some(order)) => return Some(Question::Move(order)),
            (Activity::FindingPuzzle(search), _) => return Some(Question::Puzzle(search.order)),
            (Activity::Studying(Study { game, phase: StudyPhase::Grading, .. }), _) => game
                .line
                .positions()
                .zip(game.line.moves())
                .map(|(before, &played)| Need::Grade(before, played))
                .collect(),
            (Activity::Exercising(exercise), _) if let ExercisePhase::Judging(cell) = exercise.phase => {
                vec![Need::Grade(position, cell)]
            }
            (Activity::Showing(showing), _) => showing.need().into_iter().collect(),
            _ => Vec::new(),
        };
        needs.extend((self.shows_analysis() || self.activity.is_judged()).then_some(Need::Scores(position)));
        needs.extend(self.coaching().owes_hint().then_some(Need::Advice(position)));
        // Later positions first: their work speeds up the earlier ones.
        needs.reverse();
        self.coaching().question(&needs)
    }
}
