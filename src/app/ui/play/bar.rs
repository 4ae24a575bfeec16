//! The few buttons that go with what is on the board. Each keeps its place for as long as that lasts.

use super::result;
use crate::app::ui::button::{Button, Kind};
use crate::app::ui::icons::Icon;
use crate::app::ui::kit::Kit;
use crate::app::{Action, Screen};
use crate::coach::Review;
use crate::session::{Activity, Aid, Destination, Exercise, Hint, Intent, Session, Step, Study};
use bevy_egui::egui::{Ui, vec2};

pub fn draw(kit: &mut Kit, ui: &mut Ui, review: Option<&Review>) {
    let session = kit.session;
    let mut buttons = match session.activity() {
        Activity::Playing => playing(session),
        Activity::Studying(study) => studying(study, review),
        Activity::Exercising(exercise) if !session.activity().is_puzzling() => retrying(session, exercise),
        Activity::Exercising(exercise) => puzzling(session, !exercise.is_open()),
        Activity::FindingPuzzle(_) => puzzling(session, false),
    };
    buttons.push(Button::new("more", "More", Action::Open(Screen::More)).tool(Icon::Dots, "More"));
    let area = kit.layout.bar;
    if kit.layout.is_wide() && !(matches!(session.activity(), Activity::Playing) && session.shown().is_over()) {
        kit.paint_surface(ui, area, kit.palette.card);
    }
    let has_room = area.width() > 320.0 || buttons.len() <= 4;
    let spacing = if has_room { 4.0 } else { 0.0 };
    kit.buttons_in(ui, area.shrink2(vec2(spacing, 3.0 + (area.height() - 54.0) / 4.0)), spacing, &buttons);
    kit.controls.home = "more".into();
}

fn hint(session: &Session) -> Button {
    let (label, caption) =
        if session.coaching().hint_given() > Hint::None { ("Show move", "Show") } else { ("Hint", "Hint") };
    Button::new("hint", label, Aid::Hint).tool(Icon::Bulb, caption).enabled(session.awaits_person())
}

fn undo(session: &Session) -> Button {
    Button::new("undo", "Undo", Intent::Undo).tool(Icon::Undo, "Undo").enabled(session.can_undo())
}

fn review(session: &Session) -> Button {
    Button::new("review", "Review", Aid::Review).tool(Icon::Chart, "Review").enabled(!session.shown().line.is_empty())
}

fn done() -> Button {
    Button::new("done", "Done", Action::Back).tool(Icon::Check, "Done")
}

fn playing(session: &Session) -> Vec<Button> {
    let record = session.record();
    let new = Button::new("new", "New game", Action::Open(Screen::NewGame)).tool(Icon::Plus, "New");
    let send = Button::new(
        "send-move",
        if record.has_move_to_send() { "Send your move" } else { "Send the link" },
        Action::Share,
    );
    let send = send.primary_if(record.has_move_to_send());
    let rematch = Button::new("rematch", "Rematch", Intent::New).primary_if(!record.has_move_to_send()).weight(1.5);
    match (session.shown().is_over(), record.is_by_links()) {
        (false, false) => vec![new, undo(session), hint(session), review(session)],
        (false, true) => vec![new, undo(session), send.weight(2.4)],
        (true, true) if record.has_move_to_send() => vec![rematch, send.weight(1.5), review(session)],
        (true, _) => vec![rematch, result::next_step(session).weight(1.5), review(session)],
    }
}

fn studying(study: &Study, review: Option<&Review>) -> Vec<Button> {
    let mut buttons = vec![
        Button::new("earlier", "Step back", Intent::Browse(Step::Back))
            .icon(Icon::Earlier)
            .enabled(!study.shown.line.is_empty()),
        Button::new("later", "Step forward", Intent::Browse(Step::Forward))
            .icon(Icon::Later)
            .enabled(!study.is_at_end()),
    ];
    match review {
        None => buttons.push(Button::new("review", "Review", Aid::Review).tool(Icon::Chart, "Review")),
        Some(review) => {
            let (here, errors) = (study.shown.line.len(), || review.errors().map(|grade| grade.position.ply() + 1));
            let next = errors().find(|&number| number > here).or(errors().next());
            let error = Button::new("next-error", "Next error", Intent::Browse(Step::To(next.unwrap_or(here))));
            let has_own_errors = review.is_complete() && !study.own_errors(review).is_empty();
            buttons.push(error.tool(Icon::Flag, "Error").enabled(next.is_some()));
            buttons.push(
                Button::new("try-again", "Try again", Aid::TryAgain).tool(Icon::Again, "Retry").enabled(has_own_errors),
            );
        }
    }
    buttons.push(done());
    buttons
}

fn retrying(session: &Session, exercise: &Exercise) -> Vec<Button> {
    let is_last = exercise.brief().error.is_some_and(|error| error.number == error.count);
    let next = Button::new("next", if is_last { "Finish" } else { "Next error" }, Aid::TryAgain).weight(1.7);
    let back = Button::new("to-review", "Back to the review", Action::Back).tool(Icon::Chart, "Review");
    vec![undo(session), hint(session), next.primary_if(!exercise.is_open()), back]
}

fn puzzling(session: &Session, is_solved: bool) -> Vec<Button> {
    let label = if session.has_solved_daily() { "Puzzle of the day: solved" } else { "Puzzle of the day" };
    let icon = if session.has_solved_daily() { Icon::Check } else { Icon::Calendar };
    let next =
        Button::new("next", "Next puzzle", Intent::New).kind(if is_solved { Kind::Primary } else { Kind::Plain });
    vec![Button::new("daily", label, Destination::Daily).tool(icon, "Daily"), hint(session), next.weight(2.2)]
}
