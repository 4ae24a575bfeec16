//! Long work, with Python's lock let go and an ear for Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use fourfold::solver::{Limits, Monitor};
use pyo3::prelude::*;

use crate::invalid;

/// How often Python's signal handlers get their turn.
const POLL: Duration = Duration::from_millis(20);

pub fn monitor(seconds: Option<f64>) -> PyResult<Monitor> {
    let time = seconds.filter(|&seconds| seconds != f64::INFINITY).map(Duration::try_from_secs_f64).transpose();
    Ok(Monitor::within(Limits {
        time: time.map_err(|_| invalid("a time limit is a number of seconds, from 0 up"))?,
        nodes: None,
    }))
}

/// No thread outlives the call, so the process can fork between calls.
pub fn wait_for<T: Send>(python: Python, monitor: &Monitor, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    python.detach(|| {
        std::thread::scope(|scope| {
            let (sender, outcome) = mpsc::channel();
            std::thread::Builder::new().spawn_scoped(scope, move || sender.send(work()).ok())?;
            loop {
                match outcome.recv_timeout(POLL) {
                    Ok(outcome) => return Ok(outcome),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|python| python.check_signals()).inspect_err(|_| monitor.stop())?
                    }
                    Err(RecvTimeoutError::Disconnected) => panic!("a search failed"),
                }
            }
        })
    })
}
