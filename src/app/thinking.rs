//! Keeps one async compute task on the session's question, and turns its results into messages.

use super::{Play, Step, board::LastLanding, pacing::Waker, platform::Brain, turn::Answered};
use crate::session::{Answer, Question};
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy::window::RequestRedraw;
use std::sync::{Mutex, mpsc};

/// Seconds between a piece landing and the computer's reply, so that the eye can follow.
const PAUSE: f64 = 0.1;
const PAUSE_WHILE_WATCHING: f64 = 0.45;

struct Job {
    question: Question,
    answers: Mutex<mpsc::Receiver<Answer>>,
    /// A move that is known, and waits for its moment.
    held_move: Option<Answer>,
    _task: Task<()>,
}

#[derive(Resource, Default)]
struct Thinking {
    brain: Brain,
    job: Option<Job>,
}

/// The task's end of a job. Dropping it tells the job that there is no more to come.
pub struct Outbox(Option<mpsc::Sender<Answer>>, Waker);

impl Outbox {
    pub fn send(&self, answer: Answer) {
        // Nobody listens to a job that was given up.
        self.0.as_ref().map(|sender| sender.send(answer));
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
    app.init_resource::<Thinking>();
    app.add_systems(Update, (deliver_answers.in_set(Step::ReadDevices), follow_the_question.in_set(Step::Think)));
}

fn deliver_answers(
    mut thinking: ResMut<Thinking>,
    (play, landing, time): (Res<Play>, Res<LastLanding>, Res<Time<Real>>),
    mut answers: MessageWriter<Answered>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let Some(job) = &mut thinking.job else { return };
    let is_finished = loop {
        match job.answers.get_mut().expect("only this system reads it").try_recv() {
            Ok(answer @ Answer::Move(..)) => job.held_move = Some(answer),
            Ok(answer) => drop(answers.write(Answered(answer))),
            Err(silence) => break silence == mpsc::TryRecvError::Disconnected,
        }
    };
    let pause = if play.shown().players.has_human() { PAUSE } else { PAUSE_WHILE_WATCHING };
    if job.held_move.is_some() && time.elapsed_secs_f64() < landing.0 + pause {
        redraws.write(RequestRedraw);
    } else if is_finished || job.held_move.is_some() {
        answers.write_batch(job.held_move.take().map(Answered));
        thinking.job = None;
    }
}

fn follow_the_question(play: Res<Play>, mut thinking: ResMut<Thinking>, waker: Res<Waker>) {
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
        Job {
            question,
            answers: Mutex::new(answers),
            held_move: None,
            _task: AsyncComputeTaskPool::get().spawn(thought),
        }
    });
}
