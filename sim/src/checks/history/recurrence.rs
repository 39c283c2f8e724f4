//! Loops that have clean reconciles in them. The last few reconciles do not show those, so this
//! counts what comes back, however long it stays away.

use std::collections::BTreeMap;

use fake_rds::Request;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::Serial;

/// How often something must come back to be a loop.
pub const TIMES_OF_A_LOOP: usize = 3;

#[derive(Default)]
pub struct Recurrence {
    /// How often RDS has accepted each write that changed nothing, by its fingerprint.
    needless_writes: BTreeMap<u64, usize>,
    /// The change since which those are counted.
    needless_since: Serial,
    /// How often a quiet object had a reconcile that was not clean.
    pub relapses: CountSince,
    /// How often a quiet object stopped saying that it is synced, and found no work.
    pub lapses_of_sync: CountSince,
}

/// A count that starts again whenever a watermark moves.
#[derive(Default)]
pub struct CountSince {
    times: usize,
    since: Serial,
}

impl CountSince {
    /// Counts one more, and returns how many there have been since `mark`.
    pub fn add(&mut self, mark: Serial) -> usize {
        if self.since != mark {
            *self = Self { times: 0, since: mark };
        }
        self.times += 1;
        self.times
    }
}

impl Recurrence {
    /// Returns how often this write has been sent since `last_change`.
    pub fn count_needless(&mut self, write: &Request, last_change: Serial) -> usize {
        if self.needless_since != last_change {
            self.needless_since = last_change;
            self.needless_writes.clear();
        }

        let text = format!("{} {}", write.action(), with_sorted_lists(write.input()));
        let times = self.needless_writes.entry(xxh3_64(text.as_bytes())).or_default();
        *times += 1;
        *times
    }
}

/// A Go controller builds its lists from maps, so their order differs each time.
fn with_sorted_lists(value: &Value) -> Value {
    match value {
        Value::Array(items) => {
            let mut items: Vec<_> = items.iter().map(with_sorted_lists).collect();
            items.sort_by_cached_key(Value::to_string);
            items.into()
        }
        Value::Object(members) => {
            members.iter().map(|(name, member)| (name, with_sorted_lists(member))).collect()
        }
        scalar => scalar.clone(),
    }
}
