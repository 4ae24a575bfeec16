use super::grammar::{count, list, paragraph, sentence};
use super::{Detail, Party, board, capital, coach, games, learning, live, openings, prompts, reviews, swapping};
use super::{estimates, hints};
use crate::archive::{Players, Scene};
use crate::session::{Bookmark, COMMANDS, Command, Hint, LinkNote, Remark, Situation, Topic};

pub const ROOM_IS_LOCAL: &str = "This link leads to your own computer, so a friend on another cannot open it.";

pub fn remark(remark: &Remark, detail: Detail) -> String {
    match remark {
        Remark::Greeting(scene) => greeting(scene),
        Remark::NewGame(scene) => {
            let start = board::does(scene.players, scene.opener(), "start");
            paragraph([
                Some(format!("New game{}{}. {start}.", board::variant(scene.game()), board::rung(scene.players))),
                board::own_colour(scene.players),
            ])
        }
        Remark::Opened { scene, note, keeps_own_game } => paragraph([
            Some(format!("Opened {} after {}.", scene.game().title(), count(scene.line.len(), "move"))),
            note.map(link_note),
            Some(board::last_move(scene)),
            Some(board::turn_or_result(scene)),
            keeps_own_game.then(|| "Your own game is kept: type continue.".into()),
        ]),
        Remark::Played(scene) => played(scene),
        Remark::PlayedUnsent(scene) => board::played(scene).unwrap_or_default(),
        Remark::Swapped(scene) => board::swapped(scene),
        Remark::SideLine(scene) => format!("Side line. {}", played(scene)),
        Remark::TookBack(cells, scene) => format!("Took back {}. {}", list(cells), board::turn_or_result(scene)),
        Remark::TookBackSwap(scene) => format!("Took back the swap. {}", board::turn_or_result(scene)),
        Remark::Followed(scene) => {
            format!("Another window changed the board. {} {}", board::last_move(scene), board::turn_or_result(scene))
        }
        Remark::Forked => "Another window made a different move. Both games are kept.".into(),

        Remark::Status { scene, situation: place, with_threats, has_last_move } => paragraph([
            Some(board::status(scene, *has_last_move)),
            place.as_ref().map(situation),
            with_threats.then(|| board::threats(scene)),
        ]),
        Remark::Board(pieces) => board::board(pieces),
        Remark::Part(pieces, part) => board::part(pieces, *part),
        Remark::Prompt(prompt) => prompts::prompt(*prompt),
        Remark::WhatNow(prompt) => format!("{} Type help for all the commands.", prompts::prompt(*prompt)),
        Remark::Repeated(events) => paragraph(events.iter().map(|event| super::words(event, detail))),
        Remark::BriefSwitched(true) => "Brief words are on. Type ? when you want to know what to type.".into(),
        Remark::BriefSwitched(false) => "Brief words are off.".into(),
        Remark::Meaning(term) => learning::meaning(term),
        Remark::Glossary => learning::terms(),
        Remark::Exploring(scene) => openings::exploring(scene),
        Remark::Openings(position, moves) => openings::openings(position, moves),
        Remark::SettingUp(set_up) => openings::set_up(set_up),
        Remark::SetUpStatus(set_up) => format!("{} {}", openings::set_up(set_up), board::board(&set_up.pieces)),
        Remark::Suggestion(suggestion) => learning::suggestion(suggestion),
        Remark::LastMove(scene) => board::last_move(scene),
        Remark::Moves(scene, start) => board::moves(scene, *start),
        Remark::Rules(game) => board::rules(*game),
        Remark::Size(game) => board::size(*game),
        Remark::Help(None) => help(),
        Remark::Help(Some(name)) => {
            let command = COMMANDS.iter().find(|command| command.name == *name);
            command.map_or_else(help, |command| format!("{}: {}.", usage(command), command.purpose))
        }
        Remark::LinkIsLocal => "This link leads to your own computer, so a friend cannot open it in a browser. \
                                They can paste it into their own Fourfold."
            .into(),
        Remark::LinkIsDue => "Type copy for the link to send.".into(),
        Remark::Link(link) => format!("Link: {link}"),
        Remark::MoveList(line) => format!("Moves: {line}"),

        Remark::Connecting => "Connecting…".into(),
        Remark::Live(news) => live::news(news),
        Remark::LiveElsewhere(game, news) => live::from_elsewhere(*game, news),
        Remark::WayToLive(number) => format!("Type live {number} to go there."),
        Remark::RoomIsLocal => ROOM_IS_LOCAL.into(),
        Remark::Result(scene) => board::turn_or_result(scene),
        Remark::CaughtUp(scene) => format!("{} {}", board::last_move(scene), board::turn_or_result(scene)),
        Remark::LiveGames(games) => live::live_games(games),
        Remark::Server(address) => format!("Links lead to {address}, and live games are held there."),

        Remark::HintIsFor(side) => format!("It is {0}'s move here, so imagine that you are {0}.", board::side(*side)),
        Remark::Hint(Hint::Move, side, advice) => hints::hinted_move(advice, Party::you(*side), detail),
        Remark::Hint(_, side, advice) => hints::idea(advice, Party::you(*side), detail),
        Remark::EstimatedHint(hint, side, position, estimate) => {
            estimates::hint(*hint, Party::you(*side), position, estimate)
        }
        Remark::Estimates(mover, position, estimate) => estimates::estimates(*mover, position, estimate),
        Remark::FairOpening(cell, outlook) => swapping::fair_opening(*cell, *outlook),
        Remark::SwapAdvised(outlook) => swapping::advice(*outlook),
        Remark::LineStep(chapter, moves) => coach::line_step(chapter, *moves, detail),
        Remark::Analysis(mover, position, analysis) => board::analysis(*mover, position, analysis),
        Remark::Threats(scene) => board::threats(scene),
        Remark::AnalysisSwitched(is_on) => {
            if *is_on { "Analysis is on. Each move shows who then wins, and how soon." } else { "Analysis is off." }
                .into()
        }
        Remark::EstimatesSwitchedOn => {
            "Analysis is on. A percentage is the mover's estimated share of the points.".into()
        }
        Remark::ThreatsSwitched(is_on) => if *is_on { "Threats are shown." } else { "Threats are hidden." }.into(),
        Remark::HiddenUntilSolved => "In an exercise, that stays hidden until you have solved it.".into(),
        Remark::Stepped(study, review) => paragraph([
            Some(sentence(bookmark(study.bookmark()))),
            if study.shown.line.len() > study.start { board::played(&study.shown) } else { None },
            review.as_ref().and_then(|review| reviews::note(study, review, detail)),
        ]),
        Remark::Reviewed(study, review) => reviews::summary(study, review, detail),
        Remark::Errors(game, review) => reviews::all_errors(game, review),

        Remark::Set(brief) => paragraph([learning::heading(brief), Some(learning::task(brief))]),
        Remark::Correct(grade) => format!("Yes. {}", capital(coach::merits(grade))),
        Remark::Solved(grade) => format!("Solved. {}", capital(coach::merits(grade))),
        Remark::WinsIn(moves) => format!("Win in {moves}."),
        Remark::Held => "Solved. You held the draw.".into(),
        Remark::LessonDone(place) => format!("Lesson {} is done.", place.lesson + 1),
        Remark::DrillDone => "That was the last opening that is due.".into(),
        Remark::CourseDone => "That was the last lesson.".into(),
        Remark::Lessons(game, progress) => learning::lessons(*game, progress),
        Remark::Themes(progress, drills) => learning::themes(progress, drills),
        Remark::Rating(game, history) => learning::rating(*game, history),
        Remark::Rerated(history) => learning::rating_change(history),
        Remark::BetterMatch(level, run) => learning::better_match(*level, *run),
        Remark::NoMoreErrors => "That was the last one. Back to the review.".into(),

        Remark::Tally(players, results) => games::tally(*players, *results),
        Remark::TallyReset => "The score starts afresh. Type restore to undo that.".into(),
        Remark::ResetUndone(rivalry, results) => {
            let [red, yellow] = rivalry.players;
            format!(
                "The reset is undone. {}: {}",
                rivalry.game.title(),
                games::tally(Players { red, yellow }, *results)
            )
        }
        Remark::Games { count, newest, totals } => games::games(*count, newest, totals),
        Remark::Deleted(game) => format!("Deleted: {} Restore undoes that.", games::listing(game)),
        Remark::Restored(game) => format!("Restored: {}", games::listing(game)),
        Remark::Exported(place) => format!("Your games are saved as {place}."),
        Remark::Imported(imported) => games::imported(*imported),
    }
}

fn link_note(note: LinkNote) -> String {
    match note {
        LinkNote::Old => "The game has gone on since that link.".into(),
        LinkNote::Corrected => "Your friend has changed their last move.".into(),
        LinkNote::MovedForYou => "The link has a move for your side that was not made here.".into(),
        LinkNote::Differs(number) => {
            format!("The link differs from your game at move {number}, so it is kept as a second game.")
        }
    }
}

fn greeting(scene: &Scene) -> String {
    let (title, players) = (scene.game().title(), scene.players);
    paragraph([
        Some(format!("{title}. {}{}.", board::versus(players), board::rung(players))),
        Some(board::turn_or_result(scene)),
        board::own_colour(players),
    ])
}

fn played(scene: &Scene) -> String {
    paragraph([board::played(scene), scene.is_over().then(|| board::turn_or_result(scene))])
}

fn situation(situation: &Situation) -> String {
    match situation {
        Situation::Studying(place) => sentence(bookmark(*place)),
        Situation::FindingPuzzle => "Finding a puzzle.".into(),
        Situation::Exercising(brief) => learning::task(brief),
        Situation::Live(summary) => live::standing(summary),
        Situation::Exploring => "You are browsing the openings.".into(),
        Situation::Showing => "This is a line of best play. Type done to go back.".into(),
    }
}

/// "Move 3 of 12".
pub fn bookmark(bookmark: Bookmark) -> String {
    match bookmark {
        Bookmark::SideLine { after: 0 } => "Side line from the start".into(),
        Bookmark::SideLine { after } => format!("Side line after move {after}"),
        Bookmark::Move { number: 0, .. } => "Start of the game".into(),
        Bookmark::Move { number, of } => format!("Move {number} of {of}"),
    }
}

/// For a heading, with little room.
pub fn short_bookmark(place: Bookmark) -> String {
    match place {
        Bookmark::SideLine { .. } => "Side line".into(),
        Bookmark::Move { number: 0, .. } => "The start".into(),
        Bookmark::Move { .. } => bookmark(place),
    }
}

/// "jump N".
pub fn usage(command: &Command) -> String {
    paragraph([Some(command.name.into()), (!command.arguments.is_empty()).then(|| command.arguments.into())])
}

pub fn topic(topic: Topic) -> &'static str {
    match topic {
        Topic::Reading => "Reading the board",
        Topic::Playing => "Playing",
        Topic::Live => "Playing a friend live",
        Topic::Learning => "Learning",
        Topic::Keeping => "Sharing and keeping games",
    }
}

/// A line for each topic.
fn help() -> String {
    let groups = COMMANDS.chunk_by(|a, b| a.topic == b.topic).map(|group| {
        format!(
            "{}: {}.\n",
            topic(group[0].topic),
            group.iter().map(|command| command.name).collect::<Vec<_>>().join(", ")
        )
    });
    format!(
        "Type a move, or the start of a command.\n{}For more on one, or on a term of the glossary, type it after help.",
        groups.collect::<String>()
    )
}
