//! JSON objects: one that holds a position in another form, OpenSpiel's state, and Kaggle's replay.

use serde_json::Value;

use super::{Base, Form, Reader, check_game, moves};
use crate::rules::{BoardError, Line, NotationError};

pub fn read(reader: Reader, text: &str) -> Result<Line, NotationError> {
    let object: Value = serde_json::from_str(text).map_err(|cause| NotationError::Json(cause.to_string()))?;
    let found = if object.get("steps").is_some() {
        Form::Episode
    } else if object.get("current_player").is_some() {
        Form::OpenSpiel
    } else {
        Form::Object
    };
    match (reader.form.unwrap_or(found), found) {
        (Form::Episode, Form::Episode) => read_episode(reader, &object),
        (Form::OpenSpiel, Form::OpenSpiel) => read_state(reader, &object),
        (form @ (Form::Episode | Form::OpenSpiel), _) => Err(NotationError::NotInForm(form)),
        (Form::Object, _) => read_object(Reader { form: None, ..reader }, &object),
        // Any other form that is named is that of what the object holds.
        _ => read_object(reader, &object),
    }
}

fn read_object(reader: Reader, object: &Value) -> Result<Line, NotationError> {
    check_game(reader.game, object["game"].as_str(), object["size"].as_str())?;
    if !wins_with_four(object) {
        return Err(NotationError::NotInForm(Form::Object));
    }
    let mut found: Option<(&str, Line)> = None;
    for key in ["moves", "position", "pos", "board"] {
        // Once the moves are known, a board only has to agree with them.
        let reader = Reader { needs_moves: reader.needs_moves && found.is_none(), ..reader };
        let line = match &object[key] {
            Value::String(text) => reader.read(text)?,
            value @ (Value::Array(_) | Value::Number(_)) => reader.read(&value.to_string())?,
            _ => continue,
        };
        match &found {
            Some((first, other)) if other.position() != line.position() => {
                return Err(NotationError::FieldsDiffer(first, key));
            }
            Some(_) => {}
            None => found = Some((key, line)),
        }
    }
    let (_, line) = found.ok_or(NotationError::NoPosition)?;
    check_turn(line, object["mark"].as_u64().map(|mark| mark == 1))
}

/// Kaggle's game can be set to other lengths.
fn wins_with_four(settings: &Value) -> bool {
    settings["inarow"].as_u64().is_none_or(|length| length == 4)
}

/// Its bottom row comes first.
fn read_state(reader: Reader, state: &Value) -> Result<Line, NotationError> {
    let rows: Value = state["board"].as_array().ok_or(NotationError::NoPosition)?.iter().rev().cloned().collect();
    let line = Reader { form: Some(Form::Diagram), ..reader }.read(&rows.to_string())?;
    check_turn(
        line,
        state["current_player"].as_str().filter(|player| ["x", "o"].contains(player)).map(|player| player == "x"),
    )
}

fn check_turn(line: Line, starter_moves: Option<bool>) -> Result<Line, NotationError> {
    let is_in_turn = starter_moves.is_none_or(|is_so| is_so == line.len().is_multiple_of(2));
    if is_in_turn || line.position().is_over() { Ok(line) } else { Err(BoardError::Turn.into()) }
}

/// The agent that is active in one step makes the next step's action.
fn read_episode(reader: Reader, episode: &Value) -> Result<Line, NotationError> {
    let (settings, unfit) = (&episode["configuration"], NotationError::NotInForm(Form::Episode));
    if let (Some(columns), Some(rows)) = (settings["columns"].as_u64(), settings["rows"].as_u64()) {
        check_game(reader.game, Some("four-in-a-row"), Some(&format!("{columns}x{rows}")))?;
    }
    let Some(steps) = episode["steps"].as_array().filter(|_| wins_with_four(settings)) else {
        return Err(unfit);
    };
    let action = |pair: &[Value]| {
        let agent = pair[0].as_array()?.iter().position(|agent| agent["status"] == "ACTIVE")?;
        // An agent that fails makes no move.
        let has_failed = ["INVALID", "ERROR", "TIMEOUT"].iter().any(|status| pair[1][agent]["status"] == *status);
        (!has_failed).then(|| pair[1][agent]["action"].as_i64())
    };
    let columns: Option<Vec<_>> = steps.windows(2).map_while(action).collect();
    moves::of_numbers(reader.game, columns.ok_or(unfit)?, Base::Zero)
}
