//! Long random walks through every command, with restarts, kills and a second window, against a
//! plain model of what a player can rely on. `MODEL_WALKS` and `MODEL_SEED` set other walks.

use crate::table::Table;
use fourfold::Random;
use fourfold::archive::{GameId, Imported, Player, Players, RecordKind, Results, Scene, Settings, Slot};
use fourfold::coach::{Theme, course};
use fourfold::rules::{Game, Line, Side};
use fourfold::session::{Activity, COMMANDS, Event, Intent, Refusal, Remark, Source, Upkeep};
use fourfold::store::JOURNAL;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Debug)]
enum Act {
    Say(String),
    /// Plays the lowest legal move this many times, which soon ends a game.
    Rush(usize),
    /// Leaves the game this way, and comes straight back.
    Detour(&'static str),
    Volume(u8),
    /// Goes to an exercise this way, and plays the best moves.
    Solve(&'static str),
    /// Says `done` until there is nothing left to leave.
    WayBack,
    /// Opens the link that a friend would send back.
    Reply,
    /// Opens the link that was copied last, in either window.
    Reopen,
    /// Imports the last export.
    Import,
    Restart,
    /// With half of a line left in the journal.
    Kill,
}

/// What the model knows of a game. It learns only from the board, as a player would.
#[derive(Clone, Default)]
struct Known {
    scene: Option<Scene>,
    /// The last ending, and at which step it came.
    ending: Option<(Scene, usize)>,
    has_persons_move: bool,
    is_opened: bool,
    is_helped: bool,
    is_deleted: bool,
    started: u64,
}

#[derive(Default)]
struct Model {
    games: BTreeMap<GameId, Known>,
    /// At which step each pairing's score was last reset, and the step before if that can be undone.
    resets: BTreeMap<(Game, [Player; 2]), (usize, Option<usize>)>,
    /// With the step of each.
    deletions: Vec<(GameId, usize)>,
    settings: Settings,
    /// Each puzzle that waits, and whether it has had a hint or a slip.
    puzzles: HashMap<(Game, Slot), (Line, bool)>,
    lesson_steps: HashSet<(Game, usize, usize)>,
    link: String,
    export: String,
    step: usize,
}

fn pairing(game: Game, players: Players) -> (Game, [Player; 2]) {
    (game, [players.red.min(players.yellow), players.red.max(players.yellow)])
}

fn random_act(random: &mut Random) -> Act {
    let texts = [
        "a",
        "b",
        "d",
        "g",
        "a1",
        "b2",
        "c3",
        "d4",
        "opponent easy",
        "opponent human",
        "opponent medium",
        "opponent friend",
        "watch easy easy",
        "play four-patch",
        "play four-in-a-row",
        "open ddceeddc",
        "open abababa",
        "open a1d4a2d3b1c4",
        "open -",
        "#game=four-patch&moves=b2",
        "games 1",
        "games 2",
        "delete 1",
        "delete 2",
        "jump 2",
        "tally reset",
        "tally undo",
        "restore",
        "puzzle defence",
        "puzzle any",
        "lesson 2",
        "openings dc",
        "place yellow c",
        "setup analyse",
        "drill red",
        "hint",
        "undo",
        "continue",
        "new",
        "bad",
    ];
    match random.random_range(0..100) {
        0..30 => Act::Say(COMMANDS.choose(random).unwrap().name.into()),
        30..66 => Act::Say((*texts.choose(random).unwrap()).into()),
        66 | 67 => Act::WayBack,
        68 | 69 => Act::Reply,
        70..82 => Act::Rush(random.random_range(1..20)),
        82..88 => Act::Detour(
            ["new", "new; new", "open gfedcbag", "open d1c2", "puzzle", "lesson 1", "watch easy easy", "review"]
                .choose(random)
                .unwrap(),
        ),
        88 => Act::Volume(random.random_range(0..=100)),
        89 | 90 => Act::Solve(["puzzle", "daily", "lesson 3; next"].choose(random).unwrap()),
        91 | 92 => Act::Reopen,
        93 => Act::Import,
        94..97 => Act::Restart,
        _ => Act::Kill,
    }
}

impl Model {
    /// Sends one command, and notes what a player would see come of it.
    fn say(&mut self, table: &mut Table, text: &str) {
        self.step += 1;
        self.games.retain(|&id, known| {
            known.has_persons_move || known.ending.is_some() || table.session.archive().games.get(id).is_some()
        });
        let listed: Vec<_> = table.session.games().iter().map(|record| record.id()).collect();
        let (was_playing, tally) = (matches!(table.session.activity(), Activity::Playing), table.session.tally());
        let (was_on, clean) = (table.session.record().id(), clean_solves(table));
        let was_at = puzzle_on_board(table);
        let events = table.events_of(text);
        let remarks: Vec<_> = events
            .iter()
            .filter_map(|event| if let Event::Said(remark) = event { Some(remark) } else { None })
            .collect();
        let (id, scene) = (table.session.record().id(), table.session.record().scene().clone());
        let is_copy =
            id != was_on && table.session.record().kind() != RecordKind::Here && !self.games.contains_key(&id);
        let opens = remarks.iter().any(|remark| matches!(remark, Remark::Opened { .. })) || is_copy;
        let known = self
            .games
            .entry(id)
            .or_insert_with(|| Known { is_opened: opens && !scene.line.is_empty(), ..Known::default() });
        let old = known.scene.replace(scene.clone());
        let is_move =
            was_playing && scene.game().parse_move(text).is_ok() && matches!(events[..], [Event::Moved(..), ..]);
        let is_undo = was_playing && remarks.iter().any(|remark| matches!(remark, Remark::TookBack(..)));
        if !is_undo && let Some(old) = &old {
            assert!(scene.continues(old), "{} became {}", old.line, scene.line);
            known.is_opened |= opens && scene.line != old.line;
        }
        known.has_persons_move |= is_move || (known.is_opened && !scene.line.is_empty());
        known.is_helped |= is_undo || (was_playing && remarks.iter().any(|remark| matches!(remark, Remark::Hint(..))));
        known.is_deleted &= id == was_on;
        if scene.is_over() && known.ending.as_ref().is_none_or(|(ending, _)| ending.contest != scene.contest) {
            known.ending = Some((scene.clone(), self.step));
        } else if scene.is_over()
            && old.is_none_or(|old| !old.is_over())
            && let Some((ending, _)) = &mut known.ending
        {
            ending.players = scene.players;
        }
        if known.started == 0 {
            known.started = table.session.record().started();
        }

        for remark in remarks {
            self.note(remark, text, &listed, (table.session.game(), tally));
        }
        self.follow_exercises(table, &events, was_at, clean);
    }

    fn note(&mut self, remark: &Remark, text: &str, listed: &[GameId], (game, tally): (Game, (Players, Results))) {
        let last_reset = self.resets.values().filter(|(_, before)| before.is_some()).map(|&(step, _)| step).max();
        let last_deletion = self.deletions.last().map(|&(_, step)| step);
        match remark {
            Remark::Deleted(_) => {
                let id = listed[text["delete ".len()..].parse::<usize>().unwrap() - 1];
                self.games.get_mut(&id).unwrap().is_deleted = true;
                self.deletions.push((id, self.step));
            }
            Remark::Restored(_) => {
                assert!(last_deletion > last_reset, "a reset came later");
                self.games.get_mut(&self.deletions.pop().unwrap().0).unwrap().is_deleted = false;
            }
            Remark::TallyReset => {
                let reset = self.resets.entry(pairing(game, tally.0)).or_default();
                *reset = (self.step, Some(reset.0));
            }
            Remark::ResetUndone(rivalry, _) => {
                let reset = self.resets.get_mut(&(rivalry.game, rivalry.players)).unwrap();
                assert!(text != "restore" || Some(reset.0) == last_reset.max(last_deletion), "something came later");
                *reset = (reset.1.unwrap(), None);
            }
            Remark::Link(link) => self.link = link.clone(),
            Remark::AnalysisSwitched(_) => self.settings.analysis ^= true,
            Remark::ThreatsSwitched(_) => self.settings.threats ^= true,
            Remark::BriefSwitched(_) => self.settings.brief ^= true,
            Remark::Exported(file) => self.export = std::fs::read_to_string(file).unwrap(),
            _ => {}
        }
        self.deletions.retain(|(id, _)| self.games[id].is_deleted);
    }

    /// `was_at` is the puzzle that was on the board, and `clean` how many had been solved cleanly.
    fn follow_exercises(&mut self, table: &Table, events: &[Event], was_at: Option<((Game, Slot), Line)>, clean: u32) {
        let has = |is_it: fn(&Event) -> bool| events.iter().any(is_it);
        let is_solved = has(|event| matches!(event, Event::Said(Remark::Solved(_) | Remark::Held)));
        if is_solved && let Some(place) = table.session.activities().lesson_place() {
            self.lesson_steps.insert((place.game, place.lesson, place.step));
        }
        let waiting = was_at.clone().filter(|(key, line)| self.puzzles.get(key).is_some_and(|(kept, _)| kept == line));
        let mut may_be_clean = false;
        if let Some((key, _)) = waiting {
            self.puzzles.get_mut(&key).unwrap().1 |= has(|event| match event {
                Event::Refused(Refusal::WrongMove(_, grade)) => grade.verdict().changes_outcome(),
                event => matches!(event, Event::Said(Remark::Hint(..))),
            });
            may_be_clean = is_solved && !self.puzzles.remove(&key).unwrap().1;
        }
        assert!(clean_solves(table) <= clean + u32::from(may_be_clean), "a slip or a hint was wiped");

        let Some((key, line)) = puzzle_on_board(table) else { return };
        // Picking an opening to drill gives up the one in hand.
        let is_given_up = (was_at.is_some_and(|(slot, _)| slot == key) && key.1 != Slot::Daily)
            || key.1 == Slot::Theme(Theme::Openings);
        if has(|event| matches!(event, Event::Said(Remark::Set(_)))) && !has(|event| *event == Event::WentBack) {
            match self.puzzles.get(&key) {
                Some((kept, _)) if !is_given_up => assert_eq!(*kept, line, "a puzzle was discarded"),
                _ => drop(self.puzzles.insert(key, (line, false))),
            }
        }
    }

    fn carry_out(&mut self, table: &mut Table, act: &Act, folder: &std::path::Path) {
        match act {
            Act::Say(text) => self.say(table, text),
            Act::Rush(moves) => (0..*moves).for_each(|_| {
                let position = table.session.shown().position();
                position.moves().first().into_iter().for_each(|cell| self.say(table, &position.game().move_name(cell)));
            }),
            Act::Detour(way) => {
                self.say(table, "play");
                let (id, scene) = (table.session.record().id(), table.session.record().scene().clone());
                let is_own = self.games[&id].has_persons_move
                    && !self.games[&id].is_opened
                    && scene.players.lone_human().is_some();
                way.split("; ").chain(["continue"]).for_each(|text| self.say(table, text));
                // From one link to the next, the way back is to a game of one's own.
                let is_own = is_own && !table.session.archive().games.get(id).unwrap().is_by_links();
                assert!(!is_own || table.session.record().id() == id, "{} is more than one press away", scene.line);
            }
            Act::Volume(volume) => {
                self.settings.volume = *volume;
                table.session.handle(Intent::Configure(Settings { volume: *volume, ..table.session.settings() }));
            }
            Act::Solve(way) => {
                way.split("; ").for_each(|text| self.say(table, text));
                while matches!(table.session.activity(), Activity::Exercising(exercise) if exercise.is_open()) {
                    let best = table.best_move();
                    self.say(table, &best);
                }
            }
            Act::WayBack => {
                let own = table.session.record().id();
                for depth in (0..table.session.activities().depth()).rev() {
                    self.say(table, "done");
                    assert_eq!(table.session.activities().depth(), depth);
                }
                assert!(matches!(table.session.activity(), Activity::Playing) && table.session.record().id() == own);
            }
            Act::Reply if table.session.record().has_move_to_send() && !table.session.record().scene().is_over() => {
                let record = table.session.record().clone();
                let mut contest = record.scene().contest.clone();
                contest.play(contest.position().moves().first().unwrap()).unwrap();
                let (game, own) = (contest.game().rules().id(), record.kind().own_side().unwrap().id());
                let (moves, first, id) = (&contest.line, contest.first.id(), record.link_id());
                self.say(table, &format!("#game={game}&moves={moves}&first={first}&you={own}&id={id}"));
                assert!(table.session.record().is_by_links() && table.session.shown().continues(&contest));
            }
            Act::Reopen if self.link.contains("&id=") => {
                let link = self.link.clone();
                self.say(table, &link);
                let games = table.rows();
                self.say(table, &link);
                assert_eq!(table.rows(), games, "a link opened twice");
            }
            Act::Import if !self.export.is_empty() => {
                table.session.handle(Upkeep::Import(Ok(self.export.clone().into())).into());
                assert!(matches!(
                    table.session.take_events()[0],
                    Event::Said(Remark::Imported(Imported { added: 0, .. }))
                ));
                // A file can have more of a game than is left here.
                for (id, known) in &mut self.games {
                    if let (Some(scene), Some(record)) = (&mut known.scene, table.session.archive().games.get(*id))
                        && record.scene().continues(scene)
                    {
                        scene.contest = record.scene().contest.clone();
                    }
                }
            }
            Act::Reopen | Act::Import | Act::Reply => {}
            Act::Restart => *table = Table::at(folder),
            Act::Kill => {
                std::mem::forget(std::mem::replace(table, Table::new(Default::default())));
                let mut journal =
                    std::fs::File::options().append(true).create(true).open(folder.join(JOURNAL)).unwrap();
                write!(journal, "{{\"version\":2,\"key\":\"game/{}", self.step).unwrap();
                *table = Table::at(folder);
            }
        }
    }

    fn check(&self, table: &Table) {
        let session = &table.session;
        let listed: BTreeSet<_> = session.games().iter().map(|record| record.id()).collect();
        assert!(
            listed.iter().all(|id| self.games.get(id).is_some_and(|known| !known.is_deleted)),
            "a game from nowhere"
        );
        for (id, known) in self.games.iter().filter(|(_, known)| known.has_persons_move || known.ending.is_some()) {
            if known.is_deleted {
                continue;
            }
            let record = session.archive().games.get(*id).expect("a game was lost");
            assert_eq!(Some(&record.scene().contest), known.scene.as_ref().map(|scene| &scene.contest));
            assert_eq!(record.started(), known.started);
            assert!(record.is_helped() || !known.is_helped, "help was forgotten");
            match &known.ending {
                Some((ending, _)) => assert!(listed.contains(id) && record.row() == ending, "an ending was lost"),
                None => assert!(!record.row().is_over(), "an ending from nowhere"),
            }
        }

        let ((players, tally), game) = (session.tally(), session.game());
        let since = self.resets.get(&pairing(game, players)).map_or(0, |reset| reset.0);
        let counts = |known: &&Known, ending: &Scene| !known.is_opened || ending.players != Players::TWO_HUMANS;
        let endings = self.games.values().filter(|known| !known.is_deleted).filter_map(|known| {
            known
                .ending
                .as_ref()
                .filter(|(ending, step)| *step > since && counts(&known, ending))
                .map(|(ending, _)| ending)
        });
        let winners: Vec<_> = endings
            .filter(|ending| pairing(ending.game(), ending.players) == pairing(game, players))
            .map(|ending| {
                ending
                    .winner()
                    .map(|side| if players.red == players.yellow || ending.players == players { side } else { !side })
            })
            .collect();
        if !players.has(Player::Friend) {
            let count = |winner| winners.iter().filter(|&&other| other == winner).count() as u32;
            let score = [tally.wins_of(players, Side::Red), tally.wins_of(players, Side::Yellow), tally.draws];
            assert_eq!(score, [Some(Side::Red), Some(Side::Yellow), None].map(count), "the running score");
        }
        assert_eq!(session.settings(), self.settings);
        for &(game, lesson, step) in &self.lesson_steps {
            assert!(session.archive().learning.progress(game).has_done(&course(game)[lesson], step), "a step was lost");
        }
    }
}

fn clean_solves(table: &Table) -> u32 {
    let themes = Game::ALL.map(|game| table.session.archive().learning.progress(game).themes);
    themes.iter().flat_map(BTreeMap::values).map(|tries| tries.clean).sum()
}

fn puzzle_on_board(table: &Table) -> Option<((Game, Slot), Line)> {
    let exercise = match table.session.activities().over_game()? {
        Activity::Exercising(exercise) => exercise,
        _ => table.session.activities().exercise()?,
    };
    let Source::Puzzle(slot, puzzle) = &exercise.source else { return None };
    Some(((puzzle.line.game(), *slot), puzzle.line.clone()))
}

/// Returns how many games ended.
fn walk(acts: &[(usize, Act)]) -> usize {
    let (folder, mut model) = (tempfile::tempdir().unwrap(), Model::default());
    let mut windows = [(); 2].map(|()| Table::at(folder.path()));
    for (window, act) in acts {
        // The second is a window with a board in view, and the first a terminal.
        windows[1].session.follows = true;
        let table = &mut windows[*window];
        table.session.refresh();
        model.say(table, "last");
        model.carry_out(table, act, folder.path());
        model.check(table);
    }
    drop(windows);
    model.check(&Table::at(folder.path()));
    model.games.values().filter(|known| known.ending.is_some()).count()
}

/// Drops ever smaller runs of acts, for as long as what is left still fails.
fn shrink<T: Clone>(mut acts: Vec<T>, fails: impl Fn(&[T]) -> bool) -> Vec<T> {
    let mut run = acts.len();
    while run > 0 {
        let without = |start: usize| [&acts[..start], &acts[(start + run).min(acts.len())..]].concat();
        match (0..acts.len()).step_by(run).map(without).find(|fewer| fails(fewer)) {
            Some(fewer) => acts = fewer,
            None => run /= 2,
        }
    }
    acts
}

#[test]
fn shrinking_finds_the_acts_that_matter() {
    assert_eq!(shrink((0..100).collect(), |acts| acts.contains(&17) && acts.contains(&60)), [17, 60]);
}

#[test]
fn random_walks_keep_every_promise() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (first, walks, mut endings) = (setting("MODEL_SEED", 0), setting("MODEL_WALKS", 12), 0);
    for seed in first..first + walks {
        let random = &mut fourfold::random(Some(seed));
        let acts: Vec<_> = (0..300).map(|_| (usize::from(random.random_bool(0.3)), random_act(random))).collect();
        let attempt = |acts: &[_]| catch_unwind(AssertUnwindSafe(|| walk(acts)));
        endings += attempt(&acts).unwrap_or_else(|_| {
            panic!("walk {seed} fails, and so does {:?}", shrink(acts.clone(), |acts| attempt(acts).is_err()))
        });
    }
    assert!(endings as u64 > 5 * walks, "only {endings} games ended");
}
