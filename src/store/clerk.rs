//! Runs jobs on a shelf in order: on the spot, or on a thread so that nobody waits for the disk.

use super::Shelf;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};

type Job<Reply> = Box<dyn FnOnce(&mut dyn Shelf) -> Reply + Send>;

enum Post<Reply> {
    Here(Box<dyn Shelf>, Sender<Reply>),
    Thread(Sender<Job<Reply>>),
}

pub struct Clerk<Reply> {
    post: Post<Reply>,
    replies: Mutex<Receiver<Reply>>,
    unanswered: usize,
}

impl<Reply: Send + 'static> Clerk<Reply> {
    pub fn new(shelf: Box<dyn Shelf>) -> Self {
        let (sender, replies) = mpsc::channel();
        Self { post: Post::Here(shelf, sender), replies: Mutex::new(replies), unanswered: 0 }
    }

    pub fn on_a_thread(self, wake: impl Fn() + Send + 'static) -> Self {
        let Post::Here(mut shelf, replies) = self.post else { return self };
        let (sender, jobs) = mpsc::channel::<Job<Reply>>();
        std::thread::spawn(move || {
            for job in jobs {
                replies.send(job(&mut *shelf)).ok();
                wake();
            }
        });
        Self { post: Post::Thread(sender), ..self }
    }

    /// The shelf, unless a thread has it.
    pub fn shelf(&mut self) -> Option<&mut Box<dyn Shelf>> {
        if let Post::Here(shelf, _) = &mut self.post { Some(shelf) } else { None }
    }

    pub fn is_idle(&self) -> bool {
        self.unanswered == 0
    }

    pub fn ask(&mut self, job: Job<Reply>) {
        self.unanswered += 1;
        match &mut self.post {
            Post::Here(shelf, replies) => replies.send(job(&mut **shelf)).expect("the clerk holds the other end"),
            Post::Thread(jobs) => jobs.send(job).expect("the thread lasts as long as the clerk"),
        }
    }

    pub fn next_reply(&mut self, waits: bool) -> Option<Reply> {
        let replies = self.replies.get_mut().expect("it is never locked");
        let reply = if waits && self.unanswered > 0 { replies.recv().ok() } else { replies.try_recv().ok() }?;
        self.unanswered -= 1;
        Some(reply)
    }
}
