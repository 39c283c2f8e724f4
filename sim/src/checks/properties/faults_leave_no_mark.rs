//! A run that met faults ends as the same run without them does.

use std::collections::BTreeMap;

use fake_rds::Rds;
use fake_rds::ResourceType::{ClusterBackup, InstanceBackup};
use serde_json::{Value, json};

use crate::checks::equality::is_automatic_tag;
use crate::checks::property::Property;
use crate::checks::view::{ObjectView, RunView};
use crate::checks::{Check, Violation};
use crate::event::Difference;
use crate::kinds::Role;
use crate::kube::ObjectRef;

/// RDS picks these at random. Where the user set one, `cloud-matches-manifest` checks it.
const RANDOM_SETTINGS: [&str; 4] = [
    "AvailabilityZone",
    "AvailabilityZones",
    "PreferredBackupWindow",
    "PreferredMaintenanceWindow",
];

/// It has no hooks, because it takes two runs. Whoever plays them compares their [`EndState`]s.
pub struct FaultsLeaveNoMark;

impl Property for FaultsLeaveNoMark {
    const NAME: &'static str = "faults-leave-no-mark";
    const EXPECTATION: &'static str = "the end state is the same as without the faults";
}

/// What there is at the end of a run, by object and field. `None` stands for RDS as a whole.
pub struct EndState(BTreeMap<Option<ObjectRef>, BTreeMap<String, Value>>);

impl EndState {
    pub(in crate::checks) fn of(run: RunView) -> Self {
        let mut states = BTreeMap::new();
        for view in run.objects() {
            states.insert(Some(view.history.name.clone()), object_state(&view));
        }
        states.insert(None, existing_resources(run.world.rds));
        Self(states)
    }

    /// A violation for each object that ends otherwise in the baseline run.
    pub fn marks(&self, baseline: &Self, step: usize) -> Vec<Violation> {
        let mut violations = Vec::new();
        for (object, actual) in &self.0 {
            let Some(expected) = baseline.0.get(object) else { continue };
            if expected == actual {
                continue;
            }

            let differences = expected
                .keys()
                .chain(actual.keys())
                .filter(|key| expected.get(*key) != actual.get(*key))
                .map(|key| {
                    Difference::new(key, expected.get(key).cloned(), actual.get(key).cloned())
                });
            let message = "the same run without faults ends otherwise";
            let violation = Violation::new(Check::FaultsLeaveNoMark, object.as_ref(), message);
            violations.push(Violation { step, ..violation.showing(differences) });
        }
        violations
    }
}

fn object_state(view: &ObjectView) -> BTreeMap<String, Value> {
    let kind = view.history.kind;
    let mut state = BTreeMap::new();
    if let Some(object) = view.object() {
        let is_synced = kind.conventions.says_settled(&object);
        state.insert("metadata.finalizers".to_owned(), object.finalizers().collect());
        state.insert("status.conditions".to_owned(), json!({"synced": is_synced}));
    }

    let Some(truth) = view.truth() else { return state };
    let settings = truth.settings();
    for field in kind.fields() {
        let value = match field.role {
            Role::Mapped(mapping) if !RANDOM_SETTINGS.contains(&mapping.name) => {
                mapping.value(&settings).into_owned()
            }
            Role::Tags => {
                truth.tags().iter().map(|(key, value)| (key, without_uid(key, value))).collect()
            }
            Role::Parameters => {
                truth.overridden().map(|name| (name, truth.parameter(name))).collect()
            }
            _ => continue,
        };
        state.insert(field.path.clone(), value);
    }
    state
}

/// A controller's own tag may hold an object's uid, which differs from run to run.
fn without_uid<'a>(key: &str, value: &'a str) -> &'a str {
    let is_uid = value.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    if is_uid && is_automatic_tag(key) { "(a uid)" } else { value }
}

/// Without those that RDS makes by itself.
fn existing_resources(rds: &Rds) -> BTreeMap<String, Value> {
    let mut existing = BTreeMap::new();
    for resource in rds.resources() {
        let is_automatic = matches!(resource.resource_type, InstanceBackup | ClusterBackup)
            || resource.name.starts_with("rds:");
        if !is_automatic && !resource.is_default() {
            existing.insert(resource.to_string(), "exists".into());
        }
    }
    existing
}
