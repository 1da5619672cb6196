//! Long work that lets other Python threads run, and answers Ctrl-C.

use crate::objects::raise;
use faxsprite::Error;
use faxsprite::explore::Control;
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Does the work on another thread, since only this one can take a signal. After one, that thread
/// is cancelled and left to end by itself.
pub fn wait_for<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Control) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let control = Control::with_threads(threads);
    let ((sender, mut receiver), its) = (mpsc::channel(), control.clone());
    let worker = thread::Builder::new().stack_size(8 << 20);
    let worker = worker.spawn(move || _ = sender.send(work(&its)))?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(BETWEEN_LOOKS)) {
            Ok(result) => return result.map_err(raise),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| control.cancel())?
            }
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(worker.join().expect_err("it has sent no result"))
            }
        }
    }
}
