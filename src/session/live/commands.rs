//! Going to a live game, what the player asks of it, and what its connection reports.

use super::address::page_address;
use super::{Invitation, LiveNews};
use crate::archive::{GameId, ServerAddress, Ticket};
use crate::connection::{Outage, Report, Update};
use crate::protocol::{ActKind, Denial, Token};
use crate::session::{Activity, Changed, Handled, LiveIntent, Pick, Refusal, Remark, Session, going};

pub fn carry_out(session: &mut Session, intent: LiveIntent) -> Handled {
    let time = session.live.time();
    let remark = match intent {
        LiveIntent::Invite(terms) => {
            let server = page_address(&session.page()).ok_or(Refusal::NoServer(Outage::Silent, session.page()))?;
            return Ok(enter(session, Ticket::new(server, Token::random(), Some(terms))));
        }
        LiveIntent::Resume(pick) => {
            let game = match pick {
                Pick::Number(number) => session.live.listed().nth(number.wrapping_sub(1)),
                Pick::Id(id) => session.live.get(id),
            };
            return Ok(enter(session, game.ok_or(Refusal::NoSuchGame)?.ticket.clone()));
        }
        LiveIntent::Act(ActKind::Decline) => return answer(session, false),
        LiveIntent::Act(kind) => return act(session, kind),
        LiveIntent::Accept => return answer(session, true),
        LiveIntent::List => Remark::LiveGames(session.live.listed().map(|game| game.summary(time)).collect()),
        LiveIntent::Clock => {
            let timed = || session.live.listed().find(|game| game.is_being_played() && game.clock(time).is_some());
            Remark::Live(LiveNews::Clock(session.live_game().or_else(timed).ok_or(Refusal::NotLive)?.clock(time)))
        }
        LiveIntent::Server(None) => Remark::Server(session.page()),
        LiveIntent::Server(Some(_)) if session.given_page.is_some() => {
            return Err(Refusal::ServerIsGiven(session.page()));
        }
        LiveIntent::Server(Some(text)) => {
            let address = page_address(&text).or_else(|| page_address(&format!("https://{text}")));
            let address = address.ok_or(Refusal::NotAnAddress)?;
            session.context.archive.server.replace(ServerAddress(address.clone()));
            Remark::Server(address)
        }
    };
    session.context.say(remark);
    Ok(Changed::Nothing)
}

/// The offer in the game that the player is at, or if they are at none, the one that they were told of.
fn answer(session: &mut Session, accepts: bool) -> Handled {
    let offering = || session.live.listed().find(|game| game.friends_offer().is_some());
    let game = session.live_game().or_else(offering).ok_or(Refusal::NotLive)?;
    let (id, offer) = (game.id(), game.friends_offer().ok_or(Refusal::NoOffer)?);
    let went = if session.activities.live().is_none() { go_to(session, id) } else { Changed::Nothing };
    Ok(act(session, if accepts { offer.act() } else { ActKind::Decline })?.max(went))
}

/// It is for the game that the player is at, and brings that back on to the board.
pub fn act(session: &mut Session, kind: ActKind) -> Handled {
    let id = session.activities.live().ok_or(Refusal::NotLive)?;
    session.live.get_mut(id).act(&mut session.context, kind)?;
    let from = session.shown().line.clone();
    session.activities.return_to_game();
    Ok(Changed::by_going(&from, &session.shown().line))
}

/// With the player's ticket, if they have one for just that server.
pub fn follow(session: &mut Session, Invitation { server, room }: Invitation, wants_seat: bool) -> Changed {
    let tickets = session.archive().tickets.latest_first().into_iter();
    let known =
        tickets.filter(|ticket| ticket.server == server && ticket.room == room).max_by_key(|ticket| ticket.has_claim());
    let ticket = known.cloned().unwrap_or_else(|| Ticket::new(server, room, None));
    let id = take_up(session, ticket);
    let game = session.live.get_mut(id);
    if wants_seat && !game.ticket.has_claim() {
        game.join(&mut session.context);
    }
    go_to(session, id)
}

pub fn enter(session: &mut Session, ticket: Ticket) -> Changed {
    let id = take_up(session, ticket);
    go_to(session, id)
}

/// A secret is stored before any server sees it.
fn take_up(session: &mut Session, ticket: Ticket) -> GameId {
    let id = ticket.id();
    if session.archive().tickets.get(id).is_none() {
        session.context.archive.tickets.keep(ticket.clone(), &mut session.context.archive.games);
    }
    session.live.add(ticket, session.game());
    id
}

fn go_to(session: &mut Session, id: GameId) -> Changed {
    going::return_to_own_game(session);
    session.activities.push(Activity::Live(id));
    going::introduce(session);
    Changed::Board
}

pub fn hear(session: &mut Session, Report { url, time, update }: Report) -> Handled {
    let in_view = session.live_in_view();
    let Session { context, activities, live, .. } = session;
    let Some(game) = live.games.iter_mut().find(|game| game.invitation().socket_url() == url) else {
        return Ok(Changed::Nothing);
    };
    let id = game.id();
    if let Update::Failed(outage) = update
        && game.state().is_none()
    {
        let is_invitation = game.ticket.terms.is_some();
        if is_invitation || outage == Outage::Refused(Denial::NoSuchRoom) {
            return give_up(session, id, outage, is_invitation);
        }
    }
    let news = game.hear(context, update, time, in_view == Some(id));
    if activities.live() == Some(id)
        && activities.under_top().is_some_and(Activity::is_game)
        && let Activity::Studying(study) = activities.top_mut()
    {
        study.extend(&game.shown);
    }
    live.tell_from_elsewhere(context, id, news);
    Ok(Changed::Nothing)
}

/// For a room that was never seen. Nobody has had the link of an invitation that got no answer, so it can go.
fn give_up(session: &mut Session, id: GameId, outage: Outage, is_invitation: bool) -> Handled {
    let mut ticket = session.live.get_mut(id).ticket.clone();
    let (server, was_at_it) = (ticket.server.clone(), session.activities.live() == Some(id));
    if was_at_it {
        session.activities.remove_live();
    }
    session.live.games.retain(|game| game.id() != id);
    if is_invitation {
        session.context.archive.tickets.remove(id);
    } else {
        ticket.unsent.clear();
        session.context.archive.tickets.keep(ticket, &mut session.context.archive.games);
    }
    if was_at_it {
        session.context.refuse(match outage {
            Outage::Refused(reason) => Refusal::Denied(reason),
            _ => Refusal::NoServer(outage, server),
        });
    }
    Ok(if was_at_it { Changed::Board } else { Changed::Nothing })
}
