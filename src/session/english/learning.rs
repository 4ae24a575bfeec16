//! Exercises, lessons, themes and the rating.

use super::grammar::{count, list, paragraph};
use super::{board, capital};
use crate::archive::{Ending, History, Progress};
use crate::coach::{Idea, Lesson, Term, Theme, course, glossary};
use crate::opponents::{Level, rung_for};
use crate::rules::Game;
use crate::session::{Aim, Brief, ExercisePhase, Occasion, Remedy, Suggestion};

/// How many past ratings are read out.
const RATINGS_SPOKEN: usize = 10;

pub const RATING_IS_RELATIVE: &str = "A rating is relative to these opponents, and counts games without help.";

/// Which exercise it is, said as it is set.
pub fn heading(brief: &Brief) -> Option<String> {
    match brief.occasion {
        Occasion::Retry(error) => Some(format!("Error {} of {}.", error.number, error.count)),
        Occasion::Lesson(place) => {
            let (lesson, step) = (place.lesson(), place.step + 1);
            let title = if step == 1 { format!(": {}", lesson.title) } else { String::new() };
            Some(format!("Lesson {}{title}. Step {step} of {}.", place.lesson + 1, lesson.steps.len()))
        }
        Occasion::Puzzle(_) => None,
    }
}

pub fn task(&Brief { game, side, aim, phase, occasion }: &Brief) -> String {
    let side = board::side(side);
    let aim = match aim {
        Aim::WinIn(moves) => format!("{side} to play and win in {moves}."),
        Aim::Save => format!("{side} to play: find the only move that saves the game."),
        Aim::KeepWin if matches!(occasion, Occasion::Puzzle(_)) => {
            format!("{side} to play. Find a move that keeps the win.")
        }
        Aim::HoldDraw if matches!(occasion, Occasion::Puzzle(_)) => {
            format!("{side} to play. Find a move that holds the draw.")
        }
        Aim::KeepWin => "Find a move that keeps the win.".into(),
        Aim::HoldDraw => "Find a move that holds the draw.".into(),
        Aim::Resist => format!("{side} to play. Best play would beat you, so find the move that holds out longest."),
        Aim::WinQuickly => "Find the quick win.".into(),
        Aim::HoldOut => "Best play would beat you. Find a move that holds out longer.".into(),
        Aim::NoError | Aim::WinOut | Aim::DrawOut => format!("{side} to play."),
        Aim::Mend(played) => {
            format!("{side} to play. In one of your games you chose {} here: find better.", game.place_name(played))
        }
    };
    match (phase, occasion) {
        (ExercisePhase::Reading, Occasion::Lesson(place)) => place.step().say.clone(),
        (ExercisePhase::PlayingOn, _) => format!("Play on against {}.", Level::strongest(game)),
        (ExercisePhase::Over, Occasion::Retry(_)) => "This try is played out.".into(),
        (ExercisePhase::Over, Occasion::Puzzle(theme)) if !theme.is_drill() => {
            format!("Solved. The theme was {}.", theme_name(game, theme).to_lowercase())
        }
        (ExercisePhase::Over, _) => "Solved.".into(),
        (_, Occasion::Retry(error)) => {
            format!("At move {}, {side} chose {}. {aim}", error.ply + 1, game.place_name(error.played))
        }
        (_, Occasion::Lesson(place)) => format!("{} {aim}", place.step().say),
        (_, Occasion::Puzzle(_)) => aim,
    }
}

pub fn theme_name(game: Game, theme: Theme) -> &'static str {
    match theme {
        Theme::Win => "A win in one",
        Theme::OpenThree => "The open three",
        Theme::TwoThreats if game.rules().has_gravity() => "Two threats at once",
        Theme::TwoThreats => "Forks",
        Theme::StackedThreats => "Stacked threats",
        Theme::ForcingSequence => "Forcing sequences",
        Theme::BuildUp => "The quiet move",
        Theme::Zugzwang => "Zugzwang",
        Theme::Plan => "Answering on top",
        Theme::Defence => "The only defence",
        Theme::Errors => "Your own errors",
        Theme::Openings => "Your openings",
    }
}

/// "3 of 4 clean".
pub fn theme_count(progress: &Progress, theme: Theme, drills: usize) -> String {
    let tries = progress.tries(theme);
    match theme {
        Theme::Errors | Theme::Openings => format!("{drills} waiting"),
        _ if tries.total() == 0 => "not tried".into(),
        _ => format!("{} of {} clean", tries.clean, tries.total()),
    }
}

pub fn theme_record(progress: &Progress, theme: Theme, drills: usize) -> String {
    let is_weakest = !theme.is_drill() && progress.weakest_theme() == Some(theme);
    theme_count(progress, theme, drills) + if is_weakest { ", your weakest" } else { "" }
}

pub fn themes(progress: &Progress, drills: &[(Theme, usize)]) -> String {
    let lines =
        drills.iter().map(|&(theme, drills)| format!("{}: {}.\n", theme.id(), theme_record(progress, theme, drills)));
    format!("{}Type puzzle and a theme, or puzzle any.", lines.collect::<String>())
}

pub fn lesson_record(progress: &Progress, lesson: &Lesson) -> String {
    match progress.steps_done(lesson) {
        0 => "not begun".into(),
        done if done == lesson.steps.len() => "done".into(),
        done => format!("{done} of {} steps done", lesson.steps.len()),
    }
}

pub fn lessons(game: Game, progress: &Progress) -> String {
    let lines = (1..)
        .zip(course(game))
        .map(|(number, lesson)| format!("{number}: {}; {}.\n", lesson.title, lesson_record(progress, lesson)));
    format!("The {} course.\n{}Type lesson and a number.", game.rules().title(), lines.collect::<String>())
}

/// What the player's last games show.
pub fn habit(suggestion: &Suggestion) -> String {
    let Some(habit) = &suggestion.habit else {
        return match suggestion.games {
            0 => {
                "Play a whole game on the usual board or a small one, and the coach will look for your most common error.".into()
            }
            _ => "Your last games show no error with a simple lesson in it.".into(),
        };
    };
    let error = match habit.idea {
        Idea::Winning => "Your most common error is to miss a win in one move.",
        Idea::Blocking => "Your most common error is to miss a block.",
        Idea::NeverUnder => "Your most common error is to play under a threat.",
        Idea::Centre => "Your most common error is to leave the centre.",
        Idea::OpenThree => "Your most common error is to overlook an open three.",
        Idea::TwoThreats => "Your most common error is to overlook two threats at once.",
        Idea::StackedThreats => "Your most common error is to overlook stacked threats.",
        Idea::Forcing => "Your most common error is to overlook a forcing sequence.",
        Idea::QuietMove => "Your most common error is to overlook a move that prepares an attack.",
        Idea::UselessThreats => "Your most common error is to let a good threat become useless.",
        Idea::OddAndEven => "Your most common error is to overlook a threat on the right row.",
        Idea::Zugzwang => "Your most common error is to overlook who runs out of safe moves.",
        Idea::AnsweringOnTop => "Your most common error is to overlook answering on top.",
        Idea::Openings => "Your most common error is in the opening.",
    };
    match suggestion.games {
        1 => format!("{error} It came in your last game."),
        games => format!("{error} It came in {} of your last {games} games.", habit.games),
    }
}

/// As a button's title.
pub fn remedy(Suggestion { game, remedy, .. }: &Suggestion) -> String {
    match remedy {
        Remedy::Lesson(index) => format!("Lesson {}: {}", index + 1, course(*game)[*index].title),
        Remedy::Puzzles(Some(theme)) => format!("Puzzles: {}", theme_name(*game, *theme)),
        Remedy::Puzzles(None) => "Puzzles of any theme".into(),
        Remedy::Opening(line) if line.is_empty() => "The first move".into(),
        Remedy::Opening(line) => format!("The opening {line}"),
    }
}

pub fn suggestion(suggestion: &Suggestion) -> String {
    let command = match &suggestion.remedy {
        Remedy::Lesson(index) => format!("lesson {}", index + 1),
        Remedy::Puzzles(theme) => format!("puzzle {}", theme.map_or("any", Theme::id)),
        Remedy::Opening(line) => format!("openings {line}"),
    };
    format!("{} Next for you: {}. Type {command}.", habit(suggestion), remedy(suggestion))
}

pub fn meaning(term: &Term) -> String {
    let lesson = course(Game::FourInARow).iter().position(|lesson| Some(&lesson.id) == term.lesson.as_ref());
    paragraph([
        Some(format!("{}: {}", capital(term.name.clone()), term.meaning)),
        lesson.map(|index| format!("Lesson {} of Four-in-a-Row teaches it.", index + 1)),
    ])
}

pub fn terms() -> String {
    format!("The coach's terms are {}. Type help and a term.", list(glossary().iter().map(|term| &term.name)))
}

/// "Rating 812, up 34."
pub fn rating_change(history: &History) -> String {
    let change = history.rating() - history.before(1);
    match change {
        0 => format!("Rating {}, as before.", history.rating()),
        ..0 => format!("Rating {}, down {}.", history.rating(), -change),
        _ => format!("Rating {}, up {change}.", history.rating()),
    }
}

pub fn rating(game: Game, history: &History) -> String {
    let (title, rung) = (game.plain().title(), rung_for(game, history.rating()));
    let latest = &history.games[history.games.len().saturating_sub(RATINGS_SPOKEN)..];
    paragraph([
        Some(match history.games.len() {
            0 => format!("You have no {title} rating yet, and start from {}.", history.rating()),
            games => format!("Your {title} rating is {}, from {}.", history.rating(), count(games, "game")),
        }),
        Some(format!("{RATING_IS_RELATIVE} Your match is rung {rung}.")),
        (latest.len() > 1).then(|| format!("It has gone: {}.", list(latest.iter().map(|(_, rating)| rating)))),
    ])
}

pub fn better_match(level: Level, run: Ending) -> String {
    let run = if run == Ending::Win { "wins" } else { "losses" };
    format!("After these {run}, {level} would be a better match: type opponent {}.", level.id())
}
