//! Keeps the screensaver off during play, which a pad does not do by itself.

use std::{sync::mpsc, thread};

use super::panics;

pub(super) struct Awake {
    wishes: mpsc::Sender<bool>,
    is_wanted: bool,
}

impl Awake {
    /// Asking can wait on another program, so a thread does it. If that fails, nothing else does.
    pub(super) fn start() -> Self {
        let (wishes, inbox) = mpsc::channel();
        thread::spawn(move || {
            let ask = || {
                keepawake::Builder::default()
                    .display(true)
                    .reason("A game is in play")
                    .app_reverse_domain("halation")
                    .create()
                    .ok()
            };
            let mut promise = None;
            for wanted in inbox {
                // keepawake panics if the screensaver has gone since it was asked.
                _ = panics::catch(|| drop(promise.take()));
                promise = if wanted { ask() } else { None };
                log::info!("keeping awake: {}", promise.is_some());
            }
        });
        Self { wishes, is_wanted: false }
    }

    pub(super) fn set(&mut self, wanted: bool) {
        if std::mem::replace(&mut self.is_wanted, wanted) != wanted {
            _ = self.wishes.send(wanted);
        }
    }
}
