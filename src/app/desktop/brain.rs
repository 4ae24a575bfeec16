use crate::app::thinking::Outbox;
use crate::session::Question;
use crate::solver::{Monitor, Solver};
use std::sync::{Arc, Mutex};

/// One solver, lent to each task in turn.
#[derive(Default)]
pub struct Brain {
    solver: Arc<Mutex<Solver>>,
    monitor: Monitor,
}

impl Brain {
    pub fn new(solver: Solver) -> Self {
        Self { solver: Arc::new(Mutex::new(solver)), monitor: Monitor::default() }
    }

    /// How many nodes the last question has taken so far, or none once its search has ended.
    pub fn progress(&self) -> Option<u64> {
        self.solver.try_lock().is_err().then(|| self.monitor.nodes())
    }

    pub fn think(&mut self, question: Question, outbox: Outbox) -> impl Future<Output = ()> + use<> {
        self.monitor = Monitor::default();
        let (solver, monitor) = (self.solver.clone(), self.monitor.clone());
        async move {
            let mut solver = solver.lock().expect("a search does not panic");
            question.think(&mut solver, &monitor, |answer| outbox.send(answer)).ok();
        }
    }

    /// Dropping a task would not end a search that is under way.
    pub fn stop(&mut self) {
        self.monitor.stop();
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        self.stop();
    }
}
