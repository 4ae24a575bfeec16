//! The few buttons that go with what is on the board. Each keeps its place for as long as that lasts.

use super::{live, result};
use crate::app::ui::button::{Button, Kind};
use crate::app::ui::icons::Icon;
use crate::app::ui::kit::Kit;
use crate::app::{Action, Screen};
use crate::coach::Review;
use crate::rules::Side;
use crate::session::{
    Activity, Aid, Destination, Exercise, Explorer, Hint, Intent, LessonPlace, Occasion, PastError, Retry, Session,
    Showing, Step, Study, StudyPhase, english,
};
use bevy_egui::egui::{Ui, vec2};

pub fn draw(kit: &mut Kit, ui: &mut Ui, review: Option<&Review>) {
    let session = kit.session;
    let mut buttons = match session.activity() {
        Activity::Live(_) if let Some(game) = session.live_on_board() => {
            live::buttons(game, new(), review_game(session))
        }
        Activity::Playing | Activity::Live(_) => playing(session),
        Activity::Studying(study) if study.phase == StudyPhase::AskingSide => asking_side(),
        Activity::Studying(study) => studying(session, study, review, kit.layout.is_wide()),
        Activity::Showing(line) => showing(line),
        Activity::Exercising(exercise) => match exercise.brief().occasion {
            Occasion::Retry(error) => retrying(session, exercise, error),
            Occasion::Lesson(place) => learning(session, exercise, place),
            Occasion::Puzzle(_) => puzzling(session, !exercise.is_open()),
        },
        Activity::FindingPuzzle(_) => puzzling(session, false),
        Activity::Exploring(explorer) => exploring(explorer),
        Activity::SettingUp(_) => setting_up(),
    };
    buttons.push(Button::new("more", "More", Action::Open(Screen::More)).tool(Icon::Dots, "More"));
    let area = kit.layout.bar;
    if kit.layout.is_wide() && !session.has_result() {
        kit.paint_surface(ui, area, kit.palette.card);
    }
    let has_room = area.width() > 320.0 || buttons.len() <= 4;
    let spacing = if has_room { 4.0 } else { 0.0 };
    kit.buttons_in(ui, area.shrink2(vec2(spacing, 3.0 + (area.height() - 54.0) / 4.0)), spacing, &buttons);
    kit.controls.home = "more".into();
}

fn hint(session: &Session) -> Button {
    let button = match session.coaching().hint_given() {
        Hint::None => Button::new("hint", "Hint", Aid::Hint).tool(Icon::Bulb, "Hint"),
        Hint::Idea => Button::new("hint", "Show move", Aid::Hint).tool(Icon::Bulb, "Move"),
        Hint::Move => why("hint"),
    };
    button.enabled(session.awaits_person())
}

fn why(id: &str) -> Button {
    Button::new(id, "Show why", Aid::Why).tool(Icon::Play, "Why")
}

fn steps(can_step: impl Fn(Step) -> bool) -> Vec<Button> {
    let step = |id, label, step, icon| Button::new(id, label, Intent::Browse(step)).icon(icon).enabled(can_step(step));
    vec![
        step("earlier", "Step back", Step::Back, Icon::Earlier),
        step("later", "Step forward", Step::Forward, Icon::Later),
    ]
}

fn undo(session: &Session) -> Button {
    Button::new("undo", "Undo", Intent::Undo).tool(Icon::Undo, "Undo").enabled(session.can_undo())
}

fn review_game(session: &Session) -> Button {
    Button::new("review", "Review", Aid::Review)
        .tool(Icon::Chart, "Review")
        .enabled(session.shown().line.len() > session.set_up_length())
}

fn done() -> Button {
    Button::new("done", "Done", Intent::Done).tool(Icon::Check, "Done")
}

fn new() -> Button {
    Button::new("new", "New game", Action::Open(Screen::NewGame)).tool(Icon::Plus, "New")
}

fn playing(session: &Session) -> Vec<Button> {
    let record = session.record();
    let send = Button::new(
        "send-move",
        if record.has_move_to_send() && !session.shown().line.is_empty() { "Send your move" } else { "Send the link" },
        Action::Share,
    );
    let send = send.primary_if(record.has_move_to_send());
    // Nothing changes its place at the end of a game, which may come at any moment.
    let third = match result::better_match(session) {
        Some((level, seat)) => Button::new("next-step", format!("Try {level}"), Action::Propose(seat)),
        None => hint(session),
    };
    if record.is_by_links() && (record.has_move_to_send() || !session.shown().is_over()) {
        vec![new(), undo(session), send.weight(2.4)]
    } else {
        vec![new(), undo(session), third, review_game(session)]
    }
}

/// On a narrow screen the header has the way out, and a review needs the room.
fn studying(session: &Session, study: &Study, review: Option<&Review>, is_wide: bool) -> Vec<Button> {
    let mut buttons = steps(|step| {
        if step == Step::Back {
            study.shown.line.len() > study.start
        } else {
            study.shown.line.len() < study.followed().len()
        }
    });
    let Some(review) = review else {
        buttons.extend([
            Button::new("review", "Review", Aid::Review)
                .tool(Icon::Chart, "Review")
                .enabled(study.game.line.len() > study.start),
            done(),
        ]);
        return buttons;
    };
    let errors: Vec<_> = if review.is_complete() { review.faults().collect() } else { Vec::new() };
    let next = Button::new("next-error", "Next key moment or error", Aid::Next).tool(Icon::Flag, "Next");
    let retry = Button::new("try-again", "Try again", Aid::TryAgain(Retry::Next)).tool(Icon::Again, "Retry");
    let (has_errors, has_own) =
        (!errors.is_empty() || review.suspects().next().is_some(), errors.iter().any(|grade| study.is_own(grade)));
    let has_line = session.guess_on_show().is_none_or(|guess| guess.proved_part().is_some());
    buttons.extend([next.enabled(has_errors), why("why").enabled(has_line), retry.enabled(has_own)]);
    buttons.extend(is_wide.then(done));
    buttons
}

fn asking_side() -> Vec<Button> {
    let answer = |side: Side| {
        Button::new(
            format!("was-{}", side.id()),
            format!("I was {}", english::side(side)),
            Aid::TryAgain(Retry::As(side)),
        )
    };
    Side::BOTH.map(|side| answer(side).weight(2.0)).into()
}

fn showing(line: &Showing) -> Vec<Button> {
    let (label, icon) = match (line.is_playing(), line.can_step(Step::Forward)) {
        (true, _) => ("Pause", Icon::Pause),
        (false, true) => ("Play", Icon::Play),
        (false, false) => ("Replay", Icon::Again),
    };
    let mut buttons = steps(|step| line.can_step(step));
    buttons.extend([Button::new("why", label, Intent::PauseOrPlay).tool(icon, label), done()]);
    buttons
}

fn exploring(explorer: &Explorer) -> Vec<Button> {
    let drill = format!("Drill {}'s moves", english::side(explorer.shown.side_to_move()));
    let mut buttons = steps(|step| explorer.can_step(step));
    buttons.push(Button::new("drill", drill, Aid::Drill(None)).tool(Icon::Again, "Drill"));
    buttons.push(
        Button::new("play-on", "Play from here", Destination::PlayOn)
            .tool(Icon::Play, "Play")
            .enabled(!explorer.shown.is_over()),
    );
    buttons
}

fn setting_up() -> Vec<Button> {
    let play = Button::new("play-on", "Play from here", Destination::PlayOn).kind(Kind::Primary);
    vec![Button::new("analyse", "Analyse", Destination::Analysis).weight(1.7), play.weight(2.3)]
}

fn retrying(session: &Session, exercise: &Exercise, error: PastError) -> Vec<Button> {
    let is_last = error.number == error.count;
    let next =
        Button::new("next", if is_last { "Finish" } else { "Next error" }, Aid::TryAgain(Retry::Next)).weight(1.7);
    let back = Button::new("to-review", "Back to the review", Intent::Done).tool(Icon::Chart, "Review");
    // While nothing has been played, there is nothing to undo.
    let earlier =
        Button::new("previous-error", "Previous error", Aid::TryAgain(Retry::Previous)).tool(Icon::Earlier, "Earlier");
    let first = if session.can_undo() { undo(session) } else { earlier.enabled(error.number > 1) };
    vec![first, hint(session), next.primary_if(!exercise.is_open()), back]
}

fn learning(session: &Session, exercise: &Exercise, place: LessonPlace) -> Vec<Button> {
    let label = match (exercise.is_open(), place.is_last_step()) {
        (true, _) => "Skip",
        (false, false) => "Next",
        (false, true) if place.next().is_some() => "Next lesson",
        (false, true) => "Finish",
    };
    let earlier =
        Button::new("previous", "Previous step", Aid::Previous).tool(Icon::Earlier, "Earlier").enabled(place.step > 0);
    vec![earlier, hint(session), Button::new("next", label, Aid::Next).primary_if(!exercise.is_open()).weight(2.2)]
}

fn puzzling(session: &Session, is_solved: bool) -> Vec<Button> {
    let label = if session.has_solved_daily() { "Puzzle of the day: solved" } else { "Puzzle of the day" };
    let icon = if session.has_solved_daily() { Icon::Check } else { Icon::Calendar };
    let next =
        Button::new("next", "Next puzzle", Intent::New).kind(if is_solved { Kind::Primary } else { Kind::Plain });
    let themes = Button::new("themes", "Themes", Action::Open(Screen::Themes)).tool(Icon::Flag, "Theme");
    vec![Button::new("daily", label, Destination::Daily).tool(icon, "Daily"), themes, hint(session), next.weight(1.9)]
}
