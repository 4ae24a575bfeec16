//! Under the board: what was last said, or what is being worked on, and the one thing on offer.

use super::graph;
use crate::app::Action;
use crate::app::layout::{GAP, TARGET, cut_bottom};
use crate::app::ui::button::Button;
use crate::app::ui::kit::Kit;
use crate::app::ui::telling;
use crate::coach::Review;
use crate::session::{Activity, Bookmark, Destination, ExercisePhase, Intent, Question, Session, Step, english};
use bevy_egui::egui::{Align, Rect, Ui, vec2};

const GRAPH_HEIGHT: f32 = 24.0;

pub fn draw(kit: &mut Kit, ui: &mut Ui, mut area: Rect, review: Option<&Review>) {
    let session = kit.session;
    if let (Activity::Studying(study), Some(review), false) = (session.activity(), review, kit.layout.is_wide())
        && area.height() > 3.0 * GRAPH_HEIGHT
    {
        graph::draw(kit, ui, cut_bottom(&mut area, GRAPH_HEIGHT, 2.0).shrink2(vec2(4.0, 0.0)), study, review);
    }
    let area = draw_offer(kit, ui, area).shrink2(vec2(4.0, 0.0));
    let (text, colour) = match (work(session, review), comment(session, review)) {
        (Some(work), _) if kit.notices.line.is_empty() => (work, kit.palette.accent),
        _ if !kit.notices.line.is_empty() => return telling::draw_line(kit, ui, area, Align::Center),
        (_, Some(comment)) if !kit.layout.is_wide() => (comment, kit.palette.text),
        _ => return,
    };
    match telling::fit(ui, &text, colour, area, Align::Center) {
        Some(galley) => telling::show(kit, ui, galley, area),
        None => {
            let rest = place(kit, ui, area, Button::new("read-on", "Read on", Action::Read(text.clone())), 60.0);
            telling::show(kit, ui, telling::start_of(ui, &text, colour, rest), rest);
        }
    }
}

/// What the player is waiting for. The opponent's thinking shows on its own card.
fn work(session: &Session, review: Option<&Review>) -> Option<String> {
    let Question::Analyse(_) = session.question()? else { return None };
    match (session.activity(), review) {
        (Activity::Studying(_), Some(review)) if !review.is_complete() => {
            Some(format!("Scoring the moves… {} of {}", review.0.iter().flatten().count(), review.0.len()))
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
        Activity::Studying(study) => {
            let turning_point = review.filter(|review| review.is_complete()).and_then(Review::turning_point);
            Some(match study.grade(session.coaching()) {
                Some(grade) if turning_point == Some(&grade) => format!("The turning point. {}", grade.comment()),
                Some(grade) => grade.comment(),
                None => "Step through the game, or play any move to try another line.".into(),
            })
        }
        _ => None,
    }
}

/// The way back from what the player has just done. Returns the room that is left.
pub fn draw_offer(kit: &mut Kit, ui: &mut Ui, area: Rect) -> Rect {
    let (session, record) = (kit.session, kit.session.record());
    let left = session.last_left().and_then(|seat| session.archive().get(seat.id?));
    let has_left_a_game = left.is_some_and(|left| !left.scene().is_over() && !left.is_draft());
    let offer = match session.activity() {
        Activity::Playing if session.can_redo() => Button::new("redo", "Redo", Intent::Redo),
        Activity::Playing if has_left_a_game && (record.is_draft() || record.is_from_outside()) => {
            Button::new("resume", "Back to my last game", Destination::Continue).caption("Back to last game")
        }
        Activity::Studying(study) if let Bookmark::SideLine { after } = study.bookmark() => {
            Button::new("rejoin", "Back to the game's line", Intent::Browse(Step::To(after)))
                .caption("Back to the game")
        }
        _ => return area,
    };
    place(kit, ui, area, offer, 88.0)
}

fn place(kit: &mut Kit, ui: &mut Ui, area: Rect, button: Button, width: f32) -> Rect {
    kit.button(ui, Rect::from_center_size(area.right_center() - vec2(width / 2.0, 0.0), vec2(width, TARGET)), &button);
    area.with_max_x(area.right() - width - GAP / 2.0)
}
