//! The engine and the command line, as their users meet them.

mod backup;
mod causes;
mod cli;
mod coach;
mod coaching;
mod course;
mod forms;
mod keeping;
mod ladder;
mod library;
mod links;
mod migration;
mod model;
mod naive;
mod opponents;
mod programs;
mod puzzles;
mod readers;
mod rules;
mod session;
mod solver;
mod store;
mod table;
mod windows;
