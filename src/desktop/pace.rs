//! Judges whether the picture is too large for the machine, or could be larger again.
//!
//! Slow frames only raise the question, since a desktop holds a hidden or blanked window to one frame a second.
//! The answer comes from timing the drawing itself, with no screen to wait for.

use std::time::{Duration, Instant};

/// Slower than this is too slow. A 30 Hz screen is not.
const SLOW_FRAME: Duration = Duration::from_millis(45);
/// That must go on for this long, and this many frames, without one quick frame between.
const PATIENCE: (Duration, u32) = (Duration::from_secs(2), 8);
/// Drawing is to blame for slow frames if it takes this share of them.
const BLAME: f32 = 0.25;
/// The next size up has 2.25 times the pixels, so this would still be short of a slow frame there.
const QUICK_DRAWING: Duration = Duration::from_millis(18);
const LONGEST_CALM: Duration = Duration::from_secs(64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Resize {
    Smaller,
    Larger,
}

#[derive(Default)]
pub(super) struct Pace {
    last_frame: Option<Instant>,
    slow_for: (Duration, u32),
    calm_for: Duration,
    /// What a larger size must wait for besides the usual patience. It grows each time that one proves too slow.
    caution: Duration,
    has_gone_larger: bool,
}

impl Pace {
    /// Says that the next frame will come late on purpose.
    pub(super) fn rest(&mut self) {
        *self = Self { caution: self.caution, has_gone_larger: self.has_gone_larger, ..Self::default() };
    }

    /// Notes a frame. Returns the change that it is worth timing this frame's drawing for.
    pub(super) fn question(&mut self, now: Instant) -> Option<Resize> {
        let frame = now - self.last_frame.replace(now)?;
        (self.slow_for, self.calm_for) = match frame > SLOW_FRAME {
            true => ((self.slow_for.0 + frame, self.slow_for.1 + 1), Duration::ZERO),
            false => (Default::default(), self.calm_for + frame),
        };
        match self.slow_for.0 >= PATIENCE.0 && self.slow_for.1 >= PATIENCE.1 {
            true => Some(Resize::Smaller),
            false => (self.calm_for >= PATIENCE.0 + self.caution).then_some(Resize::Larger),
        }
    }

    /// Whether to make the change, now that the drawing has been timed.
    pub(super) fn answer(&mut self, question: Resize, drawing: Duration) -> bool {
        let is_due = match question {
            Resize::Smaller => drawing > (self.slow_for.0 / self.slow_for.1.max(1)).mul_f32(BLAME),
            Resize::Larger => drawing < QUICK_DRAWING,
        };
        if is_due
            && std::mem::replace(&mut self.has_gone_larger, question == Resize::Larger)
            && question == Resize::Smaller
        {
            self.caution = (2 * self.caution + PATIENCE.0).min(LONGEST_CALM);
        }
        self.rest();
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each frame is the milliseconds that it took in all, and in drawing.
    fn changes(frames: impl IntoIterator<Item = (u64, u64)>) -> Vec<Resize> {
        let (mut pace, mut now) = (Pace::default(), Instant::now());
        let change = |(whole, drawing)| {
            now += Duration::from_millis(whole);
            pace.question(now).filter(|&question| pace.answer(question, Duration::from_millis(drawing)))
        };
        frames.into_iter().filter_map(change).collect()
    }

    #[test]
    fn only_lasting_slowness_counts() {
        assert_eq!(changes([(80, 70); 40]), [Resize::Smaller]);
        assert_eq!(changes([(33, 30); 1000]), [], "a 30 Hz screen");
        assert_eq!(changes([16, 5000, 16, 16, 900, 900, 16].map(|ms| (ms, ms))), [], "stalls");
    }

    #[test]
    fn a_hidden_window_is_not_slow_but_a_machine_that_needs_a_second_is() {
        assert_eq!(changes([(1000, 20); 100]), []);
        assert_eq!(changes([(1000, 900); 10]), [Resize::Smaller]);
    }

    #[test]
    fn it_goes_back_up_when_there_is_room_and_ever_more_warily() {
        let (slow, quick) = (vec![(80, 70); 30], vec![(16, 5); 150]);
        assert_eq!(changes([&slow[..], &quick].concat()), [Resize::Smaller, Resize::Larger]);
        assert_eq!(changes([&slow[..], &quick, &slow, &quick].concat()).len(), 3);
    }
}
