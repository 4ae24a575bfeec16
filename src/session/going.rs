//! The ways from one use of the board to another.

use super::Source;
use super::boards::Leaving;
use super::exploring::OPENINGS;
use super::{
    Activity, Changed, Destination, Event, Handled, Invitation, LessonPlace, Link, Refusal, Remark, Session, exploring,
    live, opening, puzzling, setting_up, stepping, upkeep,
};
use crate::archive::{GameId, Player, Players, RecordKind, Slot};
use crate::opponents::{Level, NoSuchLevel};
use crate::rules::{Game, MoveError};

pub fn go(session: &mut Session, destination: Destination) -> Handled {
    let game = session.game();
    match destination {
        Destination::Play => Ok(return_to_game(session)),
        Destination::Game(game) => Ok(change_game(session, game)),
        Destination::Size(size) => vary(session, session.own_game().with_size(size)?),
        Destination::SwapRule(is_on) => vary(session, session.own_game().with_swap(is_on)?),
        Destination::Opponent(opponent) => {
            let opponent = Player::named(session.own_game(), &opponent.id())?;
            let side = session.boards.own_side(session.archive(), game);
            seat(session, Players::against(side, opponent))
        }
        Destination::Seats(players) => seat(session, players),
        Destination::Start(seat) => {
            check_players(seat.game, seat.players)?;
            let from = session.shown().line.clone();
            session.boards.start(&mut session.context, seat);
            return_to_own_game(session);
            Ok(Changed::by_going(&from, &session.shown().line))
        }
        Destination::Link(text) => open(session, &text, true),
        Destination::Address(text) => open(session, &text, false),
        Destination::Continue => continue_game(session),
        Destination::Puzzle if exploring::has_drilled_all(session) => {
            session.context.say(Remark::DrillDone);
            Ok(go_up(session))
        }
        Destination::Puzzle => {
            let game = game.plain();
            let slot = puzzling::usual_slot(session.archive(), game);
            if session.activities.puzzle_slot() != Some(slot) {
                return Ok(go_to_puzzle(session, game, slot));
            }
            let activity = puzzling::next(&mut session.context, game, slot);
            Ok(begin(session, activity))
        }
        Destination::Daily => Ok(go_to_puzzle(session, game, Slot::Daily)),
        Destination::Openings(line) => exploring::begin(session, line),
        Destination::SetUp => Ok(setting_up::begin(session)),
        Destination::Analysis => setting_up::analyse(session),
        Destination::PlayOn => play_on(session),
        Destination::Theme(game, theme) => {
            puzzling::pick_theme(&mut session.context.archive, game.plain(), theme)?;
            Ok(go_to_puzzle(session, game, theme.map_or(Slot::Ranked, Slot::Theme)))
        }
        Destination::Lesson(game, number) => {
            let place = LessonPlace::resume(&session.archive().learning.progress(game), game, number)?;
            let activity = place.activity(&mut session.context);
            Ok(begin(session, activity))
        }
        Destination::Stored(pick) => {
            let record = upkeep::pick(session.archive(), &session.boards, pick)?;
            let (id, row) = (record.id(), record.row().clone());
            if !row.is_over() {
                return Ok(take_up(session, id));
            }
            let study = stepping::review_of(session, Some(id), row)?;
            begin(session, Activity::Studying(Box::new(study)));
            Ok(Changed::WholeBoard)
        }
    }
}

fn go_to_puzzle(session: &mut Session, game: Game, slot: Slot) -> Changed {
    let activity = puzzling::in_hand_or_next(&mut session.context, game.plain(), slot);
    begin(session, activity)
}

/// The player has the side to move, against the level that they last played.
fn play_on(session: &mut Session) -> Handled {
    let contest = match session.activity() {
        Activity::SettingUp(set_up) => set_up.contest()?,
        Activity::Exploring(explorer) => explorer.shown.contest.clone(),
        Activity::Studying(study) if session.activities.is_on_set_up() => study.shown.contest.clone(),
        _ => return Err(Refusal::NoPositionToPlay),
    };
    if contest.is_over() {
        return Err(MoveError::GameOver.into());
    }
    session.check_fair_play(&contest.position())?;
    let usual = session.boards.record_of(session.archive(), contest.game()).scene().players;
    let level = [usual.red, usual.yellow].into_iter().find(|player| matches!(player, Player::Computer(_)));
    let players = Players::against(contest.side_to_move(), level.unwrap_or(Player::Computer(Level::Medium)))
        .in_game(contest.game());
    session.boards.start_from(&mut session.context.archive, &contest, players);
    return_to_own_game(session);
    introduce(session);
    Ok(Changed::Board)
}

/// Goes on with a stored game.
fn take_up(session: &mut Session, id: GameId) -> Changed {
    if let Some(ticket) = session.archive().tickets.of_game(id) {
        return live::enter(session, ticket.clone());
    }
    let from = session.shown().line.clone();
    session.boards.sit_at(&mut session.context.archive, id, Leaving::ByChoice);
    return_to_own_game(session);
    introduce(session);
    Changed::by_going(&from, &session.shown().line)
}

/// Puts a puzzle, a lesson or a stored game in the place of any other.
pub fn begin(session: &mut Session, activity: Activity) -> Changed {
    let is_study = matches!(activity, Activity::Studying(_));
    match &activity {
        Activity::Exercising(exercise) if matches!(exercise.source, Source::Puzzle(OPENINGS, _)) => {
            session.activities.return_to_openings()
        }
        _ => session.activities.return_to_game(),
    }
    session.activities.push(activity);
    // A review speaks once it is graded.
    if !is_study {
        introduce(session);
    }
    Changed::Board
}

/// Out of what is on the board, to what it was reached from.
pub fn go_up(session: &mut Session) -> Changed {
    if let Activity::Live(_) = session.activity() {
        let changed = return_to_own_game(session);
        introduce(session);
        return changed;
    }
    if matches!(session.activity(), Activity::Studying(study) if study.strays_from_review()) {
        return stepping::leave_side_line(session);
    }
    let from = session.shown().line.clone();
    let left = session.activities.pop();
    session.context.events.push(Event::WentBack);
    introduce(session);
    match (left, session.activity()) {
        // A line was only a look aside, so a hint that was given still stands.
        (Some(Activity::Showing(_)), _) => Changed::Place,
        (_, Activity::Exercising(_)) => Changed::Board,
        _ => Changed::by_going(&from, &session.shown().line),
    }
}

/// Says what is on the board.
pub fn introduce(session: &mut Session) {
    let Session { context, boards, activities, live, .. } = session;
    match activities.top_mut() {
        Activity::Playing => boards.greet(context),
        &mut Activity::Live(id) => live.introduce(context, id),
        Activity::Studying(study) => study.tell_place(context),
        Activity::Exercising(exercise) => exercise.present(context),
        Activity::Exploring(explorer) => explorer.introduce(context),
        Activity::SettingUp(set_up) => context.events.push(Event::Spoken(Remark::SettingUp(set_up.clone()))),
        Activity::FindingPuzzle(_) | Activity::Showing(_) => {}
    }
}

fn return_to_game(session: &mut Session) -> Changed {
    let from = session.shown().line.clone();
    session.activities.return_to_game();
    introduce(session);
    Changed::by_going(&from, &session.shown().line)
}

/// A live game that is left for it is one `continue` away.
pub fn return_to_own_game(session: &mut Session) -> Changed {
    if let Some(game) = session.live_game() {
        session.boards.left_live = game.is_going_on().then(|| game.id());
    }
    let from = session.shown().line.clone();
    session.activities.return_to_own_game();
    Changed::by_going(&from, &session.shown().line)
}

fn change_game(session: &mut Session, game: Game) -> Changed {
    let slot = session.activities.puzzle_slot();
    let id = session.boards.record_of(session.archive(), game).id();
    session.boards.sit_at(&mut session.context.archive, id, Leaving::ByChoice);
    return_to_own_game(session);
    let game = session.game();
    match slot {
        Some(Slot::Daily) => go_to_puzzle(session, game, Slot::Daily),
        Some(_) => go_to_puzzle(session, game, puzzling::usual_slot(session.archive(), game)),
        None => {
            introduce(session);
            Changed::WholeBoard
        }
    }
}

/// Puts the player's own game on this board, unless it is there. Puzzles go on, on that board.
fn vary(session: &mut Session, game: Game) -> Handled {
    if game != session.own_game() {
        let seat = session.boards.next_seat(session.archive(), game);
        let games = &mut session.context.archive.games;
        let id = games.begin(games.moved_to(game, seat), None);
        session.boards.sit_at(&mut session.context.archive, id, Leaving::ByChoice);
        session.context.events.push(Event::Cleared);
    }
    Ok(change_game(session, game))
}

fn seat(session: &mut Session, players: Players) -> Handled {
    let game = session.own_game();
    check_players(game, players)?;
    let record = session.boards.record_of(session.archive(), game);
    // A level's reply would be a hint by another name.
    if record.kind() != RecordKind::Here && players != Players::TWO_HUMANS && !players.has(Player::Friend) {
        session.check_fair_play(&record.scene().position())?;
    }
    let returned = return_to_own_game(session);
    if game.kind() != session.boards.kind() {
        let id = session.boards.record_of(session.archive(), game).id();
        session.boards.sit_at(&mut session.context.archive, id, Leaving::ByChoice);
    }
    Ok(session.boards.seat(&mut session.context, players).max(returned))
}

/// A link from the address bar may have been opened by a program, so it takes no seat.
fn open(session: &mut Session, text: &str, is_by_hand: bool) -> Handled {
    if let Some(invitation) = Invitation::parse(text, &session.page()) {
        return Ok(live::follow(session, invitation?, is_by_hand));
    }
    let (link, from) = (Link::parse_typed(text, session.game())?, session.shown().line.clone());
    opening::open(&mut session.boards, &mut session.context, &link);
    return_to_own_game(session);
    Ok(Changed::by_going(&from, &session.shown().line))
}

/// The unfinished game under study; else the game in progress; and from that, the one before it.
fn continue_game(session: &mut Session) -> Handled {
    let studied = session.activities.study().and_then(|study| session.archive().games.get(study.source?));
    if let Some(record) = studied.filter(|record| !record.scene().is_over()) {
        return Ok(take_up(session, record.id()));
    }
    match session.activity() {
        Activity::Playing if let Some(game) = session.left_live() => Ok(live::enter(session, game.ticket.clone())),
        Activity::Playing => {
            let from = session.shown().line.clone();
            session.boards.go_back(&mut session.context.archive)?;
            introduce(session);
            Ok(Changed::by_going(&from, &session.shown().line))
        }
        Activity::Live(_) => Ok(go_up(session)),
        _ => Ok(return_to_game(session)),
    }
}

pub fn turn_page(session: &mut Session, place: LessonPlace, forwards: bool) -> Handled {
    let next = if forwards { place.next() } else { Some(place.previous().ok_or(Refusal::FirstStep)?) };
    let Some(next) = next else {
        session.context.say(Remark::CourseDone);
        return Ok(go_up(session));
    };
    Ok(turn_to(session, next))
}

/// A lesson that a comment led to goes back to that comment.
pub fn turn_to(session: &mut Session, place: LessonPlace) -> Changed {
    let activity = place.activity(&mut session.context);
    session.activities.push_aside(activity);
    introduce(session);
    Changed::Board
}

fn check_players(game: Game, Players { red, yellow }: Players) -> Result<(), NoSuchLevel> {
    [red, yellow].into_iter().try_for_each(|player| Player::named(game, &player.id()).map(drop))
}
