//! Slow writes, done in order on a thread of their own so that no frame waits for the disk.

use std::sync::mpsc::{self, SendError, Sender};
use std::thread;

type Errand = Box<dyn FnOnce() + Send>;

/// Where there are no threads, as in a browser, each errand is run on the spot.
pub struct Errands(Sender<Errand>);

impl Errands {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel::<Errand>();
        let run_all = move || receiver.into_iter().for_each(|errand| errand());
        // A thread that cannot start drops the receiver, and `send` then gives each errand back.
        thread::Builder::new().name("store".to_owned()).spawn(run_all).ok();
        Self(sender)
    }

    pub fn send(&self, errand: impl FnOnce() + Send + 'static) {
        if let Err(SendError(errand)) = self.0.send(Box::new(errand)) {
            errand();
        }
    }

    /// Returns when all that were sent are done.
    pub fn wait(&self) {
        let (token, all_done) = mpsc::channel::<()>();
        self.send(move || drop(token));
        all_done.recv().ok();
    }
}

impl Drop for Errands {
    fn drop(&mut self) {
        self.wait();
    }
}
