//! Takes the console's sound to the host's speaker.

use super::Shared;
use crate::host::Speaker;

#[derive(Default)]
pub enum Sound {
    /// The device stays closed until it is needed.
    #[default]
    Off,
    On(Box<dyn Speaker>),
    /// The user has been told. The next visit to the console tries again.
    Failed,
}

impl Sound {
    /// Tells the player whether the coming frames are to be heard.
    pub fn prepare(&mut self, shared: &mut Shared) {
        let player = &shared.bench.player;
        if !player.is_on_console() || !shared.settings.sound {
            *self = Sound::Off;
        } else if matches!(self, Sound::Off) && player.is_running() {
            *self = shared.host.speaker().map_or_else(|cause| failed(shared, &cause), Sound::On);
        }
        shared.bench.player.sound.rate = match self {
            Sound::On(speaker) if shared.settings.speed == 1.0 => Some(speaker.rate()),
            _ => None,
        };
    }

    pub fn play(&mut self, shared: &mut Shared) {
        let samples = std::mem::take(&mut shared.bench.player.sound.samples);
        if let Sound::On(speaker) = self
            && !samples.is_empty()
            && let Err(cause) = speaker.play(&samples)
        {
            *self = failed(shared, &cause);
        }
    }
}

fn failed(shared: &mut Shared, cause: &anyhow::Error) -> Sound {
    shared.messages.warn(format!("The console plays without sound: {cause:#}."));
    Sound::Failed
}
