//! How a server's virtual time follows real time.

use std::str::FromStr;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::rds::Rds;

const FASTEST: u32 = 1_000_000;

/// How time passes on a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clock {
    /// This many times as fast as real time.
    Speed(u32),
    /// Only when told to.
    Manual,
    /// Each request first finishes every transition under way.
    Instant,
}

impl FromStr for Clock {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text, text.strip_suffix('x').and_then(|speed| speed.parse().ok())) {
            ("manual", _) => Ok(Clock::Manual),
            ("instant", _) => Ok(Clock::Instant),
            (_, Some(speed @ 1..=FASTEST)) => Ok(Clock::Speed(speed)),
            _ => Err(format!("expected manual, instant, or a speed from 1x to {FASTEST}x")),
        }
    }
}

pub struct Pacer {
    clock: Clock,
    /// The real time up to which the fake has been moved.
    paced_until: Mutex<Instant>,
}

#[allow(clippy::disallowed_methods, reason = "a server may follow real time")]
impl Pacer {
    pub fn new(clock: Clock) -> Self {
        Self { clock, paced_until: Mutex::new(Instant::now()) }
    }

    pub fn catch_up(&self, rds: &mut Rds) {
        match self.clock {
            Clock::Manual => {}
            Clock::Instant => rds.finish_transitions(),
            Clock::Speed(speed) => {
                let mut paced = super::lock(&self.paced_until);
                // Whole milliseconds only, so that frequent requests lose no time to rounding.
                let passed = Duration::from_millis(paced.elapsed().as_millis() as u64);
                *paced += passed;
                rds.advance_to(rds.now() + passed.saturating_mul(speed));
            }
        }
    }
}
