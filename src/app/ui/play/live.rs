//! A live game's buttons, its title, and what is said of it beside the board.

use crate::app::ui::button::{Button, Kind};
use crate::app::ui::icons::Icon;
use crate::app::{Action, FinalAct, Screen};
use crate::protocol::ActKind;
use crate::session::{ConnectionState, Intent, LiveGame, LiveIntent, LiveNews, Offer, Reading, Step, english};

pub fn buttons(game: &LiveGame, new: Button, review: Button) -> Vec<Button> {
    let Some(state) = game.state() else { return vec![new] };
    if game.is_abandoned() {
        return vec![new, review];
    }
    match (state.you, state.is_open()) {
        (None, true) => {
            let join = Button::new("join", "Join", LiveIntent::Act(ActKind::Join)).kind(Kind::Primary);
            vec![new, join.enabled(!game.is_unsent(&ActKind::Join)).weight(2.9)]
        }
        (None, false) => {
            let earlier = Button::new("earlier", "Step back", Intent::Browse(Step::Back)).tool(Icon::Earlier, "Back");
            vec![earlier.enabled(!game.shown.line.is_empty()), new, review.enabled(game.is_over())]
        }
        (Some(_), true) => vec![
            new,
            Button::new("withdraw", "Withdraw", Action::Open(Screen::Confirm(FinalAct::Withdraw))).weight(1.5),
            Button::new("invitation", "Invite", Action::Open(Screen::Invite)).kind(Kind::Primary).weight(1.4),
        ],
        (Some(_), false) if game.is_over() => offer_or_answers(game, Offer::Rematch, new, review),
        (Some(_), false) => {
            let status = Button::new("read-status", "Status", Reading::Status).tool(Icon::Question, "Status");
            offer_or_answers(game, Offer::Draw, new, status)
        }
    }
}

/// Accept comes in the offer's place, so a press that was on its way agrees to nothing new. After a game people
/// reach for Review, so a rematch is declined under More.
fn offer_or_answers(game: &LiveGame, offer: Offer, new: Button, aside: Button) -> Vec<Button> {
    let (id, asking, asked, name) = match offer {
        Offer::Draw => ("draw", "Offer a draw", "Draw offered", "the draw"),
        Offer::Rematch => ("rematch", "Rematch", "Rematch offered", "the rematch"),
    };
    if game.friends_offer().is_some() {
        let decline = Button::new("decline", format!("Decline {name}"), LiveIntent::Act(ActKind::Decline));
        let accept = Button::new("accept", format!("Accept {name}"), LiveIntent::Accept).kind(Kind::Primary);
        let second = if offer == Offer::Draw { decline.caption("Decline") } else { aside };
        return vec![new, second.weight(1.3), accept.caption("Accept").weight(2.0)];
    }
    let is_unsent = game.is_unsent(&offer.act()) || game.is_unsent(&ActKind::Decline);
    let stands = game.state().is_some_and(|state| state.offer.is_some());
    let label = if is_unsent {
        "Sending…"
    } else if stands {
        asked
    } else {
        asking
    };
    let button = Button::new(id, label, LiveIntent::Act(offer.act())).primary_if(offer == Offer::Rematch);
    vec![new, aside.weight(1.3), button.enabled(!is_unsent && game.check_act(&offer.act()).is_ok()).weight(2.0)]
}

pub fn title(game: &LiveGame) -> &'static str {
    match (game.connection, game.state()) {
        _ if game.ticket.is_missing => "Unfinished",
        (ConnectionState::Failing(_), _) => "Offline",
        (ConnectionState::Connecting, _) | (_, None) => "Connecting…",
        _ if !game.ticket.unsent.is_empty() => "Sending…",
        (_, Some(state)) if state.is_withdrawn => "Withdrawn",
        (_, Some(state)) if state.is_open() => "Invitation",
        (_, Some(state)) if state.you.is_none() => "Watching",
        _ => "Live",
    }
}

/// What stays true until something else happens.
pub fn note(game: &LiveGame, time: u64) -> Option<String> {
    let summary = game.summary(time);
    if game.is_over() {
        None
    } else if summary.friends_offer.is_some() {
        Some(english::news(&LiveNews::FriendOffers(Offer::Draw)))
    } else if summary.is_withdrawn || (summary.is_open && summary.friend.is_none()) {
        Some(english::news(&LiveNews::Entered(Box::new(summary))))
    } else if summary.is_open {
        Some(format!("Invited {}. {}", english::ago(summary.made), english::clock_terms(summary.control)))
    } else {
        english::standstill(&summary.clock?).map(Into::into)
    }
}
