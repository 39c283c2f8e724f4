//! A scenario's steps in words, with the manifests in place and no password.

use fake_rds::{MASK, redaction};
use serde_json::Value;

use crate::base::source::Span;
use crate::base::text::{count, roughly};
use crate::base::yaml;
use crate::event::fault::{Fault, FaultKind};
use crate::kinds;
use crate::kube::ObjectRef;
use crate::report::markdown::{block, code};
use crate::scenario::Step;

/// Numbered as the scenario's are.
pub fn list(steps: &[(Span, Step)]) -> String {
    let mut text = String::new();
    for (number, (_, step)) in (1..).zip(steps) {
        let marker = format!("{number}. ");
        let indent = " ".repeat(marker.len());
        for (index, line) in describe(step).trim_end().lines().enumerate() {
            let start = if index == 0 { &marker } else { &indent };
            text += format!("{start}{line}").trim_end();
            text += "\n";
        }
    }
    text + "\n"
}

fn describe(step: &Step) -> String {
    let name = |object: &ObjectRef| code(&object.to_string());
    match step {
        Step::Apply(manifests) => {
            let documents: Vec<_> = manifests
                .iter()
                .map(|manifest| masked(&ObjectRef::of(manifest), manifest))
                .collect();
            format!("Apply:\n{}", block("yaml", &documents.join("---\n")))
        }
        Step::Patch { object, merge, .. } => {
            format!("Patch {} with:\n{}", name(object), block("yaml", &masked(object, merge)))
        }
        Step::Delete { objects, .. } => {
            format!("Delete {}.", objects.iter().map(name).collect::<Vec<_>>().join(", "))
        }
        Step::Settle => "Wait until the controller is quiet.".to_owned(),
        Step::Wait(duration) => format!("Wait {}.", roughly(*duration)),
        Step::Restart => "Restart the controller.".to_owned(),
        Step::Rds { call, .. } => {
            let input = block("yaml", &yaml::write(&call.request.masked_input()));
            format!("Someone else calls `{}` with:\n{input}", call.request.action())
        }
        Step::Existing(_) => "RDS has the resources that the scenario imports.".to_owned(),
        Step::Event { kind, target, .. } => {
            format!("AWS acts by itself on {}: `{kind:?}`.", code(target))
        }
        Step::Upgrade { from } => format!("Upgrade the controller from {}.", code(from.name())),
        Step::GitOps(Some(period)) => {
            format!("From now on, a GitOps tool applies the manifests every {}.", roughly(*period))
        }
        Step::GitOps(None) => "Switch the GitOps tool off.".to_owned(),
        Step::Fault(fault) => describe_fault(fault),
        Step::Assert(_) => "Check what the scenario asserts.".to_owned(),
    }
}

fn describe_fault(fault: &Fault) -> String {
    let what = match fault.kind {
        FaultKind::Throttle => "RDS throttles",
        FaultKind::ServerError => "RDS fails internally at",
        FaultKind::LostReply => "The reply is lost to",
        FaultKind::StaleRead => "RDS gives a stale answer to",
        FaultKind::SlowTransition => "RDS takes much longer over",
        FaultKind::Crash => "The controller is killed just after",
        FaultKind::Conflict => "Kubernetes answers 409 to",
        FaultKind::DelayedWatch => "The controller hears late of",
    };
    let noun = match fault.kind {
        FaultKind::Conflict => "write",
        FaultKind::DelayedWatch => "change",
        _ => "call",
    };
    let mut text = format!("{what} {}", count(fault.times, noun));
    text.extend(fault.action.map(|action| format!(" of `{action}`")));
    text.extend(fault.after.map(|action| format!(", once `{action}` has been called")));
    if fault.skip > 0 {
        text += &format!(", after {} more", fault.skip);
    }
    text + "."
}

/// Of any kind but RDS's, only the name and the keys are shown, since it may hold a secret.
fn masked(object: &ObjectRef, body: &Value) -> String {
    let mut body = body.clone();
    redaction::mask_passwords(&mut body);
    if let Some(Value::Object(annotations)) = body.pointer_mut("/metadata/annotations") {
        annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
    }
    if kinds::of(object).is_none()
        && let Value::Object(parts) = &mut body
    {
        let is_content = |name: &str| !["apiVersion", "kind", "metadata"].contains(&name);
        parts.iter_mut().filter(|(name, _)| is_content(name)).for_each(|(_, part)| mask_all(part));
    }
    yaml::write(&body)
}

fn mask_all(value: &mut Value) {
    match value {
        Value::Object(members) => members.values_mut().for_each(mask_all),
        Value::Array(items) => items.iter_mut().for_each(mask_all),
        Value::String(_) => *value = MASK.into(),
        _ => {}
    }
}
