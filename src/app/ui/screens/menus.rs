//! The two menus that open over the board.

use crate::app::layout::TARGET;
use crate::app::ui::button::{Button, Kind, SPACING, strip};
use crate::app::ui::header;
use crate::app::ui::icons::Icon;
use crate::app::ui::kit::{Canvas, Kit};
use crate::app::ui::play::learn_button;
use crate::app::ui::style::bold;
use crate::app::{Action, FinalAct, Role, Screen};
use crate::protocol::{ActKind, Terms};
use crate::rules::{Game, Side};
use crate::session::{
    Activity, Aid, Destination, Intent, LiveGame, LiveIntent, Offer, Reading, Session, SetUpIntent, Upkeep, english,
};
use bevy::prelude::Result;
use bevy_egui::egui::{Align2, Color32, Id, Modal, Pos2, Rect, Ui, pos2, vec2};

const SHORT_SCREEN: f32 = 540.0;

pub fn draw_menu(mut canvas: Canvas) -> Result {
    canvas.draw("menu", |kit, ui| {
        let (buttons, corner) = (header::destinations(kit), kit.layout.header.right_top());
        modal(kit, ui, ["Menu", ""], (Align2::RIGHT_TOP, corner), 1, buttons.into());
    })
}

pub fn draw_more(mut canvas: Canvas) -> Result {
    canvas.draw("more", |kit, ui| {
        // It leaves its own button uncovered, so that a second press only closes it.
        let bar = kit.layout.bar;
        let is_short = kit.layout.size.y < SHORT_SCREEN;
        let corner = if is_short { pos2(bar.right() - 72.0, kit.layout.command.bottom()) } else { bar.right_top() };
        modal(kit, ui, ["More", ""], (Align2::RIGHT_BOTTOM, corner), 2, more(kit.session));
    })
}

/// It opens at the top, far from the finger that asked for it.
pub fn draw_question(mut canvas: Canvas) -> Result {
    canvas.draw("question", |kit, ui| {
        let Screen::Confirm(step) = kit.screen else { return };
        let (words, yes, no) = match step {
            FinalAct::Resign => (["Resign this game?", "Your friend wins it."], "Resign", "Play on"),
            FinalAct::FreeSeat => {
                (["Free the seat?", "Whoever has joined loses it, and your link works again."], "Free it", "Keep it")
            }
            FinalAct::Withdraw => {
                (["Withdraw the invitation?", "Its link will no longer give a seat."], "Withdraw", "Keep it")
            }
        };
        let buttons = vec![
            Button::new("cancel", no, Action::Back),
            Button::new("confirm", yes, LiveIntent::Act(step.act())).kind(Kind::Alert),
        ];
        let top = pos2(kit.layout.board.grid.center().x.max(180.0), kit.layout.header.top());
        modal(kit, ui, words, (Align2::CENTER_TOP, top), 2, buttons);
    })
}

fn more(session: &Session) -> Vec<Button> {
    let (settings, record) = (session.settings(), session.record());
    let mut buttons = vec![Button::new("status", "Status", Reading::Status)];
    if let Activity::SettingUp(set_up) = session.activity() {
        let (other, is_even) = (!set_up.turn(), set_up.pieces.red.len() == set_up.pieces.yellow.len());
        buttons.extend([
            Button::new("take-back", "Undo", Intent::Undo).enabled(set_up.can_undo()),
            Button::new("clear", "Clear the board", SetUpIntent::Clear),
            Button::new("change-turn", format!("Let {} move", english::side(other)), SetUpIntent::Turn(other))
                .enabled(is_even),
        ]);
        return buttons;
    } else if let Activity::Exploring(_) = session.activity() {
        buttons.extend(Side::BOTH.map(|side| {
            Button::new(
                format!("drill-{}", side.id()),
                format!("Drill as {}", english::side(side)),
                Aid::Drill(Some(side)),
            )
        }));
    } else if session.live_on_board().is_none_or(LiveGame::is_over) {
        buttons.extend([
            Button::new("all-moves", "All moves", Action::Open(Screen::Moves))
                .enabled(!session.studied().line.is_empty()),
            Button::new("analysis", "Analysis", Aid::ToggleAnalysis).on(settings.analysis),
            Button::new("threats", "Threats", Aid::ToggleThreats).on(settings.threats),
        ]);
    }
    buttons.push(Button::new("copy-link", "Copy link", Intent::CopyLink));
    buttons.push(Button::new("copy-moves", "Copy moves", Intent::CopyMoves));
    let other_game = Game::ALL[(session.game().kind() as usize + 1) % Game::ALL.len()];
    let switch =
        Button::new("other-game", format!("Go to {}", other_game.rules().title()), Destination::Game(other_game));
    match session.activity() {
        Activity::Live(_) if let Some(game) = session.live_on_board() => {
            buttons.push(Button::new("show-code", "QR code", Action::Open(Screen::Invite)));
            buttons.push(Button::new("last-game", "Back to my own game", Destination::Continue));
            if game.friends_offer() == Some(Offer::Rematch) {
                buttons.push(Button::new("decline", "Decline the rematch", LiveIntent::Act(ActKind::Decline)));
            }
            for (id, label, step) in
                [("free-seat", "Free the seat", FinalAct::FreeSeat), ("resign", "Resign", FinalAct::Resign)]
            {
                if game.check_act(&step.act()).is_ok() {
                    buttons.push(Button::new(id, label, Action::Open(Screen::Confirm(step))).kind(Kind::Alert));
                }
            }
        }
        Activity::Playing => {
            buttons.push(Button::new(
                "invite",
                "Invite a friend",
                LiveIntent::Invite(Terms { game: session.game(), clock: None }),
            ));
            buttons.push(switch);
            buttons.push(
                Button::new("last-game", "Back to my last game", Destination::Continue)
                    .enabled(session.last_left().is_some() || session.left_live().is_some()),
            );
            // What the buttons under the board have no room for just now.
            if record.is_by_links() {
                buttons.push(Button::new("ask-hint", "Hint", Aid::Hint));
                buttons.push(Button::new("ask-review", "Review", Aid::Review));
            }
            buttons.push(match session.is_freshly_reset() {
                true => Button::new("reset", "Undo the reset", Upkeep::UndoReset),
                false => Button::new("reset", "Reset the score", Upkeep::ResetTally),
            });
        }
        Activity::Studying(study) if study.source.is_some() && !study.game.is_over() => {
            buttons.push(Button::new("continue", "Continue this game", Destination::Continue));
        }
        Activity::Studying(study) if study.is_review() => {
            buttons.push(Button::new("errors", "List the errors", Aid::ListErrors));
            buttons.extend(learn_button(session));
        }
        _ if session.activities().is_puzzling() => buttons.push(switch),
        _ => {}
    }
    buttons
}

/// While it is up, nothing under it can be pressed, reached or heard.
fn modal(
    kit: &mut Kit,
    ui: &Ui,
    [title, note]: [&str; 2],
    (pivot, corner): (Align2, Pos2),
    columns: usize,
    buttons: Vec<Button>,
) {
    *kit.controls = Default::default();
    let (id, screen, palette) = (Id::new(title), Rect::from_min_size(Pos2::ZERO, kit.layout.size), kit.palette);
    // A short screen takes three columns, so that nothing has to scroll.
    let columns = if columns > 1 && buttons.len() > columns && screen.height() < SHORT_SCREEN { 3 } else { columns };
    let area = Modal::default_area(id).anchor(pivot, corner - pivot.pos_in_rect(&screen)).fade_in(false);
    let frame = kit.surface(palette.card).corner_radius(16).inner_margin(10);
    Modal::new(id).area(area).frame(frame).backdrop_color(Color32::from_black_alpha(170)).show(ui.ctx(), |ui| {
        if ui.is_sizing_pass() {
            ui.ctx().request_discard("a menu must not open a frame late");
        }
        ui.set_width((162.0 * columns as f32).max(200.0).min(screen.width() - 39.0));
        ui.spacing_mut().item_spacing.y = SPACING;
        kit.list(ui, "backdrop", Role::Area, "", screen, Some(Action::Back));
        let (first, top) = (kit.controls.all.len(), strip(ui, TARGET));
        ui.painter().text(top.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, title, bold(18.0), palette.text);
        kit.list(ui, "title", Role::Heading, title, top.with_max_x(top.right() - TARGET), None);
        kit.button(
            ui,
            top.with_min_x(top.right() - TARGET),
            &Button::new("close", "Close", Action::Back).icon(Icon::Close),
        );
        if !note.is_empty() {
            ui.horizontal(|ui| {
                ui.add_space(6.0);
                kit.note(ui, "question", note);
            });
        }
        let home = kit.controls.all.len();
        for row in buttons.chunks(columns) {
            let strip = strip(ui, TARGET);
            kit.buttons_in(ui, strip, SPACING, row);
        }
        kit.controls.home = kit.controls.all.get(home).map(|control| control.id.clone()).unwrap_or_default();
        kit.list(ui, "modal", Role::Area, "", ui.min_rect().expand(10.0), None);
        // It lies under the buttons, but its size is known only after them.
        kit.controls.all[first..].rotate_right(usize::from(!ui.is_sizing_pass()));
    });
}
