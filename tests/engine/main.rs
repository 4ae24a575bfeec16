//! The engine and the command line, as their users meet them.

mod cli;
mod coach;
mod coaching;
mod naive;
mod opponents;
mod readers;
mod rules;
mod session;
mod solver;
mod store;
mod table;
