//! Synthesized sound effects. They follow the game's events alone, and there is no music, which would colour
//! the faces being rated.

use std::cell::Cell;

use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{Attack, Content, Ending, Event};
use wasm_bindgen::JsValue;
use web_sys::OscillatorType::{Sawtooth, Sine, Square, Triangle};
use web_sys::{
    AudioBuffer, AudioContext, AudioContextState, AudioParam, AudioScheduledSourceNode, BiquadFilterType,
    OscillatorType,
};

const VOLUME: f32 = 0.3;

thread_local! {
    /// Outlives a scene, so that the second game is as quiet as the first was left.
    static MUTED: Cell<bool> = const { Cell::new(false) };
}

pub fn is_muted() -> bool {
    MUTED.get()
}

pub fn toggle_mute() {
    MUTED.set(!MUTED.get());
}

/// A tone or a band of noise that glides between two pitches and dies away.
struct Note {
    /// None for noise.
    wave: Option<OscillatorType>,
    hertz: (f32, f32),
    delay: f64,
    seconds: f64,
    gain: f32,
}

fn tone(wave: OscillatorType, from: f32, to: f32, seconds: f64, gain: f32) -> Note {
    Note { wave: Some(wave), hertz: (from, to), delay: 0.0, seconds, gain }
}

fn noise(from: f32, to: f32, seconds: f64, gain: f32) -> Note {
    Note { wave: None, ..tone(Sine, from, to, seconds, gain) }
}

fn tune(pitches: &[f32], step: f64) -> Vec<Note> {
    let note =
        |(beat, &hertz)| Note { delay: f64::from(beat) * step, ..tone(Triangle, hertz, hertz, 0.4, 0.4) };
    (0..).zip(pitches).map(note).collect()
}

fn notes(event: Event) -> Vec<Note> {
    match event {
        Event::Swung => vec![noise(900.0, 3200.0, 0.14, 0.5)],
        Event::Jumped => vec![tone(Sine, 260.0, 560.0, 0.16, 0.35)],
        Event::EnemyHit { .. } => vec![tone(Square, 240.0, 90.0, 0.1, 0.25), noise(2200.0, 700.0, 0.08, 0.6)],
        Event::HeroHit { .. } => {
            vec![tone(Sawtooth, 190.0, 60.0, 0.24, 0.45), noise(700.0, 200.0, 0.15, 0.8)]
        }
        Event::Blocked { .. } => {
            vec![tone(Triangle, 1250.0, 1180.0, 0.25, 0.4), tone(Square, 1870.0, 1800.0, 0.08, 0.1)]
        }
        Event::DummyHit { .. } | Event::Shoved { .. } | Event::FriendFell { .. } => {
            vec![tone(Sine, 170.0, 60.0, 0.16, 0.8), noise(500.0, 200.0, 0.1, 0.5)]
        }
        Event::BrambleCut { .. } => vec![noise(3500.0, 1200.0, 0.22, 0.6)],
        Event::LeverPulled { .. } => vec![tone(Square, 140.0, 320.0, 0.09, 0.25)],
        Event::DoorOpened { .. } => vec![noise(160.0, 70.0, 1.2, 1.2)],
        Event::ChaseBegan { .. } => vec![tone(Square, 520.0, 880.0, 0.1, 0.12)],
        Event::WoundUp { attack: Attack::Bolt, .. } => vec![tone(Sine, 200.0, 900.0, 0.75, 0.3)],
        Event::WoundUp { .. } => vec![tone(Sawtooth, 1500.0, 2300.0, 0.14, 0.08)],
        Event::Attacked { attack: Attack::Bolt, .. } => vec![tone(Sawtooth, 900.0, 160.0, 0.25, 0.22)],
        Event::Attacked { .. } => vec![noise(2600.0, 600.0, 0.25, 0.5)],
        Event::EnemyDefeated { .. } => {
            vec![noise(1200.0, 120.0, 0.5, 0.9), tone(Triangle, 420.0, 70.0, 0.4, 0.4)]
        }
        Event::ChestOpened { content: Content::Trap, .. } => {
            vec![noise(900.0, 60.0, 0.7, 1.5), tone(Sine, 120.0, 35.0, 0.5, 0.9)]
        }
        Event::ChestOpened { .. } | Event::SwordTaken { .. } => tune(&[523.0, 659.0, 784.0, 1047.0], 0.08),
        Event::CheckpointReached { .. } | Event::Respawned => tune(&[587.0, 880.0], 0.12),
        Event::HeroDied { .. } => tune(&[330.0, 277.0, 220.0, 165.0], 0.2),
        Event::Ended { ending: Ending::Exit } => tune(&[392.0, 523.0, 659.0, 784.0, 1047.0], 0.13),
        _ => Vec::new(),
    }
}

pub struct Sound {
    context: AudioContext,
    noise: AudioBuffer,
}

impl Sound {
    /// Nothing in a browser without sound; the game needs none.
    pub fn new() -> Option<Self> {
        let context = AudioContext::new().ok()?;
        let rate = context.sample_rate();
        let noise = context.create_buffer(1, (1.5 * rate) as u32, rate).ok()?;
        let mut random = Seed(0).stream("noise");
        let samples: Vec<f32> = (0..noise.length()).map(|_| (2.0 * random.uniform() - 1.0) as f32).collect();
        noise.copy_to_channel(&samples, 0).ok()?;
        Some(Self { context, noise })
    }

    /// Some browsers start sound only during a press.
    pub fn wake(&self) {
        if self.context.state() != AudioContextState::Running {
            let _ = self.context.resume();
        }
    }

    pub fn play(&self, event: Event) {
        if !is_muted() && self.context.state() == AudioContextState::Running {
            let _ = notes(event).iter().try_for_each(|note| self.sound(note));
        }
    }

    fn sound(&self, note: &Note) -> Result<(), JsValue> {
        let start = self.context.current_time() + note.delay;
        let end = start + note.seconds;
        let glide = |pitch: AudioParam| {
            pitch.set_value_at_time(note.hertz.0, start)?.exponential_ramp_to_value_at_time(note.hertz.1, end)
        };
        let envelope = self.context.create_gain()?;
        let gain = envelope.gain().set_value_at_time(0.0, start)?;
        gain.linear_ramp_to_value_at_time(note.gain * VOLUME, start + 0.008)?;
        gain.exponential_ramp_to_value_at_time(0.001, end)?;
        envelope.connect_with_audio_node(&self.context.destination())?;
        let source: AudioScheduledSourceNode = if let Some(wave) = note.wave {
            let oscillator = self.context.create_oscillator()?;
            oscillator.set_type(wave);
            glide(oscillator.frequency())?;
            oscillator.connect_with_audio_node(&envelope)?;
            oscillator.into()
        } else {
            let (source, band) = (self.context.create_buffer_source()?, self.context.create_biquad_filter()?);
            source.set_buffer(Some(&self.noise));
            band.set_type(BiquadFilterType::Bandpass);
            glide(band.frequency())?;
            source.connect_with_audio_node(&band)?.connect_with_audio_node(&envelope)?;
            source.into()
        };
        source.start_with_when(start)?;
        source.stop_with_when(end)
    }
}

impl Drop for Sound {
    fn drop(&mut self) {
        let _ = self.context.close();
    }
}
