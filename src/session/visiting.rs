//! Going into a live room, and what the other commands mean while in one.

use super::live::{Gone, page_address};
use super::{Activity, Aid, Done, Event, Intent, Invitation, Live, LiveIntent, Outage, Refusal, Remark, Standpoint};
use crate::archive::Ticket;
use crate::protocol::{Denial, Signal, Terms, Token, Wish};

pub fn carry_out(now: &mut Standpoint, visit: LiveIntent) -> Done {
    match visit {
        LiveIntent::Invite(terms) => {
            let server = page_address(&now.page()).ok_or(Refusal::NoServer(Outage::Silent(now.page())))?;
            enter(now, Ticket::new(server, Token::random(), Wish::Invite(terms)));
        }
        LiveIntent::Resume(number) => {
            enter(now, (*now.live_games().get(number.wrapping_sub(1)).ok_or(Refusal::NoSuchGame)?).clone())
        }
        LiveIntent::List => now
            .context
            .say(Remark::LiveGames(now.live_games().into_iter().filter_map(Ticket::unfinished).cloned().collect())),
        LiveIntent::Propose(deed) => {
            now.playing.live.as_mut().ok_or(Refusal::NotLive)?.propose(deed)?;
            now.activity = Activity::Playing;
        }
        LiveIntent::Server(None) => now.context.say(Remark::Server(now.page())),
        LiveIntent::Server(Some(_)) if now.given_page.is_some() => return Err(Refusal::ServerIsGiven(now.page())),
        LiveIntent::Server(Some(text)) => {
            let address = page_address(&text)
                .or_else(|| page_address(&format!("https://{text}")))
                .ok_or(Refusal::NotAnAddress)?;
            now.context.archive.set_server(address.clone());
            now.context.say(Remark::Server(address));
        }
    }
    Ok(())
}

/// With the player's ticket if they have one for just that server.
pub fn follow(now: &mut Standpoint, Invitation { server, room }: Invitation) {
    let known =
        now.archive().tickets().into_iter().find(|ticket| (&ticket.server, &ticket.room) == (&server, &room)).cloned();
    enter(now, Ticket { wish: Wish::Sit, ..known.unwrap_or_else(|| Ticket::new(server, room, Wish::Sit)) });
}

pub fn enter(now: &mut Standpoint, ticket: Ticket) {
    now.activity = Activity::Playing;
    if now.playing.live.as_ref().is_some_and(|live| live.ticket.id() == ticket.id()) {
        return now.playing.greet(&mut now.context);
    }
    let game = if let Wish::Invite(Terms { game, .. }) = ticket.wish { game } else { now.game() };
    now.context.archive.keep_ticket(ticket.clone());
    now.context.say(Remark::Connecting);
    let live = Live::new(ticket, game);
    now.playing.leave_live();
    now.playing.switch_to(live.shown.game());
    now.playing.live = Some(Box::new(live));
}

pub fn hear(now: &mut Standpoint, signal: Signal) -> Done {
    let Some(live) = &mut now.playing.live else { return Ok(()) };
    let (was_over, told) = (live.is_over(), now.context.events.len());
    let Err(Gone(refusal)) = live.hear(&mut now.context, signal) else {
        let (game, is_rematch) = (live.shown.game(), was_over && !live.is_over());
        now.playing.switch_to(game);
        if is_rematch {
            now.activity = Activity::Playing;
        } else if now.live_on_board().is_none() {
            now.context
                .events
                .extract_if(told.., |event| matches!(event, Event::Moved(..) | Event::Cleared))
                .for_each(drop);
        }
        return Ok(());
    };
    // After an upgrade, the seat will still be there.
    if live.ticket.seen.is_none() || refusal == Refusal::Denied(Denial::NoSuchRoom) {
        now.context.archive.drop_ticket(live.ticket.id());
    }
    now.playing.live = None;
    Err(refusal)
}

/// Why a live game that is on the board does not allow this.
pub fn objection(live: &Live, intent: &Intent) -> Option<Refusal> {
    match intent {
        Intent::Undo | Intent::Redo => Some(Refusal::NoUndoLive),
        Intent::Step(_)
        | Intent::Browse(_)
        | Intent::Aid(Aid::Hint | Aid::Why | Aid::Review | Aid::ToggleAnalysis | Aid::ToggleThreats) => {
            (!live.is_over()).then_some(Refusal::NoCoachLive)
        }
        _ => None,
    }
}
