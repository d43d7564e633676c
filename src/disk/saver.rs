//! Saves on a thread of its own, so that no frame waits for the disk, and goes on trying until a save works.

use std::{
    collections::VecDeque,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::Result;

use crate::app::News;

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct Saver<T> {
    /// What it saves, as in "the settings".
    subject: &'static str,
    /// `None` asks only for another try.
    orders: Option<Sender<Option<T>>>,
    answers: Receiver<Answer>,
    thread: Option<JoinHandle<()>>,
    unanswered: usize,
    /// What was said, while it is behind.
    failure: Option<String>,
}

struct Answer {
    orders: usize,
    news: Vec<News>,
    outcome: Result<()>,
}

impl<T: Send + 'static> Saver<T> {
    /// `save` is given what is new. It keeps whatever it fails to write, and is called again until it succeeds.
    pub(crate) fn start(
        subject: &'static str,
        mut save: impl FnMut(Vec<T>, &mut Vec<News>) -> Result<()> + Send + 'static,
    ) -> Self {
        let (orders, inbox) = mpsc::channel::<Option<T>>();
        let (report, answers) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut patience = Duration::MAX;
            loop {
                let first = match inbox.recv_timeout(patience) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    received => received.ok(),
                };
                let orders: Vec<_> = first.into_iter().chain(inbox.try_iter()).collect();
                let (count, mut news) = (orders.len(), Vec::new());
                let outcome = save(orders.into_iter().flatten().collect(), &mut news);
                patience = if outcome.is_ok() { Duration::MAX } else { RETRY_INTERVAL };
                _ = report.send(Answer { orders: count, news, outcome });
            }
        });
        Self { subject, orders: Some(orders), answers, thread: Some(thread), unanswered: 0, failure: None }
    }

    /// Saves only the last thing that it was given.
    pub(crate) fn latest(subject: &'static str, mut save: impl FnMut(&T) -> Result<()> + Send + 'static) -> Self {
        let mut latest = None;
        Self::start(subject, move |mut new, _| {
            latest = new.pop().or(latest.take());
            latest.iter().try_for_each(&mut save)?;
            latest = None;
            Ok(())
        })
    }

    /// Saves one thing at a time. One that fails holds up the rest.
    pub(crate) fn in_order(
        subject: &'static str,
        mut save: impl FnMut(&T, &mut Vec<News>) -> Result<()> + Send + 'static,
    ) -> Self {
        let mut backlog = VecDeque::new();
        Self::start(subject, move |new, news| {
            backlog.extend(new);
            work_off(&mut backlog, |item| save(item, news))
        })
    }
}

impl<T> Saver<T> {
    pub(crate) fn save(&mut self, value: T) {
        self.order(Some(value));
    }

    /// Whether something has yet to have its first try.
    pub(crate) fn is_busy(&self) -> bool {
        self.unanswered > 0
    }

    /// Whether all that it was given is on disk.
    pub(crate) fn is_up_to_date(&self) -> bool {
        !self.is_busy() && self.failure.is_none()
    }

    pub(crate) fn poll(&mut self) -> Vec<News> {
        let answers: Vec<_> = self.answers.try_iter().collect();
        answers.into_iter().flat_map(|answer| self.take(answer)).collect()
    }

    /// Returns once all is on disk, or has just failed again to get there.
    pub(crate) fn wait(&mut self) -> Vec<News> {
        let mut news = Vec::new();
        if !self.is_up_to_date() {
            self.order(None);
        }
        while self.is_busy()
            && let Ok(answer) = self.answers.recv()
        {
            news.extend(self.take(answer));
        }
        news
    }

    fn order(&mut self, order: Option<T>) {
        self.unanswered += usize::from(self.orders.as_ref().is_some_and(|orders| orders.send(order).is_ok()));
    }

    fn take(&mut self, answer: Answer) -> Vec<News> {
        self.unanswered -= answer.orders;
        let (subject, mut news) = (self.subject, answer.news);
        match (self.failure.take(), answer.outcome) {
            (None, Err(error)) => {
                let message = format!("not saved: {error:#}\nHalation keeps trying to save {subject} until you quit.");
                self.failure = Some(message.clone());
                news.push(News::NotSaved(message));
            }
            (Some(failure), Ok(())) => {
                news.push(News::CaughtUp { message: format!("Halation has now saved {subject}."), failure });
            }
            (failure, _) => self.failure = failure,
        }
        news
    }
}

impl<T> Drop for Saver<T> {
    fn drop(&mut self) {
        self.wait();
        if self.failure.is_some() {
            log::error!("the last try to save {} has failed too", self.subject);
        }
        self.orders = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Takes items from the front for as long as `save` succeeds.
pub(crate) fn work_off<T>(backlog: &mut VecDeque<T>, mut save: impl FnMut(&T) -> Result<()>) -> Result<()> {
    while let Some(item) = backlog.front() {
        save(item)?;
        backlog.pop_front();
    }
    Ok(())
}
