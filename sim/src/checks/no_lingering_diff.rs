//! Passes become clean.

use std::collections::BTreeSet;

use super::progress::{Pass, period};
use super::{Case, Check, Violation, roughly};
use crate::json;

pub fn check(case: &Case) -> Option<Violation> {
    if case.life.is_fought_over() {
        let message =
            "the controller and the GitOps tool keep undoing each other's changes to the spec";
        return Some(
            case.violation(Check::NoLingeringDiff, message)
                .naming(case.life.restored.last()?.clone()),
        );
    }
    let progress = &case.life.progress;
    let unclean: Vec<&Pass> = progress.unblocked.iter().filter(|pass| !pass.is_clean).collect();
    let last = *unclean.last().filter(|_| progress.unblocked.len() > 1 && !case.is_quiet())?;

    let mut parts = Vec::new();
    let every = |starts| {
        period(starts).map(|gap| format!(", about every {}", roughly(gap))).unwrap_or_default()
    };
    if !last.diff.is_empty() {
        parts.push(format!("passes keep finding a diff{}", every(&progress.starts)));
    }
    if unclean.iter().any(|pass| !pass.writes.is_empty()) {
        let mut actions: Vec<_> = progress.repeated.iter().map(|write| write.action()).collect();
        actions.dedup();
        parts.push(match progress.repeat_count {
            1 => format!("{} keeps being sent, with changing input", actions.join(" + ")),
            count => format!(
                "the same {} was sent {count} times{}",
                actions.join(" + "),
                every(&progress.repeat_starts)
            ),
        });
    }
    parts.extend(last.refusals.last().map(|refusal| format!("RDS answers {refusal}")));
    if !last.spec_changes.is_empty() {
        parts.push("the spec keeps being rewritten".to_owned());
    }

    let violation = case.violation(Check::NoLingeringDiff, parts.join("; "));
    let reported: Vec<_> = unclean.iter().rev().flat_map(|pass| pass.diff.clone()).collect();
    Some(if reported.is_empty() {
        violation.naming(written_fields(case, &unclean))
    } else {
        violation.showing(reported)
    })
}

fn written_fields(case: &Case, passes: &[&Pass]) -> BTreeSet<String> {
    let kind = case.life.kind;
    let members =
        passes.iter().flat_map(|pass| &pass.writes).flat_map(|write| json::entries(write.input()));
    let settings = members.filter(|(member, _)| *member != kind.resource.identifier_member());
    let sent = settings.filter_map(|(member, _)| Some(kind.field_for_member(member)?.path.clone()));
    sent.chain(passes.iter().flat_map(|pass| pass.spec_changes.clone())).collect()
}
