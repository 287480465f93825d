//! Times a loop in Rust as `loops.c` does in C.

use std::hint::black_box;
use std::sync::Barrier;
use std::thread;
use std::time::Instant;

/// Inputs in one round: more than a branch predictor learns.
pub const INPUTS: usize = 1 << 15;

/// `INPUTS` random picks from `values`, other ones in each run.
pub fn shuffled<T: Copy>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let values: Vec<T> = values.into_iter().collect();
    (0..INPUTS).map(|_| values[fastrand::usize(..values.len())]).collect()
}

/// The nanoseconds that one call took in the slowest thread's best round.
pub fn time<T: Copy + Sync, R>(
    inputs: &[T],
    threads: usize,
    rounds: usize,
    call: impl Fn(T) -> R + Sync,
) -> f64 {
    let start = Barrier::new(threads);
    let round = || -> f64 {
        start.wait();
        let began = Instant::now();
        for &input in inputs {
            black_box(call(input));
        }
        began.elapsed().as_secs_f64() * 1e9 / inputs.len() as f64
    };
    let best = || -> f64 { (0..rounds).map(|_| round()).fold(f64::MAX, f64::min) };
    thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(best)).collect();
        let own = best();
        others.into_iter().map(|other| other.join().unwrap()).fold(own, f64::max)
    })
}
