//! What takes the players' place when the board is not a game: an exercise's aim, or a line's title.

use crate::app::ui::button::{Button, SPACING};
use crate::app::ui::icons::Icon;
use crate::app::ui::kit::Kit;
use crate::app::ui::pictures;
use crate::app::ui::style::{bold, regular};
use crate::app::{Action, Role};
use crate::archive::Slot;
use crate::coach::{PuzzleOrder, Theme};
use crate::opponents::Level;
use crate::rules::Side;
use crate::session::{
    Aim, Brief, Exercise, ExercisePhase, Explorer, Occasion, Session, SetUp, SetUpIntent, Showcase, Showing, english,
};
use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};

pub fn draw_aim(kit: &mut Kit, ui: &mut Ui, exercise: Option<&Exercise>) {
    let session = kit.session;
    let (brief, lesson) = (exercise.map(Exercise::brief), session.activities().lesson_place());
    let aim = match brief.as_ref().map(|brief| (brief.phase, brief.aim)) {
        None => "Finding a puzzle…".into(),
        Some((ExercisePhase::Reading, _)) => lesson.map(|place| place.lesson().title.clone()).unwrap_or_default(),
        Some((ExercisePhase::Over, _)) if session.activities().study().is_none() => "Solved".into(),
        Some((ExercisePhase::PlayingOn | ExercisePhase::Over, _)) => english::headline(session.shown()),
        Some((_, Aim::WinIn(moves))) => format!("Win in {moves}"),
        Some((_, Aim::Save)) => "Save the game".into(),
        Some((_, Aim::KeepWin)) => "Keep the win".into(),
        Some((_, Aim::HoldDraw)) => "Hold the draw".into(),
        Some((_, Aim::WinQuickly)) => "Win quickly".into(),
        Some((_, Aim::HoldOut | Aim::Resist)) => "Hold out".into(),
        Some((_, Aim::NoError)) => "Find the move".into(),
        Some((_, Aim::Mend(_))) => "Do better".into(),
        Some((_, Aim::WinOut)) => "Beat Perfect".into(),
        Some((_, Aim::DrawOut)) => "Hold Perfect".into(),
    };
    let side = brief.as_ref().map_or(Side::Red, |brief| brief.side);
    let note = match (lesson, session.activities().puzzle_slot()) {
        (Some(place), _) => format!("Step\n{} of {}", place.step + 1, place.lesson().steps.len()),
        (_, Some(slot)) => puzzle_note(session, slot, brief.as_ref()),
        _ => format!("You are {},\nagainst {}", english::side(side), Level::strongest(session.game())),
    };
    if let Some(brief) = &brief {
        // Other messages may have taken the place of its words.
        kit.list(ui, "task-again", Role::Area, "", kit.layout.players, Some(Action::Read(english::task(brief))));
    }
    draw(
        kit,
        ui,
        side,
        aim,
        note,
        exercise.is_some_and(|exercise| matches!(exercise.phase, ExercisePhase::PlayingOn | ExercisePhase::Over)),
    );
}

/// What this puzzle counts towards.
fn puzzle_note(session: &Session, slot: Slot, brief: Option<&Brief>) -> String {
    let (game, learning) = (session.game(), &session.archive().learning);
    let progress = learning.progress(game);
    let of_theme = |theme| {
        let count = english::theme_count(&progress, theme, learning.waiting_drills(game, theme).len());
        format!("{}\n{count}", english::theme_name(game, theme))
    };
    match slot {
        _ if brief.is_some_and(|brief| brief.occasion == Occasion::Puzzle(Theme::Errors)) => of_theme(Theme::Errors),
        Slot::Theme(theme) => of_theme(theme),
        Slot::Daily => "The same for\nall today".into(),
        Slot::Ranked => {
            let top = PuzzleOrder::top_rank(game);
            format!("Rank {} of {}\n{} solved", progress.rank.min(top) + 1, top + 1, progress.solved)
        }
    }
}

pub fn draw_line_title(kit: &mut Kit, ui: &mut Ui, showing: &Showing) {
    let Some((chapter, moves)) = showing.chapter() else {
        return draw(kit, ui, showing.shown.side_to_move(), "Working it out…".into(), String::new(), false);
    };
    let is_better = chapter.showcase == Showcase::Better;
    let title = format!("{} {}", if is_better { "Better:" } else { "After" }, chapter.line[0]);
    let note = format!("Best play,\n{moves} of {}", chapter.line.len());
    draw(kit, ui, chapter.start.side_to_move(), title, note, is_better);
}

pub fn draw_opening(kit: &mut Kit, ui: &mut Ui, explorer: &Explorer) {
    let (shown, length) = (&explorer.shown, explorer.shown.line.len());
    let note = if length == 0 { "The first\nmove".into() } else { format!("After\n{}", shown.line) };
    draw(kit, ui, shown.side_to_move(), english::headline(shown), note, false);
}

/// What a press on the board does to a position that is being set up.
pub fn draw_tools(kit: &mut Kit, ui: &mut Ui, set_up: &SetUp) {
    let tools = [("red", "Red", Some(Side::Red)), ("yellow", "Yellow", Some(Side::Yellow)), ("erase", "Erase", None)];
    let area = kit.layout.players;
    let step = (area.width() + SPACING) / tools.len() as f32;
    for (index, (id, name, colour)) in tools.into_iter().enumerate() {
        let rect = Rect::from_min_size(area.min + vec2(index as f32 * step, 0.0), vec2(step - SPACING, area.height()));
        let button = Button::new(format!("tool-{id}"), name, SetUpIntent::Choose(colour)).within("Place");
        kit.tile(ui, rect, button.on(set_up.colour == colour), Vec2::ZERO);
        let centre = rect.center() - vec2(25.0, 0.0);
        match colour {
            Some(side) => pictures::piece(ui.painter(), kit.palette, side, centre, 10.0),
            None => Icon::Close.paint(ui.painter(), centre, 18.0, kit.palette.text),
        }
        ui.painter().text(centre + vec2(15.0, 0.0), Align2::LEFT_CENTER, name, bold(15.0), kit.palette.text);
    }
}

fn draw(kit: &mut Kit, ui: &mut Ui, side: Side, aim: String, note: String, is_good: bool) {
    let (palette, card) = (kit.palette, kit.layout.players);
    kit.paint_surface(ui, card, palette.card);
    let (painter, radius) = (ui.painter(), card.height() * 0.29);
    pictures::piece(painter, palette, side, card.left_center() + vec2(radius + 10.0, 0.0), radius);
    let colour = if is_good { palette.good } else { palette.text };
    let noted = painter.text(
        card.right_center() - vec2(12.0, 0.0),
        Align2::RIGHT_CENTER,
        &note,
        regular(12.5),
        palette.quiet_text,
    );
    let room = card.with_min_x(card.left() + 2.0 * radius + 19.0).with_max_x(noted.left() - 6.0);
    let width = painter.layout_no_wrap(aim.clone(), bold(radius * 1.25), colour).size().x;
    let size = (radius * 1.25 * (room.width() / width).min(1.0)).floor();
    painter.text(room.left_center(), Align2::LEFT_CENTER, &aim, bold(size), colour);
    kit.list(ui, "turn", Role::Heading, aim, card.with_max_x(noted.left()), None);
    kit.list(ui, "score", Role::Text, note, noted, None);
}
