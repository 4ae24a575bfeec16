use crate::app::thinking::Outbox;
use crate::session::Question;
use crate::solver::{Control, Solver};
use std::sync::{Arc, Mutex};

/// One solver, lent to each task in turn.
#[derive(Default)]
pub struct Brain {
    solver: Arc<Mutex<Solver>>,
    control: Control,
}

impl Brain {
    pub fn think(&mut self, question: Question, outbox: Outbox) -> impl Future<Output = ()> + use<> {
        self.control = Control::default();
        let (solver, control) = (self.solver.clone(), self.control.clone());
        async move {
            let mut solver = solver.lock().expect("a search does not panic");
            question.think(&mut solver, &control, |answer| outbox.send(answer)).ok();
        }
    }

    /// Dropping a task would not end a search that is under way.
    pub fn stop(&mut self) {
        self.control.stop();
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        self.stop();
    }
}
