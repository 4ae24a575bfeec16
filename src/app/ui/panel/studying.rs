use super::{coach_switches, copy_buttons, graph, move_list};
use crate::app::ui::icons::Icon;
use crate::app::ui::{button::Button, sheet::Sheet};
use crate::coach::Review;
use crate::session::{Aid, Bookmark, Destination, Session, Step, Study};

pub fn draw(sheet: &mut Sheet, session: &Session, study: &Study) {
    let (is_at_start, is_at_end) = (study.shown.line.is_empty(), study.shown.line == study.game.line);
    sheet.row([
        Button::new("first", "First move", Step::To(0)).icon(Icon::First).enabled(!is_at_start),
        Button::new("earlier", "Step back", Step::Back).icon(Icon::Earlier).enabled(!is_at_start),
        Button::new("later", "Step forward", Step::Forward).icon(Icon::Later).enabled(!is_at_end),
        Button::new("last", "Last move", Step::To(study.game.line.len())).icon(Icon::Last).enabled(!is_at_end),
        Button::new("leave", "Done", Destination::Play),
    ]);
    if let Bookmark::SideLine { after: fork } = study.bookmark() {
        sheet.row([Button::new("rejoin", "Back to the game's line", Step::To(fork)).primary(true)]);
    }
    let review = study.review(session.coaching());
    match &review {
        Some(review) => draw_review(sheet, session, study, review),
        None => sheet.row([Button::new("review", "Review this game", Aid::Review)]),
    }
    move_list::draw(sheet, session, review.as_ref());
    sheet.heading("Coach");
    coach_switches(sheet, session);
    if !study.game.is_over() {
        sheet.row([Button::new("resume", "Continue this game", Destination::Continue)]);
    }
    copy_buttons(sheet);
}

fn draw_review(sheet: &mut Sheet, session: &Session, study: &Study, review: &Review) {
    let turning_point = review.turning_point().filter(|_| review.is_complete()).map(|grade| grade.position.ply() + 1);
    let comment = match crate::app::ui::comment(session) {
        Some(comment) if turning_point == Some(study.shown.line.len()) => format!("The turning point. {comment}"),
        Some(comment) => comment,
        None if review.is_complete() => "Play any move on the board to try another line.".into(),
        None => "Scoring the moves…".into(),
    };

    let has_errors = review.is_complete() && !study.own_errors(review).is_empty();
    sheet.row([
        Button::new("try-again", "Try again", Aid::TryAgain).primary(true).enabled(has_errors),
        Button::new("turning-point", "Turning point", Step::To(turning_point.unwrap_or(study.shown.line.len())))
            .enabled(turning_point.is_some()),
    ]);
    graph::draw(sheet, study, review);
    sheet.card("comment", &comment, sheet.palette.text);
}
