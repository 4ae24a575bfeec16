//! What to type next.

use crate::session::Prompt;

pub fn prompt(prompt: Prompt) -> String {
    match prompt {
        Prompt::Board => "Type status to hear the board.",
        Prompt::Playing => "Type a move, status, hint or undo.",
        Prompt::Swap => "Type a move, or swap to take that piece as your own.",
        Prompt::GameOver => "Type review to hear how the game went, or new for another.",
        Prompt::Live => "Type a move, status, clock, draw or resign.",
        Prompt::Browsing => "Type a move, back, forward, review or done.",
        Prompt::Reviewing => "Type next, why, try, errors or done.",
        Prompt::FirstMoment => "Type next for the first key moment.",
        Prompt::Learn(index) => return format!("Type learn for lesson {}.", index + 1),
        Prompt::Line { has_better: true } => "Type forward for each move, next for the better line, or done.",
        Prompt::Line { has_better: false } => "Type forward for each move, or done.",
        Prompt::Solving => "Type your move, or hint.",
        Prompt::NextStep => "Type next to go on.",
        Prompt::NextPuzzle => "Type next for another puzzle, why, or done.",
        Prompt::NextError => "Type a move to play on, try for your next error, or done.",
        Prompt::Openings => "Type openings to study this position.",
        Prompt::Exploring => "Type a move, back, drill, openings play, or done.",
        Prompt::SettingUp => {
            "Type place red or place yellow with a move, or erase with a move. Then type setup analyse or setup play."
        }
    }
    .into()
}
