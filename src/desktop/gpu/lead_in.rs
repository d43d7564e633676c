//! Which of the frames before a still are drawn for their afterglow.
//!
//! A long afterglow spans a thousand frames. The older its light is, the fainter and more spread it has become, so
//! one frame there can stand for several.

use glam::FloatExt;

/// Enough for a faint afterglow, and enough that even a strong one shows no separate copies of what has moved.
const STEPS: [f32; 2] = [45.0, 320.0];
/// The `afterglow` that counts as strong.
const STRONG: f32 = 0.2;
/// The most segments that are drawn in all, unless that leaves too few steps. In a crowd, the copies hide each other.
const SEGMENTS: f32 = 650_000.0;

/// How many steps a picture of so many segments gets. `afterglow` is the parameter of that name.
pub(super) fn count(segments: usize, afterglow: f32) -> usize {
    let [least, most] = STEPS;
    FloatExt::lerp(least, (SEGMENTS / segments as f32).clamp(least, most), (afterglow / STRONG).min(1.0)) as usize
}

/// A frame that is drawn in place of `length` frames, of which it is the last.
#[derive(Debug, PartialEq)]
pub(super) struct Step {
    pub frames_back: u32,
    pub length: u32,
}

/// At most `count` steps that together cover so many frames, oldest first.
pub(super) fn steps(frames: u32, count: usize) -> Vec<Step> {
    let (mut steps, mut covered) = (Vec::new(), 0);
    while covered < frames {
        // Each step goes back by the same factor, which is the one that gets there in the steps that are left.
        let (reached, left) = (f64::from(covered + 1), (count - steps.len()) as f64);
        let factor = (f64::from(frames + 1) / reached).powf(left.recip());
        let length = ((reached * (factor - 1.0)).round() as u32).clamp(1, frames - covered);
        steps.push(Step { frames_back: covered + 1, length });
        covered += length;
    }
    steps.reverse();
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_steps_cover_any_afterglow_and_the_latest_are_single_frames() {
        for frames in [1, 39, 40, 41, 352, 1176, 49_000] {
            let steps = steps(frames, 40);
            assert!(steps.len() <= 40 && steps.iter().map(|it| it.length).sum::<u32>() == frames, "{steps:?}");
            assert!(steps.array_windows().all(|[older, newer]| older.frames_back == newer.frames_back + newer.length));
            assert_eq!(steps.last(), Some(&Step { frames_back: 1, length: 1 }));
        }
        assert_eq!(steps(100, 120).len(), 100);
    }
}
