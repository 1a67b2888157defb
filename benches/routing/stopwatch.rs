//! Timing that a busy machine disturbs little.
//!
//! The contenders take turns for several rounds, and each piece of work counts with its best time.
//! Noise only ever adds, so the best time is the nearest to the truth.

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{fmt, fs};

pub const ROUNDS: usize = 5;
/// Work this short runs uninterrupted in some round, and asking the system would only disturb it.
const SHORT: Duration = Duration::from_micros(200);

/// The best time so far for each of a contender's pieces of work.
#[derive(Clone, Default)]
pub struct Laps(Vec<Duration>);

impl Laps {
    /// Times piece number `piece`. A first round must take the pieces in order.
    pub fn time<T>(&mut self, piece: usize, work: impl FnOnce() -> T) -> T {
        let timed = || {
            let start = Instant::now();
            (black_box(work()), start.elapsed())
        };
        let is_short = self.0.get(piece).is_some_and(|&best| best < SHORT);
        let (result, took) = if is_short { timed() } else { less_waiting(timed) };
        match self.0.get_mut(piece) {
            Some(best) => *best = took.min(*best),
            None => self.0.push(took),
        }
        result
    }

    pub fn mean(&self) -> Time {
        Time(self.total().0 / self.0.len() as f64)
    }

    pub fn total(&self) -> Time {
        Time(self.0.iter().sum::<Duration>().as_secs_f64())
    }

    pub fn slowest(&self) -> Time {
        Time(self.0.iter().max().map_or(0.0, Duration::as_secs_f64))
    }
}

/// Takes the time spent waiting for a core off a timing, where the system tells it. Otherwise a
/// busy machine would cost the slower contender more.
fn less_waiting<T>(timed: impl FnOnce() -> (T, Duration)) -> (T, Duration) {
    let waited = || {
        let counters = fs::read_to_string("/proc/thread-self/schedstat").ok()?;
        counters.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
    };
    // This clock runs over both readings, so every wait that they count is within it.
    let start = Instant::now();
    let before = waited();
    let (result, took) = timed();
    let waiting = waited().zip(before).map_or(Duration::ZERO, |(after, before)| after - before);
    (result, took.min(start.elapsed().saturating_sub(waiting)))
}

/// In seconds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Time(pub f64);

impl Time {
    pub fn over(self, other: Time) -> Ratio {
        Ratio(self.0 / other.0)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (number, unit) =
            if self.0 < 1e-3 { (self.0 * 1e6, "µs") } else { (self.0 * 1e3, "ms") };
        write!(f, "{number:.*} {unit}", decimals(number))
    }
}

#[derive(Clone, Copy)]
pub struct Ratio(pub f64);

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.*}×", decimals(self.0), self.0)
    }
}

fn decimals(number: f64) -> usize {
    match number {
        ..2.0 => 2,
        ..20.0 => 1,
        _ => 0,
    }
}

/// Prints a heading and the head of a Markdown table whose later columns hold numbers.
pub fn start_table(heading: &str, columns: &[&str]) {
    println!("\n### {heading}\n");
    println!("| {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}
