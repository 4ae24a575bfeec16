//! The real room logic, answering a session on the spot.

use fourfold::connection::{Report, Update};
use fourfold::protocol::{Act, ActKind, Terms, TimeControl, Token};
use fourfold::rules::Game;
use fourfold::server::{Attendance, Moment, Room, SecretHash, Uptime};
use fourfold::session::{Destination, Intent, Session};

pub struct MockRoom {
    room: Option<Room>,
    attendance: Attendance,
    friend: SecretHash,
}

impl Default for MockRoom {
    fn default() -> Self {
        Self { room: None, attendance: Attendance::default(), friend: SecretHash::of(&Token::random()) }
    }
}

fn now() -> Moment {
    Uptime::new(0, 0).at(0, fourfold::archive::now())
}

impl MockRoom {
    /// A command of the player's, or something that a `friend` or a `stranger` does.
    pub fn carry_out(&mut self, command: &str, session: &mut Session) {
        match command.split_once(' ') {
            Some(("friend", "invites")) => {
                self.room =
                    Room::new(Terms { game: Game::FourInARow, clock: Some(TimeControl::CHOICES[0]) }, self.friend).ok();
                session.handle(Destination::Address(format!("#room={}", Token::random().as_str())).into());
            }
            Some(("stranger", _)) => self.act(SecretHash::of(&Token::random()), ActKind::Join),
            Some(("friend", what)) => self.act(
                self.friend,
                match what {
                    "joins" => ActKind::Join,
                    "draw" => ActKind::Draw,
                    "resign" => ActKind::Resign,
                    "rematch" => ActKind::Rematch,
                    column => ActKind::Move(column.into()),
                },
            ),
            _ => session.handle(Intent::Command(command.into())),
        }
        self.answer(session);
    }

    fn act(&mut self, secret: SecretHash, kind: ActKind) {
        let state = self.room.as_ref().unwrap().state(secret, &self.attendance, now());
        self.take(secret, &Act { id: None, round: state.round, ply: state.contest.line.len(), kind, thought: None });
    }

    fn take(&mut self, secret: SecretHash, act: &Act) {
        let (changed, outcome) = self.room.as_ref().unwrap().after(Some((secret, act)), &self.attendance, now());
        assert_eq!(outcome, Ok(()));
        self.room = changed;
    }

    fn answer(&mut self, session: &mut Session) {
        let Some(wanted) = session.subscriptions().pop() else { return };
        let secret = SecretHash::of(&wanted.secret);
        let room = self.room.get_or_insert_with(|| Room::new(wanted.terms.unwrap(), secret).unwrap());
        for visitor in [secret, self.friend] {
            self.attendance.admit(room, visitor, None, usize::MAX, now()).unwrap();
        }
        wanted.unsent.iter().for_each(|act| self.take(secret, act));
        let state = self.room.as_ref().unwrap().state(secret, &self.attendance, now());
        session.hear([Report { url: wanted.url, time: 0, update: Update::State(Box::new(state)) }], 0);
    }
}
