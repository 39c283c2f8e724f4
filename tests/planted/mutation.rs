//! Measures the shipped scenarios: the reference with one member left out of one write action must fail
//! some scenario, for every member that it sends.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use rds_sim::fake_rds::{Error, Reply, Request, Time};
use rds_sim::{
    Context, Controller, Difference, KubeError, KubeRequest, Object, ObjectRef, Pending, Ports,
    QueueSettings, Reference, Runner, Scenario, Subject,
};
use rds_sim_tests::{check_generated, in_repository};
use serde_json::Value;

use crate::variant::Done;

/// An action, and a member of its input.
type Sent = (&'static str, String);
/// Sees each write's input, and may change it.
type Filter = Arc<dyn Fn(&'static str, &mut Value) + Send + Sync>;

/// The start of an action's name, its members, and why no scenario can miss them.
const SURVIVORS: &[(&str, &[&str], &str)] = &[
    (
        "CreateDBInstanceReadReplica",
        &["DBInstanceClass", "Tags"],
        "The replica starts as its source is, and the reference then sends what differs.",
    ),
    (
        "Restore",
        &[
            "AllocatedStorage",
            "DBInstanceClass",
            "Engine",
            "Iops",
            "PubliclyAccessible",
            "StorageType",
            "Tags",
        ],
        "The copy starts as its source was, and the reference then sends what differs.",
    ),
    (
        "ResetDBParameterGroup",
        &["Parameters"],
        "RDS then resets them all, and the reference sets the wanted ones again.",
    ),
    ("DeregisterDBProxyTargets", &["TargetGroupName"], "A proxy has only the default group."),
    (
        "StopActivityStream",
        &["ApplyImmediately"],
        "The stream then stops in the next window, and its kind has no field that says when.",
    ),
    (
        "Modify",
        &["AllowMajorVersionUpgrade", "ApplyImmediately"],
        "It has no say here: the upgrade is a minor one, and no database uses the option group.",
    ),
];

#[test]
fn the_shipped_scenarios_notice_each_member_that_is_left_out() {
    let files = Scenario::find(in_repository("scenarios")).unwrap();
    let scenarios: Vec<_> = files.iter().map(|file| Scenario::load(file).unwrap()).collect();

    let mut senders = BTreeMap::<Sent, Vec<&Scenario>>::new();
    for scenario in &scenarios {
        for sent in sent_in(scenario) {
            senders.entry(sent).or_default().push(scenario);
        }
    }

    let mut survivors = BTreeMap::<_, Vec<_>>::new();
    for ((action, member), scenarios) in &senders {
        // A field's own scenario is the likeliest to notice, so it goes first.
        let mut scenarios = scenarios.clone();
        scenarios.sort_by_key(|scenario| {
            !scenario.name().to_lowercase().ends_with(&member.to_lowercase())
        });
        let mutant = without(action, member);
        if scenarios.iter().all(|scenario| passes(scenario, &mutant)) {
            let is_it = |(start, members, _): &&(&str, &[&str], &str)| {
                action.starts_with(start) && members.contains(&member.as_str())
            };
            let reason = SURVIVORS.iter().find(is_it).map(|(.., reason)| *reason);
            survivors.entry(reason).or_default().push(format!("`{action}.{member}`"));
        }
    }
    assert_eq!(survivors.get(&None), None, "these survive with no reason given");
    assert_eq!(survivors.len(), SURVIVORS.len(), "a reason is given for what does not survive");

    let count: usize = survivors.values().map(Vec::len).sum();
    let mut text =
        format!("The scenarios notice {} of {} mutants.\n\n", senders.len() - count, senders.len());
    text += "| Left out | Why nothing can notice |\n|---|---|\n";
    for (reason, members) in survivors {
        text += &format!("| {} | {} |\n", members.join(", "), reason.unwrap_or_default());
    }
    check_generated("docs/evidence/planted-faults.md", "mutants", &text).unwrap();
}

fn passes(scenario: &Scenario, subject: &Subject) -> bool {
    Runner::new().seeds(0..=0).run(scenario, subject).unwrap().ok
}

fn sent_in(scenario: &Scenario) -> BTreeSet<Sent> {
    let sent = Arc::new(Mutex::new(BTreeSet::new()));
    let seen = sent.clone();
    let watched = filtered(Arc::new(move |action, input| {
        let members = input.as_object().into_iter().flatten();
        seen.lock().unwrap().extend(members.map(|(member, _)| (action, member.clone())));
    }));
    assert!(passes(scenario, &watched), "{} fails with nothing left out", scenario.name());
    sent.lock().unwrap().clone()
}

fn without(action: &'static str, member: &str) -> Subject {
    let member = member.to_owned();
    filtered(Arc::new(move |called, input| {
        if called == action {
            input.as_object_mut().map(|members| members.remove(&member));
        }
    }))
}

/// It has the reference's name, so that the scenarios expect of it what they do of the reference.
fn filtered(filter: Filter) -> Subject {
    Subject::new("reference", move || Mutant {
        reference: Reference::default(),
        filter: filter.clone(),
    })
}

struct Mutant {
    reference: Reference,
    filter: Filter,
}

impl Controller for Mutant {
    fn manages(&self, object: &ObjectRef) -> bool {
        self.reference.manages(object)
    }

    fn queue_settings(&self) -> QueueSettings {
        self.reference.queue_settings()
    }

    async fn reconcile(&self, name: &ObjectRef, context: &Context) -> Done {
        let ports = Rc::new(FilteredPorts { real: context.ports(), filter: self.filter.clone() });
        let context = Context::new(ports, context.region().into(), context.resync());
        self.reference.reconcile(name, &context).await
    }
}

struct FilteredPorts {
    real: Rc<dyn Ports>,
    filter: Filter,
}

impl Ports for FilteredPorts {
    fn kube(&self, request: KubeRequest) -> Pending<'_, Result<Object, KubeError>> {
        self.real.kube(request)
    }

    fn rds(&self, region: &str, request: Request) -> Pending<'_, Result<Reply, Error>> {
        let action = request.action();
        if action.starts_with("Describe") || action.starts_with("List") {
            return self.real.rds(region, request);
        }
        let mut input = request.input().clone();
        (self.filter)(action, &mut input);
        match Request::new(action, input) {
            Ok(request) => self.real.rds(region, request),
            Err(refusal) => Box::pin(std::future::ready(Err(refusal))),
        }
    }

    fn report_diff(&self, differences: Vec<Difference>) {
        self.real.report_diff(differences);
    }

    fn now(&self) -> Time {
        self.real.now()
    }

    fn random(&self) -> u64 {
        self.real.random()
    }
}
