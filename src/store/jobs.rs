//! Runs jobs on a shelf in order: on the spot, or on a thread so that nobody waits for the disk.

use super::Shelf;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};

type ShelfJob<Reply> = Box<dyn FnOnce(&mut dyn Shelf) -> Reply + Send>;

enum Runner<Reply> {
    Here(Box<dyn Shelf>, Sender<Reply>),
    Thread(Sender<ShelfJob<Reply>>),
}

pub struct JobQueue<Reply> {
    runner: Runner<Reply>,
    replies: Mutex<Receiver<Reply>>,
    unanswered: usize,
}

impl<Reply: Send + 'static> JobQueue<Reply> {
    pub fn new(shelf: Box<dyn Shelf>) -> Self {
        let (sender, replies) = mpsc::channel();
        Self { runner: Runner::Here(shelf, sender), replies: Mutex::new(replies), unanswered: 0 }
    }

    pub fn on_a_thread(self, wake: impl Fn() + Send + 'static) -> Self {
        let Runner::Here(mut shelf, replies) = self.runner else { return self };
        let (sender, jobs) = mpsc::channel::<ShelfJob<Reply>>();
        std::thread::spawn(move || {
            for job in jobs {
                replies.send(job(&mut *shelf)).ok();
                wake();
            }
        });
        Self { runner: Runner::Thread(sender), ..self }
    }

    /// The shelf, unless a thread has it.
    pub fn shelf(&mut self) -> Option<&mut Box<dyn Shelf>> {
        if let Runner::Here(shelf, _) = &mut self.runner { Some(shelf) } else { None }
    }

    pub fn is_idle(&self) -> bool {
        self.unanswered == 0
    }

    pub fn ask(&mut self, job: ShelfJob<Reply>) {
        self.unanswered += 1;
        match &mut self.runner {
            Runner::Here(shelf, replies) => replies.send(job(&mut **shelf)).expect("the queue holds the other end"),
            Runner::Thread(jobs) => jobs.send(job).expect("the thread lasts as long as the queue"),
        }
    }

    pub fn next_reply(&mut self, waits: bool) -> Option<Reply> {
        let replies = self.replies.get_mut().expect("it is never locked");
        let reply = if waits && self.unanswered > 0 { replies.recv().ok() } else { replies.try_recv().ok() }?;
        self.unanswered -= 1;
        Some(reply)
    }
}
