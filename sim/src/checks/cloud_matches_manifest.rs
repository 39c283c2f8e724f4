//! RDS ends up as the user wants it.

use super::drift::Drifted;
use super::excuse::Excuses;
use super::{Case, Check, Violation};
use crate::event::RdsCall;

pub fn check(case: &Case, excuses: &Excuses) -> Option<Violation> {
    let mut drifts = case.drifts();
    drifts.retain(|drift| !excuses.covers(&drift.difference.field));
    let message = match drifts.first().filter(|_| !case.life.is_read_only())?.of {
        Drifted::Existence => format!("{} does not exist in RDS", case.life.resource),
        _ => "RDS does not have what the user set".to_owned(),
    };
    Some(
        case.violation(Check::CloudMatchesManifest, message)
            .showing(drifts.into_iter().map(|drift| drift.difference)),
    )
}

/// A read-only object asks that RDS be left as it is.
pub fn check_call(case: &Case, call: &RdsCall) -> Option<Violation> {
    let knew_it = case.life.progress.running.as_ref().is_some_and(|pass| pass.was_read_only);
    let message = || format!("it is read-only, but the controller sent {}", call.request.action());
    (knew_it && case.life.is_read_only())
        .then(|| case.violation(Check::CloudMatchesManifest, message()))
}
