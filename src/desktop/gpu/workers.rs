//! The threads on which the driver compiles pipelines.

use std::{io, thread};

use anyhow::Result;
use wgpu::Backend;

use crate::{
    desktop::panics,
    tube::{Job, Workers},
};

/// OpenGL takes one caller at a time, and wgpu panics if another has to wait long. Bevy does not trust
/// Metal with several either.
pub(super) fn for_backend(backend: Backend) -> Workers {
    if matches!(backend, Backend::Gl | Backend::Metal) { one_by_one } else { side_by_side }
}

/// The caller has the stack already.
fn one_by_one(_: usize, jobs: Vec<Job>) -> Result<()> {
    jobs.into_iter().try_for_each(|job| job())
}

fn side_by_side(stack: usize, jobs: Vec<Job>) -> Result<()> {
    thread::scope(|scope| {
        let start = |job| thread::Builder::new().stack_size(stack).spawn_scoped(scope, || panics::catch(job).flatten());
        let threads = jobs.into_iter().map(start).collect::<io::Result<Vec<_>>>()?;
        threads.into_iter().try_for_each(|thread| thread.join().expect("its panics are caught"))
    })
}
