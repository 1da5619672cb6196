//! Sound on the machine's default device.

use super::{LONGEST_SOUND_DELAY, SOUND_LEAD, Speaker};
use anyhow::{Context, Result, anyhow, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const NO_DEVICE: &str = "this machine has no sound device that can be opened";

struct Output {
    /// The device plays for as long as this lives.
    _stream: Stream,
    rate: u32,
    queue: Arc<Mutex<Queue>>,
}

/// The samples on their way to the device's thread.
#[derive(Default)]
struct Queue {
    samples: VecDeque<f32>,
    is_flowing: bool,
    last: f32,
    failure: Option<String>,
}

pub fn system_speaker() -> Result<Box<dyn Speaker>> {
    let device = cpal::default_host().default_output_device().context(NO_DEVICE)?;
    let config = device.default_output_config().map_err(|_| anyhow!(NO_DEVICE))?;
    let open = match config.sample_format() {
        SampleFormat::I16 => stream::<i16>,
        SampleFormat::I32 => stream::<i32>,
        SampleFormat::U16 => stream::<u16>,
        _ => stream::<f32>,
    };
    let (rate, queue) = (config.sample_rate(), Arc::<Mutex<Queue>>::default());
    let stream = open(&device, config.into(), queue.clone()).context("the sound device refuses")?;
    Ok(Box::new(Output { _stream: stream, rate, queue }))
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    queue: Arc<Mutex<Queue>>,
) -> Result<Stream> {
    let (channels, failed) = (usize::from(config.channels), queue.clone());
    let fill = move |buffer: &mut [T], _: &cpal::OutputCallbackInfo| {
        let mut queue = lock(&queue);
        buffer.chunks_mut(channels).for_each(|frame| frame.fill(T::from_sample(queue.pop())));
    };
    let fail = move |error: cpal::Error| {
        use ErrorKind::*;
        if !matches!(error.kind(), DeviceChanged | Xrun | RealtimeDenied) {
            lock(&failed).failure = Some(error.to_string());
        }
    };
    let stream = device.build_output_stream(config, fill, fail, None)?;
    stream.play()?;
    Ok(stream)
}

impl Speaker for Output {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn play(&mut self, samples: &[f32]) -> Result<()> {
        let mut queue = lock(&self.queue);
        if let Some(failure) = queue.failure.take() {
            bail!("the sound device has failed: {failure}");
        }
        queue.push(samples, self.rate);
        Ok(())
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Queue {
    fn push(&mut self, samples: &[f32], rate: u32) {
        let [lead, most] =
            [SOUND_LEAD, LONGEST_SOUND_DELAY].map(|it| (it * f64::from(rate)) as usize);
        self.samples.extend(samples);
        if self.samples.len() > most {
            self.samples.drain(..self.samples.len() - lead);
        }
        self.is_flowing |= self.samples.len() >= lead;
    }

    fn pop(&mut self) -> f32 {
        /// A sudden silence would click.
        const FADE: f32 = 0.99;

        self.is_flowing &= !self.samples.is_empty();
        let next = if self.is_flowing { self.samples.pop_front() } else { None };
        self.last = next.unwrap_or(self.last * FADE);
        self.last
    }
}

#[test]
fn sound_gathers_before_it_flows_and_never_falls_far_behind() {
    let mut queue = Queue::default();
    queue.push(&[0.5; 50], 1000);
    assert_eq!(queue.pop(), 0.0);
    queue.push(&[0.5; 10], 1000);
    assert!((0..60).all(|_| queue.pop() == 0.5));
    assert!(queue.pop() < 0.5 && !queue.is_flowing);
    queue.push(&[0.1; 200], 1000);
    queue.push(&[0.2; 60], 1000);
    assert_eq!(queue.pop(), 0.2);
}
