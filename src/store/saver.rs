//! Saves on a thread of its own, in order, so that no frame waits for the disk.

use std::{sync::mpsc, thread};

use anyhow::Result;

pub struct Saver<T, Saved = ()> {
    values: mpsc::Sender<T>,
    outcomes: mpsc::Receiver<Result<Saved>>,
    unanswered: usize,
}

impl<T: Send + 'static, Saved: Send + 'static> Saver<T, Saved> {
    pub fn start(mut save: impl FnMut(T) -> Result<Saved> + Send + 'static) -> Self {
        let ((values, inbox), (report, outcomes)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || inbox.iter().try_for_each(|value| report.send(save(value))));
        Self { values, outcomes, unanswered: 0 }
    }
}

impl<T, Saved> Saver<T, Saved> {
    pub fn save(&mut self, value: T) {
        self.unanswered += usize::from(self.values.send(value).is_ok());
    }

    /// What the saves that have ended since the last look gave, or the first failure among them.
    pub fn poll<All: FromIterator<Saved>>(&mut self) -> Result<All> {
        let ended: Vec<_> = self.outcomes.try_iter().collect();
        self.unanswered -= ended.len();
        ended.into_iter().collect()
    }

    /// Waits for every save to end, and returns the first failure.
    pub fn wait(&mut self) -> Result<()> {
        let ended: Vec<_> = self.outcomes.iter().take(std::mem::take(&mut self.unanswered)).collect();
        ended.into_iter().try_for_each(|outcome| outcome.map(drop))
    }
}

impl<T, Saved> Drop for Saver<T, Saved> {
    fn drop(&mut self) {
        _ = self.wait();
    }
}
