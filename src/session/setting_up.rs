//! Setting up a position piece by piece, to analyse it or play it.

use super::{
    Activity, Changed, Event, Handled, Part, Prompt, Refusal, Remark, Session, SetUpIntent, Study, StudyPhase, going,
};
use crate::archive::{Players, Scene};
use crate::rules::{Cell, Cells, Contest, Line, MoveError, Pieces, Side};
use std::cmp::Ordering;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetUp {
    pub pieces: Pieces,
    /// What a press on the board puts there. None erases.
    pub colour: Option<Side>,
    /// Who is to move if both sides have as many pieces.
    chosen_turn: Side,
    earlier: Vec<Pieces>,
    /// An empty board, since the pieces need not make a game.
    pub blank: Scene,
}

impl SetUp {
    pub(super) fn new(pieces: Pieces) -> Self {
        let blank = Scene { contest: Contest::new(pieces.game, Side::Red), players: Players::TWO_HUMANS };
        Self { pieces, colour: Some(Side::Red), chosen_turn: Side::Red, earlier: Vec::new(), blank }
    }

    pub fn turn(&self) -> Side {
        match self.pieces.red.len().cmp(&self.pieces.yellow.len()) {
            Ordering::Less => Side::Red,
            Ordering::Equal => self.chosen_turn,
            Ordering::Greater => Side::Yellow,
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// One of the games that reach the position.
    pub fn contest(&self) -> Result<Contest, Refusal> {
        let pieces = &self.pieces;
        let counts = Side::BOTH.map(|side| pieces.of(side).len());
        if counts[0].abs_diff(counts[1]) > 1 {
            return Err(Refusal::PieceCounts(counts));
        }
        let first = self.turn().after(pieces.occupied().len());
        let reach = |first| Line::reaching(pieces.game, pieces.of(first), pieces.of(!first));
        match reach(first) {
            Ok(line) => Ok(Contest::of(line, first)),
            Err(_) if reach(!first).is_ok() => Err(Refusal::OnlyWithTurn(!self.turn())),
            Err(cause) => Err(Refusal::Board(cause)),
        }
    }

    /// With gravity, a piece goes on top of its column, and only the top one can be erased.
    fn target(&self, aim: Cell, colour: Option<Side>) -> Result<Cell, Refusal> {
        let rules = self.pieces.game.rules();
        let aimed = if rules.has_gravity() { Cells::column(aim.column()) & rules.cells() } else { aim.bit() };
        match colour {
            None => (aimed & self.pieces.occupied()).iter().last().ok_or(Refusal::NothingToErase),
            Some(_) if !rules.has_gravity() => Ok(aim),
            Some(_) => (aimed - self.pieces.occupied()).first().ok_or(MoveError::ColumnFull(aim.letter()).into()),
        }
    }

    fn put(&mut self, aim: Cell, colour: Option<Side>) -> Result<Vec<Event>, Refusal> {
        let cell = self.target(aim, colour)?;
        self.earlier.push(self.pieces);
        self.pieces.put(cell, colour);
        let moved = colour.map(|side| Event::Moved(cell, side));
        Ok(moved.into_iter().chain([Event::Spoken(Remark::Part(self.pieces, Part::Cell(cell)))]).collect())
    }

    fn edit(&mut self, intent: SetUpIntent) -> Result<Vec<Event>, Refusal> {
        match intent {
            SetUpIntent::Press(aim) => return self.put(aim, self.colour),
            SetUpIntent::Put(colour, aim) => return self.put(aim, colour),
            SetUpIntent::PutAt(colour, named) => {
                let lands = self.target(named, colour)?;
                if lands != named {
                    return Err(Refusal::OtherCell { named, lands });
                }
                return self.put(named, colour);
            }
            SetUpIntent::Choose(colour) => self.colour = colour,
            SetUpIntent::Turn(_) if self.pieces.red.len() != self.pieces.yellow.len() => {
                return Err(Refusal::TurnIsFixed(self.turn()));
            }
            SetUpIntent::Turn(side) => self.chosen_turn = side,
            SetUpIntent::Clear => {
                self.earlier.push(self.pieces);
                self.pieces = Pieces::none(self.pieces.game);
            }
            SetUpIntent::Undo => self.pieces = self.earlier.pop().ok_or(Refusal::NothingToUndo)?,
        }
        Ok(vec![Event::Spoken(Remark::SettingUp(self.clone()))])
    }
}

pub fn begin(session: &mut Session) -> Changed {
    let set_up = match session.activities.over_game() {
        Some(Activity::SettingUp(set_up)) => set_up.clone(),
        _ if let Some(pieces) = session.last_set_up
            && pieces.game == session.game().plain() =>
        {
            SetUp::new(pieces)
        }
        _ => SetUp::new(Pieces::none(session.game().plain())),
    };
    going::begin(session, Activity::SettingUp(set_up));
    session.context.prompt(Prompt::SettingUp);
    Changed::Board
}

pub fn edit(session: &mut Session, intent: SetUpIntent) -> Handled {
    let Activity::SettingUp(set_up) = session.activities.top_mut() else { return Err(Refusal::NotSettingUp) };
    session.context.events.extend(set_up.edit(intent)?);
    Ok(Changed::Place)
}

/// Moves can be tried on it, each with its score, and `done` comes back to the pieces.
pub fn analyse(session: &mut Session) -> Handled {
    let Activity::SettingUp(set_up) = session.activity() else { return Err(Refusal::NotSettingUp) };
    let scene = Scene { contest: set_up.contest()?, players: Players::TWO_HUMANS };
    if scene.is_over() {
        return Err(MoveError::GameOver.into());
    }
    session.check_fair_play(&scene.position())?;
    let mut study = Study::new(session.archive(), None, scene, StudyPhase::Browsing);
    study.start = study.game.line.len();
    study.shows_scores = true;
    session.activities.push(Activity::Studying(Box::new(study)));
    Ok(Changed::Board)
}
