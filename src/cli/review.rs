//! `review`: a verdict on each move of a game.

use super::Done;
use super::arguments::Notation;
use crate::archive::{Players, Scene};
use crate::coach::{Finding, Grade, Review};
use crate::opponents;
use crate::rules::{Contest, Reader};
use crate::session::{english, review_as_json};
use crate::solver::{Monitor, Outlook, Solver, is_solved_in_time};
use std::io::{self, Write};
use std::time::Duration;

pub fn print(notation: Notation, moves: &str, time_limit: Option<Duration>, json: bool) -> Done {
    let scene = Scene {
        contest: notation.read_with(Reader { needs_moves: true, ..notation.reader()? }, moves)?.contest,
        players: Players::TWO_HUMANS,
    };
    let Contest { line, first, .. } = &scene.contest;
    let (game, solver, monitor) = (line.game(), &mut Solver::default(), &Monitor::default());
    let review = match time_limit {
        Some(time) if !is_solved_in_time(game) => Review::within(time, line, solver, monitor),
        _ => Review::of(line, solver, monitor),
    };
    let comment = |grade: &Grade| {
        english::comment(grade, english::Party::colour(first.after(grade.position.ply())), english::Detail::Full)
    };
    let mut output = io::stdout().lock();
    if json {
        return Ok(writeln!(output, "{}", review_as_json(&scene, &review))?);
    }
    writeln!(output, "move score best_score best_moves verdict")?;
    for ply in 0..line.len() {
        let played = game.move_name(line.moves()[ply]);
        if let Some(grade) = review.at(ply) {
            let best: Vec<_> = grade.analysis.best_moves().iter().map(|cell| game.move_name(cell)).collect();
            writeln!(
                output,
                "{played:<4} {:>5} {:>10} {:<10} {}",
                grade.score(),
                grade.best_score(),
                best.join(","),
                grade.verdict()
            )?;
        } else if let Some(guess) = review.guess_at(ply) {
            let [own, best] = [guess.played, guess.better()].map(|cell| match guess.estimate.outlook_of(cell) {
                Some(Outlook::Proved(score)) => score.to_string(),
                Some(Outlook::Likely(percent)) => format!("~{percent}%"),
                None => unreachable!("both moves are legal"),
            });
            let verdict = match guess.finding() {
                Finding::Wins(_) => "wins",
                Finding::Loses(_) => "loses",
                Finding::MissesWin(_) => "misses-win",
                _ => "estimate",
            };
            writeln!(output, "{played:<4} {own:>5} {best:>10} {:<10} {verdict}", game.move_name(guess.better()))?;
        }
    }
    if let Some(reach) = english::reach(&review) {
        writeln!(output, "{reach}")?;
    }
    for guess in review.suspects() {
        let mover = english::Party::colour(first.after(guess.position.ply()));
        writeln!(
            output,
            "Move {}. {}",
            guess.position.ply() + 1,
            english::comment_on_guess(guess, mover, english::Detail::Full)
        )?;
    }
    if let Some(story) = english::story(&scene, &review, english::Detail::Full) {
        writeln!(output, "{story}")?;
    }
    let moments = review.key_moments(opponents::rung_for(game, opponents::NEWCOMER), |_| true);
    for grade in moments.into_iter().filter(|&grade| Some(grade) != review.turning_point()) {
        writeln!(output, "Move {} was a key moment. {}", grade.position.ply() + 1, comment(grade))?;
    }
    if let Some(grade) = review.turning_point() {
        writeln!(output, "The turning point was move {}. {}", grade.position.ply() + 1, comment(grade))?;
    }
    Ok(())
}
