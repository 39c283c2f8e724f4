//! What the controller wrote to RDS in one run, and the faults that it met. A search tells causes
//! apart by this, and a bug report lists it.

use std::collections::{BTreeMap, BTreeSet};

use fake_rds::Change;
use serde_json::Value;

use crate::event::fault::FaultKind;
use crate::event::{Actor, Event, RdsCall};
use crate::kube::ObjectRef;

#[derive(Default)]
pub struct Conduct {
    /// In the order of first sending. A write that is repeated within a step has one entry.
    pub writes: Vec<RepeatedWrite>,
    /// Each kind of fault, with the last write before it struck.
    pub faults: BTreeSet<(FaultKind, Option<&'static str>)>,
    /// Where the present step's writes are in the list.
    positions: BTreeMap<WriteKey, usize>,
    last_action: Option<&'static str>,
}

/// The caller, the action, the input and the code of the refusal.
type WriteKey = (ObjectRef, &'static str, String, Option<String>);

pub struct RepeatedWrite {
    /// Steps count from 1.
    pub step: usize,
    /// The object that was being reconciled.
    pub caller: ObjectRef,
    pub action: &'static str,
    /// With passwords masked.
    pub input: Value,
    pub error: Option<fake_rds::Error>,
    /// What it did when it was first sent.
    pub changes: Vec<Change>,
    pub times: u64,
}

impl Conduct {
    pub fn record(&mut self, step: usize, event: &Event) {
        match event {
            Event::Step { .. } => self.positions.clear(),
            Event::Fault(kind, _) => {
                self.faults.insert((*kind, self.last_action));
            }
            Event::Rds(call @ RdsCall { by: Actor::Controller(caller), .. })
                if call.request.is_write() =>
            {
                self.record_write(step, caller, call);
            }
            _ => {}
        }
    }

    fn record_write(&mut self, step: usize, caller: &ObjectRef, call: &RdsCall) {
        let action = call.request.action();
        let input = call.request.masked_input();
        let code = call.error.as_ref().map(|error| error.code.clone());
        self.last_action = Some(action);

        let key = (caller.clone(), action, input.to_string(), code);
        let position = *self.positions.entry(key).or_insert(self.writes.len());
        match self.writes.get_mut(position) {
            Some(earlier) => earlier.times += 1,
            None => self.writes.push(RepeatedWrite {
                step,
                caller: caller.clone(),
                action,
                input,
                error: call.error.clone(),
                changes: call.changes.clone(),
                times: 1,
            }),
        }
    }
}
