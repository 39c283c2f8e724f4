//! Puts symptoms down to their likely root cause, by what the controller did.
//!
//! One bug has many symptoms. A setting that is missing from a controller's Modify is one of many
//! that are, and code that all kinds share fails alike for each. So a cause leaves out the field
//! where none was sent, and the kind where the fault is not about a setting.

use std::fmt::{self, Display, Formatter};

use super::play;
use super::symptom::{Symptom, Topic, symptoms, telling_words};
use crate::checks::{Check, Violation};
use crate::kinds::{self, Role};
use crate::run::RunResult;
use crate::run::conduct::RepeatedWrite;
use crate::run::target::Worker;
use crate::scenario::script::Script;
use crate::scenario::{Scenario, Step};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    description: String,
    /// The same scenario without its faults does not show it.
    pub needs_fault: bool,
}

impl Display for Cause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let condition = if self.needs_fault { " after a fault" } else { "" };
        write!(f, "{}{condition}", self.description)
    }
}

#[derive(Clone)]
pub struct Diagnosis {
    pub cause: Cause,
    pub symptom: Symptom,
}

/// One for each of the run's symptoms. If the run met faults, it plays the script again without.
pub fn diagnose(
    worker: &mut Worker,
    script: &Script,
    scenario: &Scenario,
    seed: u64,
    run: &RunResult,
) -> Vec<Diagnosis> {
    let found = symptoms(&run.violations);
    let run_without_faults = if found.is_empty() || run.kinds_of_fault.is_empty() {
        None
    } else {
        play::run(worker, &without_faults(script), seed).ok()
    };
    let found_without_faults = symptoms(&run_without_faults.as_ref().unwrap_or(run).violations);

    let mut diagnoses = Vec::new();
    for (symptom, violation) in found {
        let writes = writes_judged(violation, scenario, run);
        let cause = Cause {
            description: describe(&symptom, violation, &writes),
            needs_fault: !found_without_faults.contains_key(&symptom),
        };
        diagnoses.push(Diagnosis { cause, symptom });
    }
    diagnoses
}

pub fn without_faults(script: &Script) -> Script {
    let mut script = script.clone();
    script.steps.retain(|step| step.get("fault").is_none());
    script
}

/// The object's writes since the `settle` before the one that failed.
fn writes_judged<'a>(
    violation: &Violation,
    scenario: &Scenario,
    run: &'a RunResult,
) -> Vec<&'a RepeatedWrite> {
    let earlier = &scenario.steps[..violation.step.saturating_sub(1)];
    let settled = earlier.iter().rposition(|(_, step)| matches!(step, Step::Settle));
    let is_judged = |write: &&RepeatedWrite| {
        settled.is_none_or(|index| write.step > index + 1)
            && violation.object.as_ref() == Some(&write.caller)
    };
    run.conduct.writes.iter().filter(is_judged).collect()
}

fn describe(symptom: &Symptom, violation: &Violation, writes: &[&RepeatedWrite]) -> String {
    let Symptom { kind, check, topic } = symptom;
    let Some(check) = *check else { return format!("stuck on {topic}") };
    let is_loop = check == Check::NoLingeringDiff;
    let is_undelivered = matches!(check, Check::CloudMatchesManifest | Check::StatusIsTruthful);

    let first_clause = violation.message.split(';').next().unwrap_or_default();

    match topic {
        Topic::Nothing if check == Check::Settles => format!("{kind} never settles"),
        Topic::Nothing => format!("{}: {}", check.name(), telling_words(first_clause)),
        Topic::Overwritten => "the spec is overwritten".to_owned(),
        Topic::Fixed if is_loop => "loops on a fixed field".to_owned(),
        Topic::Fixed if is_undelivered => "ignores a fixed field".to_owned(),
        Topic::Removed(name) if is_loop || is_undelivered => format!("keeps removed {name}"),
        // A binary's loop names every field of the repeated write, and any of them may be at fault.
        Topic::Field(_) if is_loop && violation.differences.is_empty() => {
            let repeated = writes.iter().max_by_key(|write| write.times);
            format!("{kind} repeats {}", repeated.map_or("a write", |write| write.action))
        }
        Topic::Field(name) if violation.fields.iter().all(|path| path.starts_with("status.")) => {
            format!("the status misreports {name}")
        }
        Topic::Field(name) if is_loop || is_undelivered => {
            let what = match unsent(violation, name, writes) {
                Some(what) => what,
                None if is_loop => return format!("keeps sending {name}"),
                None => return format!("fails to deliver {name}"),
            };
            let how = if is_loop { "loops and never sends" } else { "never sends" };
            format!("{kind} {how} {what}")
        }
        Topic::Field(_) if check == Check::OthersAreUntouched => "touches a bystander".to_owned(),
        Topic::Field(name) if check == Check::PasswordMatches => format!("loses {name}"),
        _ => symptom.to_string(),
    }
}

/// What the field stands for, if none of the writes had that.
fn unsent<'a>(violation: &Violation, name: &'a str, writes: &[&RepeatedWrite]) -> Option<&'a str> {
    let role = violation.object.as_ref().and_then(kinds::of)?.field(name)?.role;
    let members = role.members();
    let has_it =
        |write: &&RepeatedWrite| members.iter().any(|member| write.input.get(member).is_some());
    if members.is_empty() || writes.iter().any(has_it) {
        return None;
    }
    Some(if matches!(role, Role::Mapped(_)) { "some settings" } else { name })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::models::Subject;
    use crate::run::target::Target;
    use crate::world::{RunConfig, Transport};

    fn ack(kind: &str, spec: Value) -> Value {
        let version = "rds.services.k8s.aws/v1alpha1";
        json!({"apply": {"apiVersion": version, "kind": kind, "metadata": {"name": "a"}, "spec": spec}})
    }

    fn instance() -> Value {
        let spec = json!({
            "dbInstanceIdentifier": "a", "dbInstanceClass": "db.m5.large", "engine": "postgres",
            "allocatedStorage": 20, "masterUsername": "owner", "manageMasterUserPassword": true,
        });
        ack("DBInstance", spec)
    }

    /// The cause of each symptom.
    fn causes(steps: &[Value]) -> Vec<String> {
        let target = Target::Model(Subject::built_in("ack@1.11.1").unwrap());
        let mut worker = target.worker(Transport::Direct);
        let script = Script { steps: steps.to_vec(), ..Script::default() };
        let scenario = play::read(&script, "test").unwrap();
        let config = RunConfig { keeps_conduct: true, ..RunConfig::new(&scenario, 0) };
        let run = worker.run(config).unwrap();

        let diagnoses = diagnose(&mut worker, &script, &scenario, 0, &run);
        diagnoses.iter().map(|diagnosis| diagnosis.cause.to_string()).collect()
    }

    fn causes_after_edit(spec: Value) -> Vec<String> {
        let patch = json!({"patch": {"object": "DBInstance/a", "merge": {"spec": spec}}});
        causes(&[instance(), "settle".into(), patch])
    }

    #[test]
    fn settings_that_are_never_sent_are_one_cause_and_one_that_keeps_being_sent_is_another() {
        let unsent = json!({"port": 6000, "enableIAMDatabaseAuthentication": true});
        assert_eq!(causes_after_edit(unsent), ["DBInstance never sends some settings"; 2]);

        let window = json!({"preferredMaintenanceWindow": "Mon:20:00-Mon:21:00"});
        assert_eq!(causes_after_edit(window), ["keeps sending preferredMaintenanceWindow"]);
    }

    #[test]
    fn a_fault_that_all_kinds_mishandle_is_one_cause() {
        let group =
            json!({"name": "a", "description": "d", "subnetIDs": ["subnet-01", "subnet-02"]});
        for apply in [instance(), ack("DBSubnetGroup", group)] {
            let steps = [json!({"fault": {"kind": "lost-reply"}}), apply];
            assert_eq!(causes(&steps), ["stuck on already exists after a fault"]);
        }
    }
}
