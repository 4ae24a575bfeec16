//! Under the board: what was last said, or what is being worked on, and the one thing on offer.

use super::{graph, live};
use crate::app::Action;
use crate::app::layout::{GAP, TARGET, cut_bottom};
use crate::app::notices::Tone;
use crate::app::ui::button::{Button, Kind};

use crate::app::ui::kit::Kit;
use crate::app::ui::messages;
use crate::archive::Player;
use crate::coach::{Idea, Review};
use crate::session::{Activity, Aid, Destination, ExercisePhase, Hint, Intent, Question, Session, english};
use bevy_egui::egui::{Align, Rect, Ui, vec2};

const GRAPH_HEIGHT: f32 = 24.0;

pub fn draw(kit: &mut Kit, ui: &mut Ui, area: Rect, review: Option<&Review>) {
    let session = kit.session;
    let mut area = draw_offer(kit, ui, area, review).shrink2(vec2(4.0, 0.0));
    // The graph gives way to a comment that needs its room.
    let above = area.with_max_y(area.bottom() - GRAPH_HEIGHT - 2.0);
    let is_short = |text: String| messages::fit(ui, &text, kit.palette.text, above, Align::Center).is_some();
    if let (Activity::Studying(study), Some(review), false) = (session.activity(), review, kit.layout.is_wide())
        && above.height() > 2.0 * GRAPH_HEIGHT
        && area.width() > kit.layout.message.width() - TARGET
        && comment(session, Some(review)).is_none_or(is_short)
    {
        graph::draw(kit, ui, cut_bottom(&mut area, GRAPH_HEIGHT, 2.0), study, review);
    }
    // A live game's standing note goes under the last move, if there is room for both.
    if let Some(note) = session.live_on_board().and_then(|game| live::note(game, session.live_games().time())) {
        let last = kit.notices.line.last().filter(|last| !last.contains(&note));
        let text = last.map_or(note.clone(), |last| format!("{last} {note}"));
        if kit.notices.tone != Tone::Complaint
            && let Some(galley) = messages::fit(ui, &text, kit.palette.text, area, Align::Center)
        {
            return messages::show(kit, ui, galley, area);
        }
    }
    let (text, colour) = match (work(session, review), comment(session, review)) {
        (Some(work), _) if kit.notices.line.is_empty() => (work, kit.palette.accent),
        _ if !kit.notices.line.is_empty() => return messages::draw_line(kit, ui, area, Align::Center),
        (_, Some(comment)) if !kit.layout.is_wide() => (comment, kit.palette.text),
        _ => return,
    };
    match messages::fit(ui, &text, colour, area, Align::Center) {
        Some(galley) => messages::show(kit, ui, galley, area),
        None => {
            let rest = place(kit, ui, area, Button::new("read-on", "Read on", Action::Read(text.clone())), 60.0);
            messages::show(kit, ui, messages::start_of(ui, &text, colour, rest), rest);
        }
    }
}

/// What the player is waiting for. The opponent's thinking shows on its own card.
fn work(session: &Session, review: Option<&Review>) -> Option<String> {
    if matches!(session.question()?, Question::Move(_) | Question::Puzzle(_) | Question::Survey(_)) {
        return None;
    }
    match (session.activity(), review) {
        (Activity::Studying(_), Some(review)) if !review.is_complete() => {
            Some(format!("Scoring the moves… {} of {}", review.moves_done(), review.grades.len()))
        }
        (Activity::Exercising(exercise), _) if matches!(exercise.phase, ExercisePhase::Judging(_)) => {
            Some("Checking your move…".into())
        }
        _ => Some("Working it out…".into()),
    }
}

/// What stands there when nothing has just been said.
pub fn comment(session: &Session, review: Option<&Review>) -> Option<String> {
    match session.activity() {
        Activity::Exercising(exercise) => Some(english::task(&exercise.brief())),
        Activity::Showing(showing) => showing.chapter().map(|(chapter, _)| english::caption(chapter, session.detail())),
        Activity::Studying(study) => {
            let note = review.and_then(|review| english::note(study, review, session.detail()));
            Some(note.unwrap_or("Step through the game, or play any move to try another line.".into()))
        }
        Activity::Exploring(explorer) if explorer.is_at_limit() => Some(english::OPENING_ENDS.into()),
        Activity::Exploring(_) => {
            let openings = session.openings()?;
            Some(english::own_record(&openings).unwrap_or(english::openings_key(&openings).into()))
        }
        Activity::SettingUp(set_up) => Some(english::set_up(set_up)),
        _ => None,
    }
}

/// The way back from what the player has just done. Returns the room that is left.
fn draw_offer(kit: &mut Kit, ui: &mut Ui, area: Rect, review: Option<&Review>) -> Rect {
    let (session, record) = (kit.session, kit.session.record());
    let left = session.last_left().and_then(|seat| session.archive().games.get(seat.id?));
    let has_left_a_game = left.is_some_and(|left| !left.scene().is_over() && !left.is_draft());
    let back = || Button::new("resume", "Back to my last game", Destination::Continue).caption("Back to last game");

    let offer = match session.activity() {
        _ if session.offers_swap() => {
            let swap = Button::new("swap", "Swap: take that piece as your own", Intent::Swap).caption("Swap");
            return place(kit, ui, area, swap.kind(Kind::Primary), 78.0);
        }
        _ if session.coaching().hint_given() > Hint::None && session.opening_on_show().is_some() => {
            return place(kit, ui, area, to_openings(), 78.0);
        }
        _ if session.coaching().hint_given() > Hint::None => return area,
        Activity::Playing if kit.notices.lacks_server => {
            Button::new("by-links", "Play by links", Destination::Opponent(Player::Friend)).kind(Kind::Primary)
        }
        Activity::Playing if session.left_live().is_some() && !session.can_redo() => {
            Button::new("resume", "Back to my live game", Destination::Continue).caption("Back to live game")
        }
        Activity::Playing if session.can_redo() => Button::new("redo", "Redo", Intent::Redo),

        Activity::Playing if session.is_watching() => back(),
        Activity::Playing if has_left_a_game && (record.is_draft() || record.is_from_outside()) => back(),
        Activity::Studying(study) if study.strays_from_review() => {
            Button::new("rejoin", "Back to the review", Intent::Done).caption("Back to review")
        }
        Activity::Studying(study) if study.side_line.is_some() => {
            Button::new("rejoin", "Back to the game", Intent::Done)
        }
        Activity::Studying(_) if let Some(button) = learn_button(session) => {
            // A comment matters more than the way to its lesson, which More has too.
            let (width, words) = (78.0, comment(session, review).unwrap_or_default());
            let rest = area.with_max_x(area.right() - width - GAP / 2.0).shrink2(vec2(4.0, 0.0));
            let fits =
                kit.layout.is_wide() || messages::fit(ui, &words, kit.palette.text, rest, Align::Center).is_some();
            return if fits { place(kit, ui, area, button, width) } else { area };
        }
        Activity::Exercising(exercise) if exercise.refused.is_some() || exercise.phase == ExercisePhase::Over => {
            return place(kit, ui, area, Button::new("why", "Show why", Aid::Why), 56.0);
        }
        _ => return area,
    };
    // On the left, above Undo, and well away from where Rematch comes.
    kit.button(ui, Rect::from_center_size(area.left_center() + vec2(44.0, 0.0), vec2(88.0, TARGET)), &offer);
    area.with_min_x(area.left() + 88.0 + GAP)
}

fn to_openings() -> Button {
    Button::new("openings", "Openings", Destination::Openings(None))
}

/// To where the fault on show is taught.
pub fn learn_button(session: &Session) -> Option<Button> {
    let index = session.lesson_on_offer()?;
    if index == Idea::Openings.lesson(session.game()) && session.opening_on_show().is_some() {
        return Some(to_openings());
    }
    Some(Button::new("learn-this", format!("Lesson {}", index + 1), Aid::Learn))
}

fn place(kit: &mut Kit, ui: &mut Ui, area: Rect, button: Button, width: f32) -> Rect {
    kit.button(ui, Rect::from_center_size(area.right_center() - vec2(width / 2.0, 0.0), vec2(width, TARGET)), &button);
    area.with_max_x(area.right() - width - GAP / 2.0)
}
