//! For benchmarks.

use std::time::Instant;

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

pub fn median(samples: usize, sample: impl FnMut(usize) -> f64) -> f64 {
    let mut all: Vec<_> = (0..samples).map(sample).collect();
    all.sort_by(f64::total_cmp);
    all[samples / 2]
}
