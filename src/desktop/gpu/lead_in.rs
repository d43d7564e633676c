//! Which of the frames before a still are drawn for their afterglow.
//!
//! A long afterglow spans a thousand frames. The older its light is, the fainter and more spread it has become, so
//! one frame there can stand for several.

/// About how many segments are drawn in all. A sparse picture shows its trails most, and its frames cost least.
const SEGMENTS: usize = 60_000;
const STEPS: std::ops::RangeInclusive<usize> = 40..=120;

/// A frame that is drawn in place of `length` frames, of which it is the last.
#[derive(Debug, PartialEq)]
pub(super) struct Step {
    pub frames_back: u32,
    pub length: u32,
}

/// Steps that together cover so many frames of a picture of so many segments, oldest first.
pub(super) fn steps(frames: u32, segments: usize) -> Vec<Step> {
    let count = (SEGMENTS / segments.max(1)).clamp(*STEPS.start(), *STEPS.end());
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
            let steps = steps(frames, 10_000);
            assert!(steps.len() <= 40 && steps.iter().map(|it| it.length).sum::<u32>() == frames, "{steps:?}");
            assert!(steps.array_windows().all(|[older, newer]| older.frames_back == newer.frames_back + newer.length));
            assert_eq!(steps.last(), Some(&Step { frames_back: 1, length: 1 }));
        }
        assert_eq!(steps(100, 10).len(), 100);
    }
}
