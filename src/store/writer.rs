//! Slow writes, done in order on a thread of their own so that no frame waits for the disk.

use std::sync::mpsc::{self, SendError, Sender};
use std::thread;

type Job = Box<dyn FnOnce() + Send>;

/// Where there are no threads, as in a browser, each task is run on the spot.
pub struct Writer(Sender<Job>);

impl Writer {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel::<Job>();
        let run_all = move || receiver.into_iter().for_each(|task| task());
        // A thread that cannot start drops the receiver, and `send` then gives each task back.
        thread::Builder::new().name("store".to_owned()).spawn(run_all).ok();
        Self(sender)
    }

    pub fn send(&self, task: impl FnOnce() + Send + 'static) {
        if let Err(SendError(task)) = self.0.send(Box::new(task)) {
            task();
        }
    }

    /// Returns when all that were sent are done.
    pub fn wait(&self) {
        let (token, all_done) = mpsc::channel::<()>();
        self.send(move || drop(token));
        all_done.recv().ok();
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.wait();
    }
}
