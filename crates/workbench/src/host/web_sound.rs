//! Sound through Web Audio. Each turn's samples are a buffer that starts where the last one ends.

use super::{LONGEST_SOUND_DELAY, SOUND_LEAD, Speaker};
use anyhow::Result;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState};

pub struct Output {
    context: AudioContext,
    /// Where the last buffer ends, in samples of the context's clock.
    end: f64,
}

impl Output {
    pub fn open() -> Result<Output, JsValue> {
        Ok(Output { context: AudioContext::new()?, end: 0.0 })
    }

    fn schedule(&mut self, samples: &[f32]) -> Result<(), JsValue> {
        // A browser keeps a page silent until its user has clicked or typed in it.
        if self.context.state() != AudioContextState::Running {
            return self.context.resume().map(drop);
        }
        let rate = f64::from(self.rate());
        let now = self.context.current_time() * rate;
        if self.end <= now {
            self.end = (now + SOUND_LEAD * rate).round();
        } else if self.end > now + LONGEST_SOUND_DELAY * rate {
            return Ok(());
        }
        let buffer = self.context.create_buffer(1, samples.len() as u32, rate as f32)?;
        buffer.copy_to_channel(samples, 0)?;
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(self.end / rate)?;
        self.end += samples.len() as f64;
        Ok(())
    }
}

impl Speaker for Output {
    fn rate(&self) -> u32 {
        self.context.sample_rate() as u32
    }

    fn play(&mut self, samples: &[f32]) -> Result<()> {
        self.schedule(samples).map_err(super::web::in_words)
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        _ = self.context.close();
    }
}
