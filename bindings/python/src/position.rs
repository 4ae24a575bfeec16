//! Positions, and the library's readers of them.

use fourfold::rules::{self, Array, Base, Contest, Form, Game, Line, Outcome, Position};
use fourfold::session::game_to_review;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::invalid;

/// A game so far.
#[pyclass(frozen)]
pub struct Board(pub Line);

/// A game with its colours and its swap, which a review needs.
#[pyclass(frozen)]
pub struct Played(pub Contest);

/// Part of a batch, which starts at row `start` of the whole.
#[pyclass(frozen)]
pub struct Boards {
    pub positions: Vec<Position>,
    pub start: usize,
}

#[pyclass(frozen)]
pub struct Reader(pub rules::Reader);

#[pymethods]
impl Board {
    fn play(&self, column: i64) -> PyResult<Self> {
        let mut line = self.0.clone();
        line.game().numbered_move(column, Base::Zero).and_then(|aim| line.play(aim)).map_err(invalid)?;
        Ok(Self(line))
    }

    fn moves(&self) -> String {
        self.0.to_string()
    }

    /// The column and the row of each move.
    fn cells(&self) -> Vec<(u8, u8)> {
        self.0.moves().iter().map(|cell| (cell.column(), cell.row())).collect()
    }

    fn legal(&self) -> Vec<usize> {
        self.0.position().moves().iter().map(|cell| cell.column().into()).collect()
    }

    fn is_won(&self) -> bool {
        self.0.position().outcome() == Some(Outcome::Won)
    }
}

#[pymethods]
impl Reader {
    #[new]
    fn new(size: &str, form: Option<&str>, base: Option<u8>) -> PyResult<Self> {
        let known = || Form::ALL.map(Form::id).join(", ");
        let form = form.map(|id| {
            Form::from_id(id).ok_or_else(|| invalid(format!("there is no form {id:?}; choose from {}", known())))
        });
        let base = base.map(|base| Base::from_id(&base.to_string()).ok_or_else(|| invalid("the base is 0 or 1")));
        let game = Game::in_a_row(size.parse().map_err(invalid)?);
        Ok(Self(rules::Reader { base: base.transpose()?, form: form.transpose()?, ..rules::Reader::new(game) }))
    }

    /// Columns, then rows.
    fn size(&self) -> (u8, u8) {
        (self.0.game.size().columns(), self.0.game.size().rows())
    }

    fn check_level(&self, level: &str) -> PyResult<()> {
        fourfold::series::Entrant::named(self.0.game, level).map(drop).map_err(invalid)
    }

    fn read(&self, text: &str) -> PyResult<Board> {
        read_text(self.0, text).map(Board).map_err(invalid)
    }

    fn read_game(&self, text: &str) -> PyResult<Played> {
        let line = read_text(rules::Reader { needs_moves: true, ..self.0 }, text).map_err(invalid)?;
        game_to_review(text, line).map(Played).map_err(invalid)
    }

    fn read_texts(&self, python: Python, texts: Vec<String>, start: usize) -> PyResult<Boards> {
        python.detach(|| boards(texts.iter().map(|text| read_text(self.0, text)), start))
    }

    /// Each row holds one position's array of this shape.
    fn read_arrays(
        &self,
        python: Python,
        rows: PyReadonlyArray2<i64>,
        shape: Vec<usize>,
        start: usize,
    ) -> PyResult<Boards> {
        // Another thread may change the array once the lock is let go.
        let arrays: Vec<_> =
            rows.as_array().outer_iter().map(|row| Array { shape: shape.clone(), values: row.to_vec() }).collect();
        let reader = rules::Reader { base: self.0.base.or(Some(Base::Zero)), ..self.0 };
        python.detach(|| boards(arrays.iter().map(|array| reader.read_array(array)), start))
    }
}

fn boards(lines: impl Iterator<Item = Result<Line, rules::NotationError>>, start: usize) -> PyResult<Boards> {
    let position = |(index, line): (usize, Result<Line, _>)| {
        line.map(|line| line.position()).map_err(|cause| invalid(format!("row {index}: {cause}")))
    };
    Ok(Boards { positions: (start..).zip(lines).map(position).collect::<PyResult<_>>()?, start })
}

/// A `Position` comes as a link's fields, whichever form is named for the others.
fn read_text(reader: rules::Reader, text: &str) -> Result<Line, rules::NotationError> {
    let form = if text.starts_with("#size=") { Some(Form::Link) } else { reader.form };
    rules::Reader { form, ..reader }.read_from_program(text)
}
