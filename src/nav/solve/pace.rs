//! Counts the work done and pauses the search at even intervals of it.

use std::future::poll_fn;
use std::mem;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

/// The effort between two pauses: a few dozen microseconds.
pub const STRIDE: u64 = 4096;

/// A clock that runs on effort, so that the search does not depend on the machine's speed.
///
/// One unit is about the work of visiting a cell.
#[derive(Default)]
pub struct Budget {
    effort: u64,
    last_pause: u64,
}

impl Budget {
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// Counts `effort`, and hands control back to whoever polls the search if a pause is due.
    pub async fn spend(&mut self, effort: u64) {
        self.effort += effort;
        if self.effort - self.last_pause >= STRIDE {
            self.last_pause = self.effort;
            let mut paused = false;
            poll_fn(
                |_| if mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending },
            )
            .await;
        }
    }
}

/// Runs `work` to its end, through all of its pauses.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}
