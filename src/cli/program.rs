//! An outside program that plays a match. It reads a position, and writes `position move`, as `move` does.

use super::lines::Lines;
use super::{Failure, complain};
use crate::rules::{Base, Cell, Game, Line, MoveError};
use crate::series::Forfeit;
use std::io::Write;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// How long a program that has forfeited gets to end by itself.
const GRACE_AFTER_A_FORFEIT: Duration = Duration::from_millis(500);

pub struct Program {
    command: Command,
    base: Option<Base>,
    time_limit: Duration,
    /// None after a forfeit, since what it writes next may be a late answer.
    running: Option<Running>,
}

struct Running {
    child: Child,
    answers: Receiver<String>,
}

impl Program {
    /// Quotes group words as in a shell, but no shell is run.
    pub fn start(command_line: &str, time_limit: Duration, base: Option<Base>) -> Result<Self, Failure> {
        let words = shlex::split(&with_plain_backslashes(command_line)).unwrap_or_default();
        let (name, arguments) =
            words.split_first().ok_or_else(|| Failure::Message(format!("{command_line:?} is not a whole command")))?;
        let mut command = Command::new(name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let running = Running::start(&mut command).map_err(Failure::Message)?;
        Ok(Self { command, base, time_limit, running: Some(running) })
    }

    pub fn choose(&mut self, line: &Line) -> Result<Cell, Forfeit> {
        let mut running = self.running.take().map_or_else(|| Running::start(&mut self.command), Ok)?;
        let position = line.to_string();
        // One that has ended is found out by its silence.
        if let Some(input) = &mut running.child.stdin {
            input.write_all(format!("{position}\n").as_bytes()).ok();
        }
        let answer = running.answers.recv_timeout(self.time_limit).map_err(|cause| match cause {
            RecvTimeoutError::Timeout => {
                format!("it gave no answer to {position} within {}", humantime::format_duration(self.time_limit))
            }
            RecvTimeoutError::Disconnected => format!("it ended without an answer to {position}"),
        })?;
        let cell = match answer.split_whitespace().collect::<Vec<_>>()[..] {
            [echo, name] if echo.eq_ignore_ascii_case(&position) => self
                .read_move(line.game(), name)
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

    fn read_move(&self, game: Game, name: &str) -> Result<Cell, MoveError> {
        match (name.parse(), self.base) {
            (Ok(number), Some(base)) if game.rules().has_gravity() => game.numbered_move(number, base),
            _ => game.parse_move(name),
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let name = self.command.get_program().display();
        let trouble = match self.running.take().map(|mut running| running.stop(self.time_limit)) {
            Some(None) => format!("{name} was killed, since it had not ended within the time limit"),
            Some(Some(status)) if !status.success() => format!("{name} ended with {status}"),
            _ => return,
        };
        complain(trouble).ok();
    }
}

/// A backslash is part of a path, as on Windows. Elsewhere it can still escape a quote or a space.
fn with_plain_backslashes(command_line: &str) -> String {
    let (mut escaped, mut quote, mut marks) = (String::new(), None, command_line.chars().peekable());
    while let Some(mark) = marks.next() {
        escaped.push(mark);
        match (mark, quote) {
            ('\\', Some('\'')) => {}
            ('\\', _) => escaped.push(marks.next_if(|next| cfg!(unix) && "\"' ".contains(*next)).unwrap_or('\\')),
            ('"' | '\'', None) => quote = Some(mark),
            (_, Some(open)) if open == mark => quote = None,
            _ => {}
        }
    }
    escaped
}

impl Running {
    fn start(command: &mut Command) -> Result<Self, String> {
        let name = command.get_program().to_owned();
        let failure = |cause| format!("cannot run {}: {cause}", name.display());
        let mut child = command.spawn().map_err(failure)?;
        let output = child.stdout.take().expect("it is piped");
        let (sender, answers) = mpsc::sync_channel(0);
        let running = Self { child, answers };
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
        if self.child.stdin.is_some() {
            self.stop(GRACE_AFTER_A_FORFEIT);
        }
    }
}

impl Running {
    /// The end of its input tells it to stop, and whatever it has started goes with it. None if it had to be killed.
    fn stop(&mut self, grace: Duration) -> Option<ExitStatus> {
        let mut system = System::new();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing().without_tasks());
        let (mut family, mut visited) = (vec![Pid::from_u32(self.child.id())], 0);
        while let Some(&parent) = family.get(visited) {
            let children = system.processes().values().filter(|process| process.parent() == Some(parent));
            family
                .extend(children.map(|process| process.pid()).filter(|pid| !family.contains(pid)).collect::<Vec<_>>());
            visited += 1;
        }
        self.child.stdin = None;
        // Its output closes once it, and all that share that output, have ended.
        let start = Instant::now();
        while start.elapsed() < grace && self.answers.recv_timeout(grace.saturating_sub(start.elapsed())).is_ok() {}
        while start.elapsed() < grace && matches!(self.child.try_wait(), Ok(None)) {
            std::thread::sleep(Duration::from_millis(2));
        }
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&family), true, ProcessRefreshKind::nothing());
        for process in family[1..].iter().filter_map(|&pid| system.process(pid)) {
            process.kill();
        }
        let status = self.child.try_wait().ok().flatten();
        self.child.kill().and_then(|()| self.child.wait()).ok();
        status
    }
}
