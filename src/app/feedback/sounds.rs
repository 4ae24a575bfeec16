//! Every sound is a few struck notes, synthesised as it plays.

use crate::rules::{Cell, Game};
use crate::session::Ending;
use bevy::audio::{ChannelCount, Decodable, SampleRate, Source};
use bevy::prelude::*;
use std::f32::consts::{FRAC_PI_4, TAU};
use std::time::Duration;

const RATE: u32 = 44_100;
/// A note is inaudible after this many of its decay times.
const TAIL: f32 = 7.0;
/// Semitones of the major pentatonic scale: any two rows sound well together.
const SCALE: [f32; 5] = [0.0, 2.0, 4.0, 7.0, 9.0];

#[derive(Clone, Copy)]
struct Note {
    start: f32,
    /// Semitones above middle C.
    pitch: f32,
    loudness: f32,
    decay: f32,
}

impl Note {
    /// A wooden bar: the fundamental, and an overtone that dies quickly.
    fn sample(self, time: f32) -> f32 {
        let age = time - self.start;
        if age < 0.0 || age > self.decay * TAIL {
            return 0.0;
        }
        let (phase, fade) = (TAU * 261.63 * (self.pitch / 12.0).exp2() * age, (-age / self.decay).exp());
        self.loudness * (age / 0.002).min(1.0) * fade * (phase.sin() + 0.4 * fade.powi(3) * (3.9 * phase).sin())
    }
}

#[derive(Asset, TypePath, Clone)]
pub struct Sound {
    notes: Vec<Note>,
    /// From -1 at the left to 1 at the right.
    pan: f32,
}

impl Sound {
    fn tune(pitches: &[f32], spacing: f32, loudness: f32, decay: f32) -> Self {
        let note = |(index, &pitch)| Note { start: spacing * index as f32, pitch, loudness, decay };
        Self { notes: pitches.iter().enumerate().map(note).collect(), pan: 0.0 }
    }

    /// Higher on the board is higher in pitch, and the column sets the pan. A disc bounces.
    pub fn piece(game: Game, cell: Cell) -> Self {
        let rules = game.rules();
        let (octave, step) = (usize::from(cell.row()) / SCALE.len(), usize::from(cell.row()) % SCALE.len());
        let strike = Note { start: 0.0, pitch: 12.0 * octave as f32 + SCALE[step], loudness: 0.5, decay: 0.045 };
        let second = if rules.has_gravity() {
            Note { start: 0.12, loudness: 0.14, ..strike }
        } else {
            Note { pitch: -12.0, loudness: 0.25, ..strike }
        };
        Self {
            notes: vec![strike, second],
            pan: 0.8 * (2.0 * f32::from(cell.column()) / f32::from(rules.columns() - 1) - 1.0),
        }
    }

    pub fn ending(ending: Ending) -> Self {
        match ending {
            Ending::Win => Self::tune(&[12.0, 16.0, 19.0, 24.0, 28.0], 0.09, 0.26, 0.2),
            Ending::Loss => Self::tune(&[7.0, 3.0, 0.0], 0.19, 0.28, 0.2),
            Ending::Draw => Self::tune(&[7.0, 7.0], 0.18, 0.28, 0.16),
        }
    }

    pub fn refusal() -> Self {
        Self::tune(&[-7.0, -8.0], 0.08, 0.35, 0.03)
    }

    pub fn alert() -> Self {
        Self::tune(&[19.0, 24.0], 0.14, 0.3, 0.12)
    }

    pub fn clearing() -> Self {
        Self::tune(&[14.0, 9.0, 12.0, 4.0, 7.0, 0.0, 2.0], 0.045, 0.14, 0.025)
    }

    #[must_use]
    pub fn after(mut self, seconds: f32) -> Self {
        self.notes.iter_mut().for_each(|note| note.start += seconds);
        self
    }

    pub fn seconds(&self) -> f32 {
        self.notes.iter().map(|note| note.start + note.decay * TAIL).fold(0.0, f32::max)
    }
}

/// Samples for the left and the right in turn.
pub struct Playback {
    sound: Sound,
    samples: std::ops::Range<u32>,
}

impl Decodable for Sound {
    type Decoder = Playback;
    fn decoder(&self) -> Playback {
        Playback { sound: self.clone(), samples: 0..2 * (self.seconds() * RATE as f32) as u32 }
    }
}

impl Iterator for Playback {
    type Item = f32;
    fn next(&mut self) -> Option<f32> {
        let index = self.samples.next()?;
        let (time, angle) = ((index / 2) as f32 / RATE as f32, (self.sound.pan + 1.0) * FRAC_PI_4);
        let gain = if index % 2 == 0 { angle.cos() } else { angle.sin() };
        Some(gain * self.sound.notes.iter().map(|note| note.sample(time)).sum::<f32>())
    }
}

impl Source for Playback {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::new(2).expect("not zero")
    }

    fn sample_rate(&self) -> SampleRate {
        SampleRate::new(RATE).expect("not zero")
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn channel(sound: &Sound, side: usize) -> Vec<f32> {
        sound.decoder().skip(side).step_by(2).collect()
    }

    #[test]
    fn pitch_follows_the_height_and_pan_follows_the_column() {
        let drop = |column, row| Sound::piece(Game::FourInARow, Cell::at(column, row));
        let crossings =
            |row| channel(&drop(3, row), 0).windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!((0..6).map(crossings).is_sorted_by(|lower, higher| lower < higher));
        let energy = |column, side| channel(&drop(column, 0), side).iter().map(|sample| sample * sample).sum::<f32>();
        assert!((0..7).map(|column| energy(column, 1) / energy(column, 0)).is_sorted_by(|left, right| left < right));
    }

    #[test]
    fn every_sound_is_audible_and_none_clips() {
        let endings = [Ending::Win, Ending::Loss, Ending::Draw].map(Sound::ending);
        let pieces = Game::ALL.map(|game| Sound::piece(game, Cell::at(0, 0)));
        for sound in endings.into_iter().chain(pieces).chain([Sound::refusal(), Sound::alert(), Sound::clearing()]) {
            let peak = sound.decoder().map(f32::abs).fold(0.0, f32::max);
            assert!((0.05..1.0).contains(&peak), "{peak}");
        }
    }
}
