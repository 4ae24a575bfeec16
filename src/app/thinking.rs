//! Keeps one async compute task on the session's question, and turns its results into messages.

use super::turn::Happened;
use super::{FramePhase, Play, board::LastLanding, pacing::Waker, platform::Brain, turn::Answered};
use crate::archive::Player;
use crate::opponents::Choice;
use crate::session::{Answer, Event as GameEvent, MoveOrder, Question};
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy::window::RequestRedraw;
use std::sync::{Mutex, mpsc};

/// Seconds between a piece landing and the computer's reply, so that the eye can follow.
const PAUSE: f64 = 0.1;
const PAUSE_WHILE_WATCHING: f64 = 0.45;
/// After another window's move, the reply is that window's to make, unless it has gone.
const PAUSE_WHILE_FOLLOWING: f64 = 2.0;

/// What the opponent's task comes up with, and the turn that it is for.
#[derive(Message)]
pub struct OpponentMoved {
    pub order: MoveOrder,
    pub choice: Choice,
}

struct Thought {
    question: Question,
    answers: Mutex<mpsc::Receiver<Answer>>,
    /// A move that is known, and waits for its moment.
    held_move: Option<OpponentMoved>,
    _task: Task<()>,
}

#[derive(Resource, Default)]
pub struct Thinking {
    pub brain: Brain,
    job: Option<Thought>,
    /// When another window last changed the board.
    followed: Option<f64>,
}

/// The task's end of a job. Dropping it tells the job that there is no more to come.
pub struct Outbox(Option<mpsc::Sender<Answer>>, Waker);

impl Outbox {
    pub fn send(&self, answer: Answer) {
        // Nobody listens to a job that was given up.
        if let Some(sender) = &self.0 {
            sender.send(answer).ok();
        }
        self.1.wake();
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        self.0 = None;
        self.1.wake();
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Thinking>().add_message::<OpponentMoved>();
    app.add_systems(
        Update,
        (deliver_answers.in_set(FramePhase::ReadDevices), follow_the_question.in_set(FramePhase::Think)),
    );
}

fn deliver_answers(
    mut thinking: ResMut<Thinking>,
    (play, landing, time): (Res<Play>, Res<LastLanding>, Res<Time<Real>>),
    (mut moves, mut answers): (MessageWriter<OpponentMoved>, MessageWriter<Answered>),
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let followed = thinking.followed;
    let Some(job) = &mut thinking.job else { return };
    let is_finished = loop {
        match job.answers.get_mut().expect("only this system reads it").try_recv() {
            Ok(Answer::Move(order, choice)) => job.held_move = Some(OpponentMoved { order, choice }),
            Ok(answer) => drop(answers.write(Answered(answer))),
            Err(silence) => break silence == mpsc::TryRecvError::Disconnected,
        }
    };
    let pause = if play.shown().players.has(Player::Human) { PAUSE } else { PAUSE_WHILE_WATCHING };
    let due = (landing.0 + pause).max(followed.map_or(0.0, |time| time + PAUSE_WHILE_FOLLOWING));
    if job.held_move.is_some() && time.elapsed_secs_f64() < due {
        redraws.write(RequestRedraw);
    } else if is_finished || job.held_move.is_some() {
        moves.write_batch(job.held_move.take());
        thinking.job = None;
    }
}

fn follow_the_question(
    (play, waker, time): (Res<Play>, Res<Waker>, Res<Time<Real>>),
    mut happenings: MessageReader<Happened>,
    mut thinking: ResMut<Thinking>,
) {
    for Happened(event) in happenings.read() {
        match event {
            GameEvent::Followed => thinking.followed = Some(time.elapsed_secs_f64()),
            GameEvent::Moved(..) | GameEvent::Cleared => thinking.followed = None,
            _ => {}
        }
    }
    let wanted = play.question();
    if thinking.job.as_ref().zip(wanted.as_ref()).is_some_and(|(job, wanted)| job.question.covers(wanted)) {
        return;
    }
    if thinking.job.take().is_some() {
        thinking.brain.stop();
    }
    thinking.job = wanted.map(|question| {
        let (sender, answers) = mpsc::channel();
        let thought = thinking.brain.think(question.clone(), Outbox(Some(sender), waker.clone()));
        Thought {
            question,
            answers: Mutex::new(answers),
            held_move: None,
            _task: AsyncComputeTaskPool::get().spawn(thought),
        }
    });
}
