//! The server's own clock, by which every game's clock runs.

/// How far it may run ahead of what is stored, in milliseconds.
const LEAD: u64 = 1000;

/// Milliseconds for which a server has been able to store moves. So it stands while none is running, and while
/// the disk is full or stuck. `real` is the time on a steady clock of this run.
#[derive(Clone, Copy, Debug)]
pub struct Uptime {
    stored: u64,
    /// The real time at which it read `stored`.
    read_at: u64,
}

/// One instant, on each clock that the judge needs.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub uptime: u64,
    pub is_uptime_standing: bool,
    pub real: u64,
    /// Milliseconds since 1970.
    pub date: u64,
}

impl Uptime {
    /// It read `stored` at the time `real`, and that reading is now on the disk.
    pub fn new(stored: u64, real: u64) -> Self {
        Self { stored, read_at: real }
    }

    pub fn at(self, real: u64, date: u64) -> Moment {
        let elapsed = real.saturating_sub(self.read_at);
        Moment { uptime: self.stored + elapsed.min(LEAD), is_uptime_standing: elapsed > LEAD, real, date }
    }
}
