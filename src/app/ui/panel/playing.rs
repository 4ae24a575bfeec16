use super::{coach_switches, copy_buttons, hint_button, move_list};
use crate::app::ui::icons::Icon;
use crate::app::ui::{button::Button, sheet::Sheet};
use crate::archive::{Player, Players};
use crate::opponents::{Level, Opponent};
use crate::rules::Side;
use crate::session::{Aid, Destination, Intent, Session};

pub fn draw(sheet: &mut Sheet, session: &Session) {
    let shown = session.shown();
    sheet.row([
        Button::new("new", "New game", Intent::New).primary(shown.is_over()),
        // The same id as Hint, whose place it takes, so that the focus stays.
        if shown.is_over() { Button::new("hint", "Review", Aid::Review) } else { hint_button(session) },
        Button::new("undo", "Undo", Intent::Undo).icon(Icon::Undo).enabled(session.can_undo()),
        Button::new("redo", "Redo", Intent::Redo).icon(Icon::Redo).enabled(session.can_redo()),
    ]);
    if session.last_left().is_some() {
        sheet.row([Button::new("resume", "Back to my last game", Destination::Continue)]);
    }
    choose_players(sheet, session);
    sheet.heading("Coach");
    coach_switches(sheet, session);
    move_list::draw(sheet, session, None);
    sheet.heading("Rules");
    sheet.text("rules", shown.game().rules().explanation());
    copy_buttons(sheet);
}

fn choose_players(sheet: &mut Sheet, session: &Session) {
    let (game, players) = (session.shown().game(), session.shown().players);
    let levels = |side: Side, context: &'static str| {
        Opponent::all(game).iter().map(move |&Opponent { level, .. }| {
            let seated = Player::Computer(level);
            let wanted = match side {
                Side::Red => Players { red: seated, ..players },
                Side::Yellow if players.has(Player::Human) => Players::against(Side::Red, seated),
                Side::Yellow => Players { yellow: seated, ..players },
            };
            Button::new(format!("{}-{}", side.id(), level.id()), level.to_string(), Destination::Seats(wanted))
                .within(context)
                .on(players[side] == seated)
        })
    };
    let opponent = if players.yellow == Player::Human { Players::default().yellow } else { players.yellow };
    let watched = if players.has(Player::Human) {
        Players { red: Player::Computer(Level::Hard), yellow: opponent }
    } else {
        Players::against(Side::Red, opponent)
    };
    let modes = [
        Button::new("two-players", "Two players", Destination::Seats(Players::TWO_HUMANS))
            .on(players == Players::TWO_HUMANS),
        Button::new("watch", "Watch", Destination::Seats(watched)).on(!players.has(Player::Human)),
    ];
    let title = if players.has(Player::Human) { "Opponent" } else { "Yellow" };
    // On a phone, the heading would push the levels out of sight.
    if sheet.controls.scroller.height() > 170.0 || !players.has(Player::Human) {
        sheet.heading(title);
    }
    sheet.row(levels(Side::Yellow, title));
    if !players.has(Player::Human) {
        sheet.heading("Red");
        sheet.row(levels(Side::Red, "Red"));
    }
    sheet.row(modes);
    let description = match players.yellow {
        Player::Computer(level) => Opponent::at(game, level).map(|opponent| opponent.description),
        Player::Human | Player::Friend => None,
    };
    sheet.text("level", description.unwrap_or("Take turns here, or swap links after each move."));
}
