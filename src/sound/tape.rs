//! Plays a recording in step with its picture. It is given the samples a little ahead, and told each frame which one
//! the picture has reached.

/// Samples a second.
pub const TAPE_RATE: u32 = 48_000;
/// How many samples ahead of the picture it is given: enough to play on through a slow frame.
pub const TAPE_LEAD: i64 = 14_400;
const ROOM: usize = 1 << 15;
/// Frames and a device's buffers come at their own times, so it jumps only when it is this many samples out.
const MOST_DRIFT: f64 = 2900.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TapeCue {
    Sample(i64, [f32; 2]),
    Playhead(i64),
    Stop,
}

pub(super) struct Tape {
    /// Each with its number, so that one which has not come is not taken for an older one.
    samples: Vec<(i64, [f32; 2])>,
    /// Nothing, while it is stopped.
    head: Option<f64>,
}

impl Tape {
    pub(super) fn new() -> Self {
        Self { samples: vec![(0, [0.0; 2]); ROOM], head: None }
    }

    pub(super) fn cue(&mut self, cue: TapeCue) {
        match cue {
            TapeCue::Sample(number, sample) => self.samples[number as usize % ROOM] = (number, sample),
            TapeCue::Playhead(number) => {
                self.head = self.head.filter(|head| (head - number as f64).abs() < MOST_DRIFT).or(Some(number as f64));
            }
            TapeCue::Stop => self.head = None,
        }
    }

    pub(super) fn next_frame(&mut self, seconds: f32) -> [f32; 2] {
        let Some(head) = self.head else { return [0.0; 2] };
        self.head = Some(head + f64::from(seconds * TAPE_RATE as f32));
        let [before, after] = [head as i64, head as i64 + 1].map(|wanted| {
            let (number, sample) = self.samples[wanted as usize % ROOM];
            if number == wanted { sample } else { [0.0; 2] }
        });
        [0, 1].map(|ear| before[ear] + (after[ear] - before[ear]) * head.fract() as f32)
    }
}
