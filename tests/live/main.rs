//! Live games, against real servers on loopback and in a simulated world.

mod database;
mod faults;
mod hosting;
mod judging;
mod limits;
mod playing;
mod promises;
mod rig;
mod simulation;
mod world;
