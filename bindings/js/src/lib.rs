//! The wasm half of the JavaScript module. `index.js` has the documented half.

use std::time::Duration;

use fourfold::coach::Review;
use fourfold::rules::{Base, Form, Game, Line, Reader};
use fourfold::series::Entrant;
use fourfold::session::{game_to_review, review_as_json};
use fourfold::solver::{Book, Limits, Monitor, Options, Solver, Stopped, is_solved_in_time};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine {
    solver: Solver,
    reader: Reader,
}

fn duration(seconds: Option<f64>) -> Result<Option<Duration>, JsError> {
    let time = seconds.filter(|&seconds| seconds != f64::INFINITY).map(Duration::try_from_secs_f64).transpose();
    time.map_err(|_| JsError::new("a time limit is a number of seconds, from 0 up"))
}

fn monitor(seconds: Option<f64>) -> Result<Monitor, JsError> {
    Ok(Monitor::within(Limits { time: duration(seconds)?, nodes: None }))
}

fn too_late(_: Stopped) -> JsError {
    JsError::new("there was no answer within the time limit")
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(size: &str, table_mb: usize, form: Option<String>, base: Option<String>) -> Result<Self, JsError> {
        let form = form.map(|id| Form::from_id(&id).ok_or_else(|| JsError::new(&format!("there is no form {id:?}"))));
        let base = base.map(|id| Base::from_id(&id).ok_or_else(|| JsError::new("the base is 0 or 1")));
        let reader =
            Reader { base: base.transpose()?, form: form.transpose()?, ..Reader::new(Game::in_a_row(size.parse()?)) };
        Ok(Self { solver: Solver::new(Options { threads: 1, table_mb, book: Book::default() })?, reader })
    }

    #[wasm_bindgen(js_name = setBook)]
    pub fn set_book(&mut self, bytes: Vec<u8>) -> Result<(), JsError> {
        self.solver.set_book(Book::from_bytes(bytes)?);
        Ok(())
    }

    fn read(&self, text: &str) -> Result<Line, JsError> {
        Ok(self.reader.read_from_program(text)?)
    }

    pub fn solve(&mut self, text: &str, seconds: Option<f64>) -> Result<i8, JsError> {
        Ok(self.solver.score(&self.read(text)?.position(), &monitor(seconds)?).map_err(too_late)?.0)
    }

    /// -128 for an illegal move.
    pub fn analyze(&mut self, text: &str, seconds: Option<f64>) -> Result<Vec<i8>, JsError> {
        let mut scores = vec![i8::MIN; self.reader.game.size().columns().into()];
        for (cell, score) in self.solver.analyze(&self.read(text)?.position(), &monitor(seconds)?).map_err(too_late)?.0
        {
            scores[usize::from(cell.column())] = score.0;
        }
        Ok(scores)
    }

    #[wasm_bindgen(js_name = checkLevel)]
    pub fn check_level(&self, level: &str) -> Result<(), JsError> {
        Ok(Entrant::named(self.reader.game, level).map(drop)?)
    }

    /// None once the game is over.
    pub fn act(
        &mut self,
        text: &str,
        level: &str,
        seed: Option<u64>,
        seconds: Option<f64>,
    ) -> Result<Option<u8>, JsError> {
        let (position, entrant) = (self.read(text)?.position(), Entrant::named(self.reader.game, level)?);
        if position.is_over() {
            return Ok(None);
        }
        let cell = entrant.choose(position, &mut self.solver, &mut fourfold::random(seed), &monitor(seconds)?);
        Ok(Some(cell.map_err(too_late)?.column()))
    }

    /// As JSON. On a large board the time goes to proofs, and the rest is estimated.
    pub fn review(&mut self, text: &str, seconds: Option<f64>) -> Result<String, JsError> {
        let game = game_to_review(text, Reader { needs_moves: true, ..self.reader }.read_from_program(text)?)?;
        let line = &game.line;
        let review = match duration(seconds)? {
            Some(time) if !is_solved_in_time(line.game()) => {
                Review::within(time, line, &mut self.solver, &Monitor::default())
            }
            _ => Review::of(line, &mut self.solver, &monitor(seconds)?),
        };
        if !review.is_complete() {
            return Err(too_late(Stopped));
        }
        Ok(review_as_json(&game, &review).to_string())
    }
}
