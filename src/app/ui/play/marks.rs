//! The coach's marks on the board: scores, threats, hints, move numbers and verdicts.

use super::openings;
use super::sketch::Drawing;
use crate::app::layout::BoardLayout;
use crate::app::theme::Palette;
use crate::app::ui::icons::Icon;
use crate::app::ui::kit::Kit;
use crate::app::ui::pictures;
use crate::app::ui::style::{bold, regular};
use crate::coach::{self, Grade, Guess, Standing};
use crate::rules::{Cell, Side};
use crate::session::{Activity, Opening, Session, english};
use crate::solver::{Forecast, Outlook};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};

pub struct Marks<'a> {
    session: &'a Session,
    palette: &'static Palette,
    board: BoardLayout,
    /// In a review, of the last move shown.
    grade: Option<Grade>,
    suspect: Option<Guess>,
    better: Option<Cell>,
    hinted: Option<Cell>,
    shows_analysis: bool,
    threats: Vec<(Side, Cell, Standing)>,
    drawings: Vec<Drawing>,
    openings: Vec<Opening>,
}

pub fn ring(ui: &Ui, board: &BoardLayout, rect: Rect, stroke: Stroke) {
    if board.game.rules().has_gravity() {
        ui.painter().circle_stroke(rect.center(), rect.width() / 2.0 - stroke.width, stroke);
    } else {
        ui.painter().rect_stroke(rect, rect.width() / 2.0 - 0.29 * board.cell, stroke, StrokeKind::Inside);
    }
}

impl<'a> Marks<'a> {
    pub fn new(kit: &Kit<'a>) -> Self {
        let session = kit.session;
        let grade =
            if let Activity::Studying(study) = session.activity() { study.grade(session.coaching()) } else { None };
        let suspect = session.guess_on_show().filter(Guess::is_suspect);
        let inferior = grade.as_ref().filter(|grade| grade.has_better());
        let threats_of = |side| {
            coach::threats(session.shown(), side).into_iter().map(move |(cell, standing)| (side, cell, standing))
        };
        Self {
            better: inferior.map(|grade| grade.better().played).or(suspect.as_ref().map(Guess::better)),
            suspect,
            hinted: session.coaching().hinted_move(&session.shown().position()),
            shows_analysis: session.shows_analysis(),
            threats: if session.shows_threats() {
                Side::BOTH.into_iter().flat_map(threats_of).collect()
            } else {
                Vec::new()
            },
            drawings: Drawing::all(kit),
            openings: session.openings().unwrap_or_default(),
            session,
            palette: kit.palette,
            board: kit.layout.board,
            grade,
        }
    }

    /// Returns the same in words.
    pub fn draw(&self, ui: &Ui, cell: Cell) -> Vec<String> {
        let (shown, rect, size) = (self.session.shown(), self.board.rect(cell), self.board.cell);
        let opening = self.openings.iter().find(|opening| opening.branch.cell == cell);
        let has_score = opening.is_some() || (self.shows_analysis && shown.position().moves().contains(cell));
        let drawings = if has_score { &[] } else { &self.drawings[..] };
        let mut notes: Vec<_> = drawings.iter().flat_map(|drawing| drawing.draw(ui, cell)).collect();
        let is_filled = has_score || self.drawings.iter().any(|drawing| drawing.fills(cell));
        if let Some(Opening { branch, .. }) = opening {
            openings::draw_in_cell(ui, self.palette, rect, &shown.position(), branch);
            notes.push(english::opening(&shown.position(), branch));
        } else if has_score {
            let outlook = self.session.coaching().outlook(&shown.position(), cell);
            match outlook {
                Some(Outlook::Proved(score)) => self.draw_forecast(ui, rect, Some(score.forecast(&shown.position()))),
                Some(Outlook::Likely(percent)) => self.draw_estimate(ui, rect, percent),
                None => self.draw_forecast(ui, rect, None),
            }
            notes.extend(outlook.map(|outlook| english::outlook(shown.side_to_move(), &shown.position(), outlook)));
        }
        let is_ringed = [self.hinted, self.better].contains(&Some(cell));
        let threats: Vec<_> = self.threats.iter().filter(|threat| threat.1 == cell).collect();
        for (index, &&(side, _, standing)) in threats.iter().enumerate() {
            let across = index as f32 - (threats.len() - 1) as f32 / 2.0;
            let offset =
                if is_filled || is_ringed { vec2(0.33 - 0.66 * index as f32, -0.33) } else { vec2(across * 0.32, 0.0) };
            self.draw_threat(ui, rect.center() + offset * size, side, standing);
            notes.push(english::threat(side, &cell.to_string(), standing));
        }
        if is_ringed {
            ring(
                ui,
                &self.board,
                rect.shrink(size * if has_score { 0.02 } else { 0.09 }),
                Stroke::new(size * 0.06, self.palette.good),
            );
            if !is_filled {
                Icon::Check.paint(ui.painter(), rect.center(), size * 0.36, self.palette.good);
            }
            notes.push(if self.hinted == Some(cell) { "hint" } else { "the better move" }.into());
        }
        let ply = shown.line.moves().iter().position(|&played| played == cell);
        if let (Some(ply), Activity::Studying(_) | Activity::Exploring(_)) = (ply, self.session.activity())
            && ply >= self.session.set_up_length()
        {
            self.draw_number(ui, rect, ply + 1, shown.first.after(ply));
            notes.push(format!("move {}", ply + 1));
        }
        if let (Some(ply), Activity::Showing(showing)) = (ply, self.session.activity())
            && let Some(later) = showing.chapter().and_then(|(chapter, _)| ply.checked_sub(chapter.start.line.len()))
        {
            self.draw_number(ui, rect, later + 1, shown.first.after(ply));
        }
        notes.extend(self.grade.as_ref().filter(|grade| grade.played == cell).map(|grade| grade.verdict().to_string()));
        notes
    }

    /// It reaches into the next cells, so it comes after them all.
    pub fn draw_verdict(&self, ui: &Ui) {
        let radius = (self.board.cell * 0.2).clamp(8.0, 18.0);
        let corner = |cell| self.board.centre(cell) + vec2(0.36, -0.36) * self.board.cell;
        if let Some(guess) = &self.suspect {
            pictures::doubt(ui.painter(), self.palette, corner(guess.played), radius);
        }
        // A weak defence is a good move in theory, and a tick would contradict its comment.

        if let Some(grade) = &self.grade
            && grade.is_fault() == grade.verdict().is_error()
        {
            pictures::badge(ui.painter(), self.palette, grade.verdict(), corner(grade.played), radius);
        }
    }

    /// One that matters is solid, one that is undercut hollow, and one that can never be played struck out.
    fn draw_threat(&self, ui: &Ui, centre: Pos2, side: Side, standing: Standing) {
        let (radius, stroke) = (self.board.cell * 0.14, Stroke::new(1.5, self.palette.side(side)));
        match standing {
            Standing::Playable | Standing::Waiting => {
                return pictures::piece(ui.painter(), self.palette, side, centre, radius);
            }
            Standing::Undercut => {}
            Standing::Dead => {
                ui.painter().line_segment([-1.0, 1.0].map(|end| centre + vec2(end, -end) * radius), stroke);
            }
        }
        ui.painter().circle_stroke(centre, radius * 0.9, stroke);
    }

    /// On a plate that keeps the shape of the piece's emblem.
    fn draw_number(&self, ui: &Ui, rect: Rect, number: usize, side: Side) {
        let size = rect.width();
        match side {
            Side::Red => drop(ui.painter().circle_filled(rect.center(), size * 0.225, Palette::EMBLEM)),
            Side::Yellow => pictures::diamond(ui.painter(), rect.center(), size * 0.3),
        }
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            number,
            bold((size * 0.235).max(11.5).round()),
            Color32::WHITE,
        );
    }

    fn draw_estimate(&self, ui: &Ui, rect: Rect, percent: u8) {
        let size = (rect.width() * 0.19).clamp(10.5, 20.0).round();
        let write = |text: &str, up: f32, colour| {
            ui.painter().text(rect.center() - vec2(0.0, up * size), Align2::CENTER_CENTER, text, regular(size), colour);
        };
        write("est.", 0.5, self.palette.quiet_text);
        write(&format!("{percent}%"), -0.45, self.palette.text);
    }

    /// The winner's piece says whose win it is, and the colour whether that is good for the mover.
    fn draw_forecast(&self, ui: &Ui, rect: Rect, forecast: Option<Forecast>) {
        let (painter, palette, mover) = (ui.painter(), self.palette, self.session.shown().side_to_move());
        let size = (rect.width() * 0.19).clamp(11.5, 20.0).round();
        let (winner, moves, colour) = match forecast {
            Some(Forecast::WinsIn(moves)) => (mover, moves, palette.good),
            Some(Forecast::LosesIn(moves)) => (!mover, moves, palette.bad),
            Some(Forecast::Draws) => {
                painter.text(rect.center(), Align2::CENTER_CENTER, "draw", bold(size), palette.text);
                return;
            }
            None => {
                painter.text(rect.center(), Align2::CENTER_CENTER, "…", regular(size), palette.quiet_text);
                return;
            }
        };
        let has_room = rect.width() >= 56.0;
        let piece = rect.center() - vec2(0.0, size * if has_room { 1.2 } else { 0.68 });
        pictures::piece(painter, palette, winner, piece, size * 0.5);
        if has_room {
            painter.text(piece + vec2(0.0, size * 1.1), Align2::CENTER_CENTER, "wins", regular(size), colour);
        }
        painter.text(
            piece + vec2(0.0, size * if has_room { 2.1 } else { 1.15 }),
            Align2::CENTER_CENTER,
            format!("in {moves}"),
            bold(size),
            colour,
        );
    }
}
