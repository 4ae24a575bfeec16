use super::Failure;
use crate::archive::Player;
use crate::coach::Theme;
use crate::rules::{Base, Game, Line, NotationError};
use crate::rules::{Form, Reader, Size};
use crate::series::Series;
use crate::session::{Invitation, Launch, Link, Session};
use crate::solver::Options;
use crate::store::Store;
use clap::builder::{BoolishValueParser, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;
use std::time::Duration;

/// Four-in-a-Row and Four-Patch. With no subcommand, opens the window.
#[derive(Parser)]
#[command(name = "fourfold", version)]
pub struct Arguments {
    #[command(flatten)]
    pub notation: Notation,
    #[command(flatten)]
    pub setup: Setup,
    #[command(subcommand)]
    pub command: Option<CliCommand>,
}

/// Which game positions are of, and how they are written.
#[derive(Args, Clone, Copy)]
pub struct Notation {
    /// Which game [default: four-in-a-row, or the one last played]
    #[arg(long = "game", value_name = "GAME", global = true, ignore_case = true, value_parser = game_parser())]
    pub kind: Option<Game>,
    /// Four-in-a-Row's columns and rows, each from 4 to 10, like 8x7 [default: 7x6, or the size last played]
    #[arg(long, global = true)]
    pub size: Option<Size>,
    /// The digit of the leftmost column. Arrays and separated digits need it [default for one word of digits: 1]
    #[arg(long, global = true, value_parser = PossibleValuesParser::new(["0", "1"]).try_map(|id| Base::from_id(&id).ok_or("no such base")))]
    pub base: Option<Base>,
    /// The form that positions are in [default: the one that fits]
    #[arg(long, global = true, ignore_case = true, value_parser = PossibleValuesParser::new(Form::ALL.map(Form::id)).try_map(|id| Form::from_id(&id).ok_or("no such form")))]
    pub form: Option<Form>,
}

#[derive(Args, Default, PartialEq)]
pub struct Setup {
    /// easy, medium, hard, aggressive (Four-Patch only), perfect, master (on large boards), ladder, a rung's number, human for two players, or friend for a game by links
    #[arg(long)]
    level: Option<String>,
    /// Start from these moves, a link or a board
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// Whether the second player may take the first move as their own [default: off, or as last played]
    #[arg(long, num_args = 0..=1, default_missing_value = "on", value_name = "on|off", hide_possible_values = true, value_parser = BoolishValueParser::new())]
    swap: Option<bool>,
    /// Make all chance repeatable
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Play in the terminal
    Play {
        #[command(flatten)]
        setup: Setup,
        /// Load and save games even when input is piped
        #[arg(long)]
        save: bool,
        /// Use sentences only, and draw no board
        #[arg(long)]
        no_board: bool,
    },
    /// Print a level's move for each position
    Move {
        /// A level, or random
        #[arg(long)]
        level: String,
        #[arg(long)]
        seed: Option<u64>,
        #[command(flatten)]
        source: InputFile,
    },
    /// Let two levels or programs play, taking turns to start
    Match(Match),
    /// List the opponents and their ratings, the weakest first
    Levels {
        #[arg(long)]
        json: bool,
    },
    /// Print the exact score of each position
    Solve(SearchArguments),
    /// Print the exact score of every move in each position
    Analyze(SearchArguments),
    /// Grade each move of a game
    Review {
        #[arg(long)]
        json: bool,
        /// On a board that is too large to solve at once, the time for proofs, in seconds or like 500ms [default: 4]
        #[arg(long, value_name = "TIME", value_parser = duration)]
        time_limit: Option<Duration>,
        /// Moves or a link
        #[arg(required = true)]
        moves: Vec<String>,
    },
    /// Print puzzles and their solutions
    Puzzles(PuzzleArguments),
    /// Hold live games, and serve the page
    #[cfg(feature = "server")]
    Serve(Hosting),
    /// Time the solver on a fixed workload
    Bench {
        /// Time what a player waits for instead: moves, analysis, reviews, puzzles and saving
        #[arg(long)]
        features: bool,
    },
    /// Remake the program's assets
    #[command(subcommand)]
    Generate(Asset),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[cfg(feature = "server")]
#[derive(Args)]
pub struct Hosting {
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    pub listen: std::net::SocketAddr,
    /// The built page, as scripts/web leaves it in dist
    #[arg(long, value_name = "FOLDER")]
    pub web: Option<PathBuf>,
    /// Believe the X-Forwarded-For of a proxy on another machine
    #[arg(long, value_name = "IP")]
    pub proxy: Vec<std::net::IpAddr>,
}

#[derive(Args)]
pub struct PuzzleArguments {
    #[arg(long, default_value_t = 12)]
    pub count: u64,
    #[arg(long)]
    pub seed: Option<u64>,
    /// Only puzzles of this theme
    #[arg(long, ignore_case = true, value_parser = theme_parser())]
    pub theme: Option<Theme>,
    /// Only wins in just this many moves
    #[arg(long, value_name = "N")]
    pub win_in: Option<u8>,
    /// Write a JSON object on one line for each puzzle
    #[arg(long, conflicts_with = "sheet")]
    pub json: bool,
    /// Write a page of diagrams with their answers to this new HTML file, for printing
    #[arg(long, value_name = "FILE")]
    pub sheet: Option<PathBuf>,
}

#[derive(Args)]
pub struct SearchArguments {
    #[command(flatten)]
    pub resources: Resources,
    /// Search even the positions that the opening book holds
    #[arg(long)]
    pub no_book: bool,
    /// Add the nodes searched and the microseconds taken
    #[arg(long)]
    pub stats: bool,
    /// Give only win, draw or loss, which is faster
    #[arg(long)]
    pub weak: bool,
    /// Give up on a position after this long, in seconds or like 500ms, and print ? for what is not known
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub source: InputFile,
}

#[derive(Args)]
pub struct InputFile {
    /// Write a JSON object on one line for each position, a bad or finished one too
    #[arg(long)]
    pub json: bool,
    /// Positions: moves, links, boards or JSON [default: standard input]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Match {
    /// A level, random, ladder for rungs that follow the other side's results, or run:COMMAND for a program that answers as `move` does
    pub a: String,
    pub b: String,
    #[arg(long)]
    pub games: u64,
    #[arg(long)]
    pub seed: Option<u64>,
    #[arg(long)]
    pub json: bool,
    /// Start every game from these moves, a link or a board
    #[arg(long, allow_hyphen_values = true)]
    pub moves: Option<String>,
    /// Then vary the start by this many moves, the same for each two games [default: 2 against the ladder, else 0]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(..=Series::LONGEST_OPENING as u64))]
    pub openings: Option<usize>,
    /// Report each side's share of best moves, and of moves that keep the outcome [default: if a program plays]
    #[arg(long)]
    pub accuracy: bool,
    /// A program forfeits the game if a move takes longer, in seconds or like 500ms
    #[arg(long, value_name = "TIME", default_value = "10", value_parser = duration)]
    pub time_limit: Duration,
    /// Write the games to this new file, as JSON lines
    #[arg(long, value_name = "FILE")]
    pub write: Option<PathBuf>,
}

#[derive(Args)]
pub struct Resources {
    #[arg(long, default_value_t = Options::default_threads(), value_parser = from_one_to(Options::MAX_THREADS as u64))]
    pub threads: usize,
    /// The size of the transposition table, in MiB
    #[arg(long, default_value_t = Options::DEFAULT_TABLE_MB, value_parser = from_one_to(u64::MAX))]
    pub table_mb: usize,
}

#[derive(Subcommand)]
pub enum Asset {
    /// Make the opening book, or go on with the one in FILE
    Book {
        file: PathBuf,
        /// Store every position of up to this many moves
        #[arg(long, default_value_t = 11, value_parser = from_one_to(12))]
        depth: usize,
        /// Then store the slow positions of this many sample games
        #[arg(long, default_value_t = 0)]
        games: u64,
        #[command(flatten)]
        resources: Resources,
    },
    /// Measure every level by self-play. With --game or --size, only that entry of FILE is made again
    Ratings {
        file: PathBuf,
        /// Between each rung and the next
        #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
        games: u64,
    },
    /// Fit the weights that order moves
    Ordering {
        file: PathBuf,
        #[arg(long, default_value_t = 3_000_000)]
        examples: usize,
        /// Fit the network for all other sizes, in place of that for 7x6
        #[arg(long)]
        any_size: bool,
    },
}

fn game_parser() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::ALL.map(|game| game.rules().id()))
        .try_map(|id| Game::from_id(&id).ok_or("no such game"))
}

fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    let themes = || Theme::all(Game::FourInARow).iter().copied().filter(|theme| !theme.is_drill());
    PossibleValuesParser::new(themes().map(Theme::id))
        .try_map(move |id| themes().find(|theme| theme.id().eq_ignore_ascii_case(&id)).ok_or("no such theme"))
}

fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    humantime::parse_duration(&if text.parse::<f64>().is_ok() { format!("{text}s") } else { text.into() })
}

fn from_one_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

impl Notation {
    pub fn game(self) -> Result<Game, Failure> {
        let kind = self.kind.unwrap_or_default();
        kind.with_size(self.size.unwrap_or(kind.size())).map_err(Failure::from_cause)
    }

    pub fn reader(self) -> Result<Reader, Failure> {
        Ok(Reader { base: self.base, form: self.form, ..Reader::new(self.game()?) })
    }

    pub fn names_game(self) -> bool {
        self.kind.is_some() || self.size.is_some()
    }

    /// A position in any form, which must fit what was named.
    pub fn read(self, text: &str) -> Result<Link, Failure> {
        self.read_with(self.reader()?, text)
    }

    pub fn read_with(self, reader: Reader, text: &str) -> Result<Link, Failure> {
        // One word of squares is how Four-Patch is written, though it may be legal in both games.
        let is_squares = !text.trim().contains(Line::is_separator)
            && Line::parse(Game::FourPatch, text).is_ok_and(|line| !line.is_empty());
        let wanted = if is_squares && !self.names_game() { Game::FourPatch } else { self.game()? };
        let link = Link::read(text, Reader { game: wanted, ..reader }).map_err(Failure::from_cause)?;
        let found = link.contest.game();
        if self.names_game() && (found.kind() != wanted.kind() || self.size.is_some_and(|size| size != found.size())) {
            return Err(Failure::from_cause(NotationError::OtherGame { found, wanted }));
        }
        Ok(link)
    }
}

impl Setup {
    pub fn start(&self, notation: Notation, store: Store) -> Result<Session, Failure> {
        let room = self
            .moves
            .as_deref()
            .and_then(|text| Invitation::parse(text, ""))
            .transpose()
            .map_err(Failure::from_cause)?;
        let moves = match &self.moves {
            Some(text) if room.is_none() => Some(notation.read(text)?.with_swap_rule(self.swap == Some(true))),
            _ => None,
        };
        let mut session = Session::new(store, crate::random(self.seed));
        let game = match &moves {
            Some(link) => link.contest.game(),
            None if notation.size.is_some() => notation.game()?,
            None => session.archive().seat(notation.kind.unwrap_or(session.game())).game,
        };
        let has_swap = self.swap;
        game.with_swap(has_swap == Some(true)).map_err(Failure::from_cause)?;
        let opponent =
            self.level.as_deref().map(|name| Player::named(game, name)).transpose().map_err(Failure::from_cause)?;
        let size = notation.size;
        session.launch(Launch { game: Some(game), size, has_swap, opponent, moves, room, ..Launch::default() });
        Ok(session)
    }
}
