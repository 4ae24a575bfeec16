//! An outside program that plays a match. It reads a position, and writes `position move`, as `move` does.

use super::Failure;
use super::lines::Lines;
use crate::rules::{Cell, Line};
use std::io::Write;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

pub struct Program {
    command: Command,
    time_limit: Duration,
    /// None after a forfeit, since what it writes next may be a late answer.
    running: Option<Running>,
}

struct Running {
    child: Child,
    input: ChildStdin,
    answers: Receiver<String>,
}

/// Why the program has lost a game without playing it out.
pub type Forfeit = String;

impl Program {
    /// Quotes group words as in a shell, but no shell is run.
    pub fn start(command_line: &str, time_limit: Duration) -> Result<Self, Failure> {
        let words = shlex::split(command_line).unwrap_or_default();
        let (name, arguments) =
            words.split_first().ok_or_else(|| Failure::Message(format!("{command_line:?} is not a whole command")))?;
        let mut command = Command::new(name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let running = Running::start(&mut command).map_err(Failure::Message)?;
        Ok(Self { command, time_limit, running: Some(running) })
    }

    pub fn choose(&mut self, line: &Line) -> Result<Cell, Forfeit> {
        let mut running = self.running.take().map_or_else(|| Running::start(&mut self.command), Ok)?;
        let position = line.to_string();
        // One that has ended is found out by its silence.
        running.input.write_all(format!("{position}\n").as_bytes()).ok();
        let answer = running.answers.recv_timeout(self.time_limit).map_err(|cause| match cause {
            RecvTimeoutError::Timeout => {
                format!("it gave no answer to {position} within {}", humantime::format_duration(self.time_limit))
            }
            RecvTimeoutError::Disconnected => format!("it ended without an answer to {position}"),
        })?;
        let cell = match answer.split_whitespace().collect::<Vec<_>>()[..] {
            [echo, name] if echo.eq_ignore_ascii_case(&position) => line
                .game()
                .parse_move(name)
                .and_then(|aim| line.position().resolve(aim))
                .map_err(|cause| format!("after {position}, {cause}"))?,
            _ => {
                return Err(format!(
                    "it answered {:?}, not {position} and a move",
                    &answer[..answer.floor_char_boundary(60)]
                ));
            }
        };
        self.running = Some(running);
        Ok(cell)
    }
}

impl Running {
    fn start(command: &mut Command) -> Result<Self, String> {
        let name = command.get_program().to_owned();
        let failure = |cause| format!("cannot run {}: {cause}", name.display());
        let mut child = command.spawn().map_err(failure)?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sender, answers) = mpsc::sync_channel(0);
        let running = Self { child, input, answers };
        let listen = move || {
            let mut lines = Lines::new(output);
            let lines = std::iter::from_fn(|| lines.next_line().ok()?);
            lines.filter(|line| !line.trim().is_empty()).try_for_each(|line| sender.send(line))
        };
        std::thread::Builder::new().spawn(listen).map_err(failure)?;
        Ok(running)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
