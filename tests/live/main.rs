//! Live games, against real servers on loopback.

mod faults;
mod hosting;
mod judging;
mod limits;
mod playing;
mod rig;
