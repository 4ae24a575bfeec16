//! What the player hears and feels.

mod sounds;

use super::{Device, FramePhase, Play, View, board::fall_seconds, theme::Look, turn::Happened};
use crate::session::Event as GameEvent;
use bevy::audio::{AddAudioSource, PlaybackMode};
use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;
use sounds::Sound;
use std::time::Duration;

const MOST_VOICES: usize = 3;

/// With no audio device nothing ever finishes playing, so voices are also ended by age.
#[derive(Component)]
struct Voice {
    ends_at: f64,
}

pub fn plugin(app: &mut App) {
    app.add_audio_source::<Sound>().add_systems(Update, (play_sounds, end_voices, rumble).in_set(FramePhase::Show));
}

fn play_sounds(
    (play, look, time): (Res<Play>, Res<Look>, Res<Time<Real>>),
    mut happenings: MessageReader<Happened>,
    mut sounds: ResMut<Assets<Sound>>,
    mut commands: Commands,
    mut last_volume: Local<Option<u8>>,
) {
    let (settings, game, mut delay) = (play.settings(), play.shown().game(), 0.0);
    let mut wanted: Vec<_> = happenings
        .read()
        .filter_map(|Happened(event)| match *event {
            GameEvent::Moved(cell, _) => {
                delay = if look.is_still { 0.0 } else { fall_seconds(game, cell) };
                Some(Sound::piece(game, cell).after(delay))
            }
            GameEvent::Ended(ending) => Some(Sound::ending(ending).after(delay + 0.12)),
            GameEvent::Refused(_) => Some(Sound::refusal()),
            GameEvent::Alerted => Some(Sound::alert()),
            GameEvent::Cleared => Some(Sound::clearing()),
            _ => None,
        })
        .collect();
    // What a hidden tab has missed comes all at once.
    wanted.drain(..wanted.len().saturating_sub(MOST_VOICES));
    if last_volume.replace(settings.volume).is_some_and(|last| last != settings.volume) {
        wanted.push(Sound::piece(game, crate::rules::Cell::at(2, 2)));
    }
    // The ear hears loudness roughly as the square root of amplitude.
    let volume = bevy::audio::Volume::Linear((f32::from(settings.volume) / 100.0).powi(2));
    if settings.muted {
        return;
    }
    for sound in wanted {
        let voice = Voice { ends_at: time.elapsed_secs_f64() + f64::from(sound.seconds()) + 1.0 };
        commands.spawn((
            voice,
            AudioPlayer(sounds.add(sound)),
            PlaybackSettings { mode: PlaybackMode::Once, volume, ..default() },
        ));
    }
}

fn end_voices(voices: Query<(Entity, &Voice)>, time: Res<Time<Real>>, mut commands: Commands) {
    for (entity, _) in voices.iter().filter(|(_, voice)| voice.ends_at < time.elapsed_secs_f64()) {
        commands.entity(entity).despawn();
    }
}

fn rumble(
    (play, view): (Res<Play>, Res<View>),
    mut happenings: MessageReader<Happened>,
    pads: Query<Entity, With<Gamepad>>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    if !play.settings().rumble || view.device != Device::Gamepad {
        return happenings.clear();
    }
    for Happened(event) in happenings.read() {
        let (strength, milliseconds) = match event {
            GameEvent::Moved(..) => (0.15, 50),
            GameEvent::Refused(_) | GameEvent::Alerted => (0.25, 110),
            GameEvent::Ended(_) => (0.35, 280),
            _ => continue,
        };
        // Asked for the weak motor, Bevy drives the strong one, and in pulses.
        let (intensity, duration) =
            (GamepadRumbleIntensity::strong_motor(strength), Duration::from_millis(milliseconds));
        requests.write_batch(pads.iter().map(|gamepad| GamepadRumbleRequest::Add { gamepad, intensity, duration }));
    }
}
