//! Two players and a watcher, with stalls, cuts, delays, restarts and wandering off, checked at every step.
//! `LIVE_RUNS` and `LIVE_SEED` set other runs.

use crate::world::{RED, STEP, WATCHER, World, YELLOW};
use fourfold::Random;
use fourfold::protocol::{ActKind, State};
use fourfold::rules::{Cell, Ruling, Side};
use fourfold::server::{AT_BOARD_FOR, WAIT_AFTER_RESTART};
use fourfold::session::{Event, Intent, LiveIntent, LiveNews, Pick, Refusal, Remark};
use rand::RngExt;
use rand::seq::IndexedRandom;

const LENGTH: u64 = 600_000;
const LONGEST_DELAY: u64 = 600;

struct Run {
    world: World,
    random: Random,
    /// The server's state at the last step.
    last: State,
    /// Each move that a player made: the round, the ply and the cell.
    made: Vec<(u32, usize, Cell)>,
    /// The last state of each round that has ended.
    endings: Vec<State>,
    last_at_board: [u64; 2],
    /// Since when the server has been unable to store.
    failing_since: Option<u64>,
    /// For each player: when the server last started, until they are back.
    awaited_since: [Option<u64>; 2],
    /// For each player: the last turn of which they were told, or which they saw.
    knows_of_turn: [Option<(u32, usize)>; 2],
}

impl Run {
    fn happens_every(&mut self, milliseconds: u64) -> bool {
        self.random.random_range(0..milliseconds) < STEP
    }

    fn make_trouble(&mut self) {
        for person in [RED, YELLOW, WATCHER] {
            if self.happens_every(25_000) {
                self.world.stall(person);
            } else if self.happens_every(40_000) {
                self.world.cut(person);
            } else if self.happens_every(20_000) {
                self.world.delays[person] = self.random.random_range(0..=LONGEST_DELAY);
            } else if self.happens_every(90_000) {
                self.world.reload(person);
            } else if self.happens_every(if self.world.is_offline[person] { 8000 } else { 90_000 }) {
                self.world.set_offline(person, !self.world.is_offline[person]);
            }
        }
        if self.happens_every(if self.world.server.is_disk_full { 20_000 } else { 200_000 }) {
            self.world.server.is_disk_full ^= true;
        }
        if self.world.server.is_running() && self.happens_every(150_000) {
            self.world.kill_server();
        } else if !self.world.server.is_running() && self.happens_every(15_000) {
            self.start_server();
        }
    }

    fn start_server(&mut self) {
        self.world.server.start(self.world.time);
        self.awaited_since = [Some(self.world.time); 2];
    }

    fn let_act(&mut self, number: usize) {
        let is_on_board = self.world.people[number].session.live_on_board().is_some();
        let command = if !is_on_board && self.happens_every(6000) {
            let link = self.world.link();
            return self.world.people[number].type_in(&link);
        } else if self.happens_every(40_000) {
            *["continue", "lesson 1", "games 1", "open gfedcb", "review", "back"].choose(&mut self.random).unwrap()
        } else if is_on_board && self.happens_every(2500) {
            let commands = ["accept", "decline", "draw", "resign", "rematch", "move"];
            let weights = |&command: &&str| {
                if command == "move" {
                    60
                } else if command == "rematch" {
                    30
                } else {
                    1
                }
            };
            *commands.choose_weighted(&mut self.random, weights).unwrap()
        } else {
            return;
        };
        let person = &mut self.world.people[number];
        if command != "move" {
            return person.type_in(command);
        }
        let (position, round) = (person.session.shown().position(), person.game().state().map(|state| state.round));
        if person.session.awaits_person() {
            let cell = fourfold::opponents::pick(position.moves(), &mut self.random).unwrap();
            person.handle(Intent::Move(cell));
            assert!(person.game().is_unsent(&ActKind::Move(cell.letter().into())));
            self.made.push((round.unwrap(), position.ply(), cell));
        }
    }

    fn step(&mut self) {
        self.world.people.iter_mut().for_each(|person| person.events.clear());
        self.world.step();
        let state = self.world.state();
        self.check_moves(&state);
        self.check_clock(&state);
        [RED, YELLOW].into_iter().for_each(|player| self.check_news(player));
        self.last = state;
    }

    /// No move is taken back, and none comes from nowhere.
    fn check_moves(&mut self, state: &State) {
        if state.round == self.last.round {
            assert!(state.contest.continues(&self.last.contest));
        } else {
            assert!(self.last.contest.is_over());
            self.endings.push(self.last.clone());
        }
        let last = state.contest.line.moves().iter().enumerate().next_back();
        assert!(last.is_none_or(|(ply, &cell)| self.made.contains(&(state.round, ply, cell))));
    }

    fn check_clock(&mut self, state: &State) {
        let (time, server) = (self.world.time, &self.world.server);
        let is_failing = server.is_disk_full || !server.is_running();
        self.failing_since = if is_failing { self.failing_since.or(Some(time)) } else { None };
        let (before, now) = (self.last.clock.unwrap(), state.clock.unwrap());
        for player in [RED, YELLOW] {
            if self.world.people[player].session.live_on_board().is_some() {
                self.last_at_board[player] = time;
            }
            if now.has_started && !before.has_started {
                assert!(time - self.last_at_board[player] <= AT_BOARD_FOR + 2 * LONGEST_DELAY, "it started unawares");
            }
            self.awaited_since[player].take_if(|since| state.present[player] || time - *since >= WAIT_AFTER_RESTART);
            let is_excused =
                self.awaited_since[player].is_some() || self.failing_since.is_some_and(|since| time - since > 1000);
            if is_excused && state.round == self.last.round {
                // Each start takes one millisecond.
                assert!(now.left[player] + 1 >= before.left[player], "time was charged for the server's trouble");
            }
        }
    }

    /// Wherever the player is, they learn of each turn of theirs, and never under the wrong board.
    fn check_news(&mut self, player: usize) {
        let person = &self.world.people[player];
        let (game, is_on_board) = (person.game(), person.session.live_on_board().is_some());
        assert_eq!(game.ticket.side(), Some(Side::BOTH[player]), "a seat was lost");
        let is_about_board = |event: &Event| matches!(event, Event::Moved(..) | Event::Said(Remark::Played(_)));
        assert!(is_on_board || !person.events.iter().any(is_about_board));

        let state = game.state().unwrap();
        let is_call = |event: &Event| matches!(event, Event::Said(Remark::LiveElsewhere(_, news)) if news.contains(&LiveNews::YourMove));
        let turn = Some((state.round, state.contest.line.len()));
        if is_on_board || person.events.iter().any(is_call) {
            self.knows_of_turn[player] = turn;
        }
        assert!(!state.is_your_turn || self.knows_of_turn[player] == turn, "a turn came unannounced");
    }

    /// Once the troubles are over, everything has arrived and everybody agrees.
    fn check_ending(&mut self) {
        self.world.server.is_disk_full = false;
        if !self.world.server.is_running() {
            self.start_server();
        }
        for person in [RED, YELLOW, WATCHER] {
            self.world.set_offline(person, false);
            let link = self.world.link();
            self.world.people[person].type_in(&link);
        }
        self.world.delays = [STEP; 3];
        (0..30_000 / STEP).for_each(|_| self.step());
        self.world.until(|world| {
            world.people.iter().all(|person| person.game().state().unwrap().serial == world.state().serial)
        });

        let state = self.world.state();
        self.endings.push(state.clone());
        for person in &self.world.people {
            let seen = person.game().state().unwrap();
            assert!(person.game().ticket.unsent.is_empty());
            assert_eq!((&person.session.shown().contest, seen.score), (&state.contest, state.score));
        }
        for &(round, ply, cell) in &self.made {
            let contest = &self.endings[round as usize].contest;
            let was_too_late = contest.ruling.is_some() && contest.line.len() == ply;
            assert!(was_too_late || contest.line.moves()[ply] == cell, "a move was lost");
        }
        for player in [RED, YELLOW] {
            let games = self.world.people[player].session.games();
            let own: Vec<_> = games.iter().filter(|record| record.kind().own_side().is_some()).collect();
            let count = |winner| own.iter().filter(|record| record.row().winner() == winner).count() as u32;
            assert_eq!([Some(Side::Red), Some(Side::Yellow), None].map(count), state.score, "the stored games");
        }
    }

    fn check_coach(&mut self) {
        let person = &mut self.world.people[RED];
        let (id, line) = (person.game().id(), person.game().shown.line.clone());
        if person.game().is_being_played() && !line.is_empty() && !line.position().is_over() {
            person.type_in(&format!("open {line}"));
            person.type_in("hint");
            assert_eq!(person.events.last(), Some(&Event::Refused(Refusal::NoCoachLive)));
            person.handle(LiveIntent::Resume(Pick::Id(id)).into());
        }
    }
}

/// Returns each round's last state.
fn run(seed: u64) -> Vec<State> {
    let mut world = World::with_players(seed, "invite 1+2");
    world.say(WATCHER, &world.link());
    let mut run = Run {
        last: world.state(),
        world,
        random: fourfold::random(Some(seed)),
        made: Vec::new(),
        endings: Vec::new(),
        last_at_board: [0; 2],
        failing_since: None,
        awaited_since: [None; 2],
        knows_of_turn: [Some((0, 0)); 2],
    };
    for _ in 0..LENGTH / STEP {
        run.make_trouble();
        [RED, YELLOW, WATCHER].into_iter().for_each(|person| run.let_act(person));
        if run.happens_every(60_000) {
            run.check_coach();
        }
        run.step();
    }
    run.check_ending();
    run.endings
}

#[test]
fn random_troubles_break_no_promise() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (first, runs) = (setting("LIVE_SEED", 0), setting("LIVE_RUNS", 30));
    let attempt = |seed| std::panic::catch_unwind(|| run(seed)).unwrap_or_else(|_| panic!("run {seed} fails"));
    let endings: Vec<_> = (first..first + runs).flat_map(attempt).map(|state| state.contest).collect();
    let on_board = endings.iter().filter(|contest| contest.position().is_over()).count();
    let on_time = endings.iter().filter(|contest| matches!(contest.ruling, Some(Ruling::OutOfTime(_)))).count();
    assert!(
        on_board as u64 >= runs / 3 && on_time > 0,
        "of {} games, {on_board} ended on the board and {on_time} on time",
        endings.len()
    );
}
