//! Where a session starts: where the last one ended, unless the launch asks for something else.

use super::boards::Leaving;
use super::{
    Activity, Changed, Destination, Explorer, Handled, Invitation, LessonPlace, Link, Origin, Session, SetUp, going,
    live, opening, puzzling,
};
use crate::archive::{GameId, Player, Resumed};
use crate::rules::{Game, Line, Size};

/// What a launch asks for, in place of what was saved.
#[derive(Default)]
pub struct Launch {
    pub game: Option<Game>,
    pub size: Option<Size>,
    pub has_swap: Option<bool>,
    /// It must play the game.
    pub opponent: Option<Player>,
    pub moves: Option<Link>,
    /// A link that the player opened by hand, and so wants to join.
    pub room: Option<Invitation>,
    /// A link in the page's address.
    pub address: Option<String>,
    /// The link's game that this tab showed before a reload. Other tabs may have opened others since.
    pub own_game: Option<GameId>,
}

pub(super) fn apply(session: &mut Session, launch: Launch) -> Changed {
    if let Some(invitation) = launch.room {
        return live::follow(session, invitation, true);
    }
    if let Some(address) = launch.address {
        return going::go(session, Destination::Address(address)).unwrap_or_else(|refusal| {
            let changed = resume(session);
            session.context.refuse(refusal);
            changed
        });
    }
    if let Some(id) =
        launch.own_game.filter(|&id| session.archive().games.get(id).is_some_and(|game| !game.is_deleted()))
    {
        session.boards.sit_at(&mut session.context.archive, id, Leaving::ForAWhile);
        return greet(session);
    }
    let place = session.archive().place.value();
    let is_same_game = launch.game.is_none_or(|game| game.kind() == place.game.kind())
        && launch.size.is_none()
        && launch.has_swap.is_none();
    if is_same_game && launch.opponent.is_none() && launch.moves.is_none() {
        return resume(session);
    }
    let resumed = session.shown().line.clone();
    let outcome = set_up(session, launch);
    session.context.events.clear();
    let changed = greet(session).max(Changed::by_going(&resumed, &session.shown().line));
    if let Err(refusal) = outcome {
        session.context.refuse(refusal);
    }
    changed
}

fn greet(session: &mut Session) -> Changed {
    session.boards.greet(&mut session.context);
    Changed::by_going(&Line::new(session.game()), &session.shown().line)
}

fn resume(session: &mut Session) -> Changed {
    let place = session.archive().place.value();
    let mut changed = None;
    if let Some(ticket) = place.live.and_then(|id| session.archive().tickets.get(id)).cloned() {
        changed = Some(live::enter(session, ticket));
    }
    if let Some(activity) = place.resumed.and_then(|resumed| resumed_activity(session, resumed)) {
        session.context.events.clear();
        changed = Some(going::begin(session, activity));
    }
    changed.unwrap_or_else(|| greet(session))
}

fn resumed_activity(session: &mut Session, resumed: Resumed) -> Option<Activity> {
    Some(match resumed {
        Resumed::Puzzle(game, slot) => puzzling::in_hand_or_next(&mut session.context, game, slot),
        Resumed::Opening(contest) => Activity::Exploring(Explorer::new(contest)),
        Resumed::SetUp(pieces) => Activity::SettingUp(SetUp::new(pieces)),
        Resumed::Lesson(game, id, step) => LessonPlace::find(game, &id, step)?.activity(&mut session.context),
    })
}

fn set_up(session: &mut Session, Launch { game, size, has_swap, opponent, moves, .. }: Launch) -> Handled {
    if let Some(game) = moves.as_ref().map(|link| link.contest.game()).or(game) {
        session.boards.switch_to(game);
    }
    if moves.is_none() {
        for variation in [size.map(Destination::Size), has_swap.map(Destination::SwapRule)].into_iter().flatten() {
            going::go(session, variation)?;
        }
    }
    let Session { context, boards, .. } = session;
    let usual = boards.record(&context.archive).scene().players;
    if let Some(link) = &moves {
        opening::open(boards, context, link);
    }
    // A list of moves is played on against the usual opponent, and a link by two people.
    match (opponent, &moves) {
        (_, Some(link)) if link.contest.is_over() => Ok(Changed::Board),
        (Some(opponent), _) => going::go(session, Destination::Opponent(opponent)),
        (None, Some(Link { origin: Origin::List, contest })) if !usual.has(Player::Friend) => {
            going::go(session, Destination::Seats(usual.in_game(contest.game())))
        }
        (None, _) => Ok(Changed::Board),
    }
}
