//! The state machine: calls and time go in, replies come out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;

use crate::account::Account;
use crate::actions::{self, Call};
use crate::database::changes;
use crate::dice::Dice;
use crate::error::Error;
use crate::request::Request;
use crate::state::{Region, Resource, ResourceId, links, overlay};
use crate::time::Time;
use crate::truth::Truth;

/// The members of a successful response, as JSON.
pub type Reply = Arc<Value>;

/// The RDS control plane of one account, in every region. A clone is independent and cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Rds {
    seed: u64,
    now: Time,
    /// Each write draws on a stream of its own, so reads and refusals never move the dice.
    streams_used: u64,
    regions: BTreeMap<String, Region>,
    /// Each resource's next event.
    agenda: BTreeSet<(Time, ResourceId)>,
    in_transition: BTreeSet<ResourceId>,
    journal: Option<Vec<Change>>,
}

/// Something happened to a resource, through a call or with time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// When.
    pub at: Time,
    /// To which.
    pub resource: ResourceId,
    /// Its status afterwards, or `None` when it is gone.
    pub status: Option<String>,
    /// It did not exist before.
    pub created: bool,
    /// A setting, tag, parameter or password was given a new value, or took it on.
    pub altered: bool,
}

impl Rds {
    /// An empty account at [`Time::START`]. The seed decides ids, windows, durations and the order
    /// of lists.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            now: Time::START,
            streams_used: 0,
            regions: BTreeMap::new(),
            agenda: BTreeSet::new(),
            in_transition: BTreeSet::new(),
            journal: None,
        }
    }

    /// The seed that it was made with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The time on its clock.
    pub fn now(&self) -> Time {
        self.now
    }

    /// Answers one call. A refused call changes nothing.
    pub fn call(&mut self, region: &str, request: &Request) -> Result<Reply, Error> {
        static EMPTY: Region = Region::EMPTY;
        let account = Account { seed: self.seed, region };
        let state = self.regions.get(region).unwrap_or(&EMPTY);
        let mut call = Call::new(account, state, self.now, self.streams_used, request);
        let reply = actions::dispatch(&mut call)?;
        let writes = call.finish()?;

        self.streams_used += u64::from(request.is_write());
        if !writes.subnet_zones.is_empty() {
            self.region_mut(region).subnet_zones.extend(writes.subnet_zones);
        }
        for resource in writes.stored {
            let altered = self.get(&resource.id).is_none_or(|old| !old.has_same_plan(&resource));
            self.store(resource, altered);
        }
        writes.removed.iter().for_each(|id| self.remove(id));
        Ok(reply)
    }

    /// Moves the clock forward, and lets everything happen that is due on the way.
    pub fn advance_to(&mut self, time: Time) {
        while let Some((at, id)) = self.agenda.first().filter(|(at, _)| *at <= time).cloned() {
            self.now = self.now.max(at);
            self.act_on(&id);
        }
        self.now = self.now.max(time);
    }

    /// When RDS next acts by itself: a phase ends, or a maintenance window opens on queued changes.
    pub fn next_event(&self) -> Option<Time> {
        self.agenda.first().map(|(at, _)| *at)
    }

    /// Whether any transition is under way. Waiting for a maintenance window is none.
    pub fn is_busy(&self) -> bool {
        !self.in_transition.is_empty()
    }

    /// When the transitions now under way will all have ended.
    pub fn busy_until(&self) -> Option<Time> {
        self.in_transition.iter().filter_map(|id| self.get(id)?.busy_until()).max()
    }

    /// Moves the clock until no transition is under way.
    pub fn finish_transitions(&mut self) {
        while let Some(end) = self.busy_until() {
            self.advance_to(end);
        }
    }

    /// What is really so of a resource, including what no action reveals.
    pub fn truth(&self, id: &ResourceId) -> Option<Truth<'_>> {
        self.get(id).map(Truth)
    }

    /// The key ARN behind a KMS alias or key id, if it is well formed.
    pub fn key_arn(&self, region: &str, key: &str) -> Option<String> {
        Account { seed: self.seed, region }.key_arn(key).ok()
    }

    /// Returns the changes since the last time it was called. The first call starts the record.
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.journal.replace(Vec::new()).unwrap_or_default()
    }

    fn get(&self, id: &ResourceId) -> Option<&Resource> {
        self.regions.get(&id.region)?.get(id.resource_type, &id.name)
    }

    fn region_mut(&mut self, region: &str) -> &mut Region {
        self.regions.entry(region.to_owned()).or_default()
    }

    fn act_on(&mut self, id: &ResourceId) {
        let mut resource = self.get(id).expect("the agenda lists stored resources").clone();
        let now = self.now;
        match resource.phases.pop_front_if(|phase| phase.ends <= now) {
            Some(phase) if phase.status == "deleting" => self.remove(id),
            Some(phase) => {
                overlay(&mut resource.settings, &phase.settings);
                self.store(resource, phase.settings.values().any(|value| !value.is_null()));
            }
            None => {
                let mut dice = Dice::new(self.seed, self.streams_used);
                self.streams_used += 1;
                changes::open_window(&mut resource, now, &mut dice);
                self.store(resource, true);
            }
        }
    }

    fn store(&mut self, resource: Resource, altered: bool) {
        let id = resource.id.clone();
        self.put(resource, altered);
        let linked = self.get(&id).map(|stored| links::follow(&self.regions[&id.region], stored));
        linked.into_iter().flatten().for_each(|other| self.put(other, true));
    }

    fn remove(&mut self, id: &ResourceId) {
        let Some(removed) = self.take(id) else { return };
        self.record(id, None, false, true);
        for other in links::follow(&self.regions[&id.region], &removed) {
            self.put(other, true);
        }
    }

    fn put(&mut self, resource: Resource, altered: bool) {
        let created = self.take(&resource.id).is_none();
        self.agenda.extend(resource.next_event().map(|at| (at, resource.id.clone())));
        self.in_transition.extend(resource.busy_until().map(|_| resource.id.clone()));
        self.record(&resource.id, Some(resource.status()), created, altered);
        self.region_mut(&resource.id.region).insert(resource);
    }

    fn take(&mut self, id: &ResourceId) -> Option<Arc<Resource>> {
        let old = self.regions.get_mut(&id.region)?.remove(id)?;
        if let Some(at) = old.next_event() {
            self.agenda.remove(&(at, id.clone()));
        }
        self.in_transition.remove(id);
        Some(old)
    }

    fn record(&mut self, id: &ResourceId, status: Option<&str>, created: bool, altered: bool) {
        if let Some(journal) = &mut self.journal {
            let status = status.map(str::to_owned);
            journal.push(Change { at: self.now, resource: id.clone(), status, created, altered });
        }
    }
}
