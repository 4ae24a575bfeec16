//! Long random walks through every command, with restarts, kills and a second window, against a
//! plain model of what a player can rely on. `MODEL_WALKS` and `MODEL_SEED` set other walks.

use crate::table::Table;
use fourfold::Random;
use fourfold::archive::{GameId, Player, Players, Scene, Settings};
use fourfold::rules::{Game, Line, Side};
use fourfold::session::{Activity, COMMANDS, Intent, Upkeep};
use fourfold::store::JOURNAL;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::{BTreeMap, BTreeSet};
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
    Solve,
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
    /// At which step each pairing's score was last reset.
    resets: BTreeMap<(Game, [Player; 2]), usize>,
    settings: Settings,
    solved: u32,
    /// Every window here has the same seed, so a puzzle can come twice running. It then counts once.
    last_solved: BTreeMap<Game, Line>,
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
        "undo",
        "continue",
        "new",
        "bad",
    ];
    match random.random_range(0..100) {
        0..30 => Act::Say(COMMANDS.choose(random).unwrap().name.into()),
        30..70 => Act::Say((*texts.choose(random).unwrap()).into()),
        70..82 => Act::Rush(random.random_range(1..20)),
        82..88 => Act::Detour(["new", "new; new", "open gfedcbag", "open d1c2", "puzzle"].choose(random).unwrap()),
        88 => Act::Volume(random.random_range(0..=100)),
        89 | 90 => Act::Solve,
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
            known.has_persons_move || known.ending.is_some() || table.session.archive().get(id).is_some()
        });
        let listed: Vec<_> = table.session.games().iter().map(|record| record.id()).collect();
        let (was_playing, tally) = (matches!(table.session.activity(), Activity::Playing), table.session.tally());
        let (was_on, deleted) = (table.session.record().id(), table.session.archive().deleted());
        let was_by_links = table.session.record().is_by_links() && !table.session.record().scene().is_over();
        let words = table.send(text);
        let (id, scene) = (table.session.record().id(), table.session.record().scene().clone());

        let opens = text.starts_with("open")
            || text.contains('#')
            || (was_by_links && id != was_on && (text.starts_with("opponent") || text.starts_with("watch")));
        let known = self
            .games
            .entry(id)
            .or_insert_with(|| Known { is_opened: opens && !scene.line.is_empty(), ..Known::default() });
        let old = known.scene.replace(scene.clone());
        let is_move = was_playing && scene.game().parse_move(text).is_ok() && words.contains(" play");
        if let Some(old) = old.as_ref().filter(|_| !(was_playing && text == "undo")) {
            assert!(scene.continues(old), "{} became {}", old.line, scene.line);
            known.is_opened |= opens && scene.line != old.line;
        }
        known.has_persons_move |= is_move || (known.is_opened && !scene.line.is_empty());
        known.is_helped |=
            was_playing && (words.contains("Took back") || (text == "hint" && words.contains("can win")));
        known.is_deleted &= id == was_on;
        if scene.is_over() && old.is_none_or(|old| !old.is_over()) {
            known.ending = Some((scene.clone(), self.step));
        }
        if known.started == 0 {
            known.started = table.session.record().started();
        }

        match words.split([':', '.']).next().unwrap_or_default() {
            "Deleted" => {
                self.games.get_mut(&listed[text[7..].parse::<usize>().unwrap() - 1]).unwrap().is_deleted = true
            }
            "Restored" => self.games.get_mut(&deleted[0]).unwrap().is_deleted = false,
            "The score starts afresh" => drop(self.resets.insert(pairing(table.session.game(), tally.0), self.step)),
            _ if let Some((_, link)) = words.split_once("Link: ") => self.link = link.into(),
            "Analysis is on" | "Analysis is off" => self.settings.analysis ^= true,
            "Threats are shown" | "Threats are hidden" => self.settings.threats ^= true,
            _ if let Some((_, file)) = words.split_once("Your games are saved as ") => {
                self.export = std::fs::read_to_string(file.trim_end_matches('.')).unwrap();
            }
            _ => {}
        }
    }

    fn carry_out(&mut self, table: &mut Table, act: &Act, folder: &std::path::Path) {
        match act {
            // The model leaves the undoing of a reset to a test of its own.
            Act::Say(text) if text == "restore" && table.session.can_undo_reset() => {}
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
                let is_own = is_own && !table.session.archive().get(id).unwrap().is_by_links();
                assert!(!is_own || table.session.record().id() == id, "{} is more than one press away", scene.line);
            }
            Act::Volume(volume) => {
                self.settings.volume = *volume;
                table.session.handle(Intent::Configure(Settings { volume: *volume, ..table.session.settings() }));
            }
            Act::Solve => {
                ["puzzle", "new"].into_iter().for_each(|text| self.say(table, text));
                let puzzle = table.session.shown().line.clone();
                table.solve_puzzle();
                self.solved += u32::from(self.last_solved.insert(puzzle.game(), puzzle.clone()) != Some(puzzle));
            }
            Act::Reopen if self.link.contains("&id=") => {
                let link = self.link.clone();
                self.say(table, &link);
                let games = table.rows();
                self.say(table, &link);
                assert_eq!(table.rows(), games, "a link opened twice");
            }
            // It brings back those of its games that have been deleted since, and adds nothing else.
            Act::Import if !self.export.is_empty() && self.games.values().all(|known| !known.is_deleted) => {
                table.session.handle(Upkeep::Import(Ok(self.export.clone().into())).into());
                assert!(table.words().starts_with("Imported 0 games."));
            }
            Act::Reopen | Act::Import => {}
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
            let Some(record) = session.archive().get(*id).filter(|_| !known.is_deleted) else {
                assert!(known.is_deleted, "a game was lost");
                continue;
            };
            assert_eq!(Some(&record.scene().contest), known.scene.as_ref().map(|scene| &scene.contest));
            assert_eq!(record.started(), known.started);
            assert!(record.is_helped() || !known.is_helped, "help was forgotten");
            match &known.ending {
                Some((ending, _)) => assert!(listed.contains(id) && record.row() == ending, "an ending was lost"),
                None => assert!(!record.row().is_over(), "an ending from nowhere"),
            }
        }

        let ((players, tally), game) = (session.tally(), session.game());
        let since = self.resets.get(&pairing(game, players)).copied().unwrap_or(0);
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
        assert!(Game::ALL.iter().map(|&game| session.archive().progress(game).solved).sum::<u32>() >= self.solved);
    }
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
