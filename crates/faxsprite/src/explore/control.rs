use super::within;
use crate::{Error, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const MOST_THREADS: usize = 1024;

/// How many threads a tool takes, and a way to stop it. A clone stops the same work.
#[derive(Clone, Debug, Default)]
pub struct Control {
    threads: usize,
    is_cancelled: Arc<AtomicBool>,
}

/// What cancelled work unwinds with.
struct Cancelled;

impl Control {
    /// With 0, as by default, there is one thread for each core. No result depends on their number,
    /// unless a search runs out of time.
    pub fn with_threads(threads: usize) -> Control {
        Control { threads, ..Control::default() }
    }

    /// Makes the work end soon with [`ErrorKind::Cancelled`]: at the end of its present line-up,
    /// fight, frame of a search or step of a route. It ends by unwinding, so this needs the default
    /// `panic = "unwind"`.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub(super) fn check(&self) {
        if self.is_cancelled.load(Relaxed) {
            resume_unwind(Box::new(Cancelled));
        }
    }

    /// Each run has a pool of its own, since a shared one would have no threads after a `fork`.
    pub(super) fn run<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let threads = within("threads", self.threads, 0..=MOST_THREADS)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
        let pool = pool.map_err(|cause| super::invalid(format_args!("no threads: {cause}")))?;
        let work = || {
            self.check();
            pool.install(work)
        };
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| match cause.is::<Cancelled>() {
            true => Err(Error::new(ErrorKind::Cancelled, "the work was cancelled")),
            false => resume_unwind(cause),
        })
    }
}
