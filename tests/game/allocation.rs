//! Once warm, a game allocates nothing per frame; nor does the synthesiser, ever.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use halation::{draw::Comfort, picture::Picture, sound::Synth};

use crate::common::scenario;

struct Counting;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn the_counter_counts() {
    assert_eq!(allocations_in(|| drop(std::hint::black_box(vec![1]))), 1);
}

#[test]
fn a_warm_game_allocates_nothing() {
    for (rules, seconds) in [("arcade", 120), ("modern", 120), ("sprint", 100), ("swarm", 10)] {
        let (mut game, mut picture) =
            (scenario(&format!("rules = '{rules}'\nautopilot = true\nwave = 20")), Picture::default());
        let mut play = |frames: std::ops::Range<u32>| {
            frames.for_each(|frame| game.draw(f64::from(frame) / 60.0, Comfort::default(), &mut picture))
        };
        play(0..600);
        assert_eq!(allocations_in(|| play(600..600 + 60 * seconds)), 0, "{rules}");
    }
}

#[test]
fn a_warm_voyage_allocates_nothing_in_any_sector() {
    for stage in [4, 8, 12, 15] {
        let upgrades = "['fan', 'prism', 'fission', 'shrapnel', 'drone', 'arc', 'twin']";
        let mut game =
            scenario(&format!("rules = 'voyage'\nautopilot = true\nlives = 99\nwave = {stage}\nupgrades = {upgrades}"));
        let (mut picture, mut synth) = (Picture::default(), Synth::new(48_000));
        let mut play = |frames: std::ops::Range<u32>| {
            for frame in frames {
                game.draw(f64::from(frame) / 20.0, Comfort::default(), &mut picture);
                game.game.cues().for_each(|cue| synth.cue(cue));
            }
        };
        play(0..20);
        assert_eq!(allocations_in(|| play(20..20 * 160)), 0, "stage {stage}");
        assert!(game.game.world.board.wave > stage, "stage {stage}");
    }
}

#[test]
fn the_synthesiser_allocates_nothing() {
    let (mut game, mut synth, mut samples) = (scenario("autopilot = true"), Synth::new(48_000), [0.0; 800]);
    for _ in 0..2400 {
        game.step();
        let sound = || {
            game.game.cues().for_each(|cue| synth.cue(cue));
            synth.fill(&mut samples, 2, |sample| sample);
        };
        assert_eq!(allocations_in(sound), 0);
    }
}
