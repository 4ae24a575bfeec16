//! What the board is being used for, and the ways from one use to another.

use super::playing::Leaving;
use super::{
    Context, Destination, Done, Exercise, LessonPlace, Link, Playing, PuzzleSearch, Refusal, Remark, Retry, Showing,
    Source, Step, Study, StudyPhase, opening, puzzling, retrying, upkeep,
};
use crate::archive::{Archive, GameId, Player, Players, Scene};
use crate::opponents::NoSuchLevel;
use crate::rules::Game;

/// The game in progress waits during the others.
pub enum Activity {
    Playing,
    Studying(Study),
    FindingPuzzle(PuzzleSearch),
    Exercising(Box<Exercise>),
    Showing(Box<Showing>),
}

impl Activity {
    pub fn is_puzzling(&self) -> bool {
        match self {
            Self::FindingPuzzle(_) => true,
            Self::Exercising(exercise) => matches!(exercise.source, Source::Puzzle(_)),
            Self::Showing(showing) => showing.back.is_puzzling(),
            _ => false,
        }
    }

    /// How many times `done` can be said.
    pub fn depth(&self) -> usize {
        match self {
            Self::Playing => 0,
            Self::Showing(showing) => showing.back.depth() + 1,
            Self::Exercising(_) if self.study().is_some() => 2,
            _ => 1,
        }
    }

    pub(super) fn go_up(&mut self, context: &mut Context, playing: &Playing) {
        *self = match std::mem::replace(self, Self::Playing) {
            Self::Showing(showing) => showing.back,
            Self::Studying(_) => Self::Playing,
            other => other.study().cloned().map_or(Self::Playing, Self::Studying),
        };
        match self {
            Self::Studying(study) => study.tell_place(context),
            Self::Exercising(exercise) => exercise.present(context),
            _ => playing.greet(context),
        }
    }

    /// Itself, or what the line on the board was shown from.
    pub(super) fn beneath(&self) -> &Self {
        if let Self::Showing(showing) = self { &showing.back } else { self }
    }

    /// Whether the next move will be judged. Scores and threats would give the answer away.
    pub(super) fn is_judged(&self) -> bool {
        matches!(self.beneath(), Self::Exercising(exercise) if exercise.is_open())
    }

    pub(super) fn shown<'a>(&'a self, archive: &'a Archive, playing: &'a Playing) -> &'a Scene {
        match self {
            Self::Playing => playing.scene(archive),
            Self::Studying(study) => &study.shown,
            Self::FindingPuzzle(search) => &search.shown,
            Self::Exercising(exercise) => &exercise.shown,
            Self::Showing(showing) => &showing.shown,
        }
    }

    /// The study that is under way, or that a retry came from.
    pub fn study(&self) -> Option<&Study> {
        match self {
            Self::Studying(study) => Some(study),
            Self::Exercising(exercise) if let Source::Retry { study, .. } = &exercise.source => Some(study),
            _ => None,
        }
    }

    /// The stored game that the board is about.
    pub(super) fn source(&self, playing: &Playing) -> Option<GameId> {
        match self {
            Self::Playing => playing.live.as_ref().map_or(Some(playing.id()), |live| live.ticket.game_id()),
            _ => self.study()?.source,
        }
    }

    /// A study that starts from what the board shows.
    fn to_study(&self, archive: &Archive, playing: &Playing) -> Result<Study, Refusal> {
        let shown = self.shown(archive, playing);
        let mut study = match (self, self.study()) {
            (_, Some(study)) => study.clone(),
            (Self::FindingPuzzle(_), _) => return Err(Refusal::PuzzleUnsolved),
            (Self::Exercising(exercise), _) if exercise.is_open() => return Err(Refusal::PuzzleUnsolved),
            _ => Study::new(archive, self.source(playing), shown.clone(), StudyPhase::Browsing),
        };
        study.show(shown.line.clone());
        Ok(study)
    }

    pub(super) fn browse(&mut self, context: &mut Context, playing: &Playing, step: Step) -> Done {
        let mut study = self.to_study(&context.archive, playing)?;
        study.step(step)?;
        study.tell_place(context);
        *self = Self::Studying(study);
        Ok(())
    }

    pub(super) fn step(&mut self, context: &mut Context, playing: &Playing, step: Step) -> Done {
        self.browse(context, playing, step)?;
        self.rejoin_game(context, playing);
        Ok(())
    }

    /// Stepping up to the last move of the game in progress is playing it again.
    pub(super) fn rejoin_game(&mut self, context: &mut Context, playing: &Playing) {
        let is_back = |study: &Study| {
            !study.is_review()
                && study.source == Self::Playing.source(playing)
                && study.source.is_some()
                && study.is_at_end()
        };
        if matches!(self, Self::Studying(study) if is_back(study)) {
            *self = Self::Playing;
            playing.greet(context);
        }
    }

    pub(super) fn review(&mut self, context: &mut Context, playing: &Playing) -> Done {
        let Study { source, game, .. } = self.to_study(&context.archive, playing)?;
        self.review_game(context, source, game)
    }

    fn review_game(&mut self, context: &mut Context, source: Option<GameId>, game: Scene) -> Done {
        if game.line.is_empty() {
            return Err(Refusal::NothingToReview);
        }
        source.and_then(|id| context.archive.edit(id, |record| record.note_help()));
        context.coaching.make_room();
        *self = Self::Studying(Study::new(&context.archive, source, game, StudyPhase::Grading));
        Ok(())
    }

    pub(super) fn retry(&mut self, context: &mut Context, wish: Retry) -> Done {
        let (study, current) = match self {
            Self::Studying(study) => (study, None),
            Self::Exercising(exercise) => match &mut exercise.source {
                Source::Retry { study, index, .. } => (study, Some(*index)),
                _ => return Err(Refusal::ReviewFirst),
            },
            _ => return Err(Refusal::ReviewFirst),
        };
        *self = match retrying::choose(context, study, current, wish)? {
            Some(exercise) => Self::exercise(context, exercise),
            None => {
                context.coaching.forget_requests();
                context.say(Remark::NoMoreErrors);
                Self::Studying(study.clone())
            }
        };
        Ok(())
    }

    pub(super) fn exercise(context: &mut Context, exercise: Exercise) -> Self {
        exercise.present(context);
        Self::Exercising(Box::new(exercise))
    }

    fn lesson(context: &mut Context, place: LessonPlace) -> Self {
        let exercise = place.exercise(context);
        Self::exercise(context, exercise)
    }

    pub fn lesson_place(&self) -> Option<LessonPlace> {
        match self.beneath() {
            Self::Exercising(exercise) if let Source::Lesson(place) = exercise.source => Some(place),
            _ => None,
        }
    }

    pub(super) fn turn_page(
        &mut self,
        context: &mut Context,
        playing: &Playing,
        place: LessonPlace,
        forwards: bool,
    ) -> Done {
        match if forwards { place.next() } else { Some(place.previous().ok_or(Refusal::FirstStep)?) } {
            Some(place) => *self = Self::lesson(context, place),
            None => {
                context.say(Remark::CourseDone);
                self.go_up(context, playing);
            }
        }
        Ok(())
    }

    /// The puzzle in hand, or else a new one.
    pub(super) fn puzzle(context: &mut Context, playing: &Playing) -> Self {
        match context.archive.puzzle(playing.game()) {
            Some(in_hand) => Self::exercise(context, Exercise::puzzle(in_hand.clone())),
            None => puzzling::next(context, playing.game()),
        }
    }

    pub(super) fn go(&mut self, context: &mut Context, playing: &mut Playing, destination: Destination) -> Done {
        let game = playing.game();
        let mut next = Self::Playing;
        match destination {
            Destination::Play => playing.greet(context),
            Destination::Game(game) => {
                playing.leave_live();
                playing.switch_to(game);
                if self.is_puzzling() { next = Self::puzzle(context, playing) } else { playing.greet(context) }
            }
            Destination::Opponent(opponent) => playing.oppose(context, Player::named(game, &opponent.id())?),
            Destination::Seats(players) => {
                check_players(game, players)?;
                playing.seat(context, players);
            }
            Destination::Start(seat) => {
                check_players(seat.game, seat.players)?;
                playing.start(context, seat);
            }
            Destination::Link(text) => opening::open(playing, context, &Link::parse_typed(&text, game)?),
            Destination::Continue => self.continue_game(context, playing)?,
            Destination::Puzzle if self.is_puzzling() => next = puzzling::next(context, game),
            Destination::Puzzle => next = Self::puzzle(context, playing),
            Destination::Daily => next = puzzling::daily(context, game),
            Destination::Theme(theme) => {
                puzzling::pick_theme(&mut context.archive, game, theme)?;
                next = puzzling::next(context, game);
            }
            Destination::Lesson(game, number) => {
                next = Self::lesson(context, LessonPlace::resume(&context.archive.progress(game), game, number)?);
                playing.switch_to(game);
            }
            Destination::Stored(pick) => {
                let record = upkeep::pick(&context.archive, playing, pick)?;
                let (id, row) = (record.id(), record.row().clone());
                playing.switch_to(row.game());
                return self.review_game(context, Some(id), row);
            }
        }
        *self = next;
        Ok(())
    }

    /// The unfinished game under study; else the game in progress; and from that, the one before it.
    fn continue_game(&self, context: &mut Context, playing: &mut Playing) -> Done {
        let studied = self.study().and_then(|study| context.archive.get(study.source?));
        match studied.filter(|record| !record.scene().is_over()).map(|record| record.id()) {
            Some(id) => playing.sit_at(&mut context.archive, id, Leaving::ByChoice),
            None if self.source(playing) == Some(playing.id()) => return playing.go_back(context),
            None if matches!(self, Self::Playing) => playing.leave_live(),
            None => {}
        }
        playing.greet(context);
        Ok(())
    }
}

fn check_players(game: Game, Players { red, yellow }: Players) -> Result<(), NoSuchLevel> {
    [red, yellow].into_iter().try_for_each(|player| Player::named(game, &player.id()).map(drop))
}
