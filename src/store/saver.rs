//! Saves on a thread of its own, in order, so that no frame waits for the disk.

use std::{sync::mpsc, thread};

use anyhow::Result;

pub struct Saver<T> {
    values: mpsc::Sender<T>,
    outcomes: mpsc::Receiver<Result<()>>,
    unanswered: usize,
}

impl<T: Send + 'static> Saver<T> {
    pub fn start(mut save: impl FnMut(T) -> Result<()> + Send + 'static) -> Self {
        let ((values, inbox), (report, outcomes)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || inbox.iter().try_for_each(|value| report.send(save(value))));
        Self { values, outcomes, unanswered: 0 }
    }
}

impl<T> Saver<T> {
    pub fn save(&mut self, value: T) {
        self.unanswered += usize::from(self.values.send(value).is_ok());
    }

    /// The first failure among the saves that have ended since the last look.
    pub fn poll(&mut self) -> Result<()> {
        let ended: Vec<_> = self.outcomes.try_iter().collect();
        self.unanswered -= ended.len();
        ended.into_iter().collect()
    }

    /// Like [`Self::poll`], once every save has ended.
    pub fn wait(&mut self) -> Result<()> {
        let ended: Vec<_> = self.outcomes.iter().take(std::mem::take(&mut self.unanswered)).collect();
        ended.into_iter().collect()
    }
}

impl<T> Drop for Saver<T> {
    fn drop(&mut self) {
        _ = self.wait();
    }
}
