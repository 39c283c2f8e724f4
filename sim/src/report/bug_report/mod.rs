//! One failing run in Markdown, as the controller's maintainers would want it reported.

mod grounds;
mod steps;

use std::fmt::Write;

use super::markdown::{block, code};
use super::replay::command;
use crate::base::error::Error;
use crate::base::text::{count, shown};
use crate::checks::Violation;
use crate::run::RunResult;
use crate::run::conduct::RepeatedWrite;
use crate::run::outcome::Outcome;
use crate::run::target::Target;
use crate::scenario::Scenario;
use crate::world::{RunConfig, Transport};

/// A loop whose input keeps changing sends many more.
const MOST_CALLS: usize = 20;

/// Plays the seed again, to list its calls. `None` if nothing fails on it.
pub fn bug_report(
    scenario: &Scenario,
    target: &Target,
    seed: u64,
    has_chaos: bool,
) -> Result<Option<String>, Error> {
    let config = RunConfig::new(scenario, seed);
    let config =
        RunConfig { has_chaos: has_chaos || config.has_chaos, keeps_conduct: true, ..config };
    let run = target.worker(Transport::Direct).run(config)?;
    let Some(first) = run.violations.first() else { return Ok(None) };

    let outcome = Outcome::new(scenario.name(), &scenario.file, target);
    let mut text = format!("## {} fails {}\n\n", code(scenario.name()), code(first.check.name()));
    let _ = write!(
        text,
        "Release: {}, against the fake RDS of rds-sim {}, and not against AWS.\n\n",
        code(&outcome.controller_title()),
        env!("CARGO_PKG_VERSION"),
    );

    text += "### Steps\n\n";
    text += &steps::list(&scenario.steps[..run.last_step]);
    if config.has_chaos {
        text += "Random faults strike as well, as the seed decides.\n\n";
    }
    text += "### Expected and observed\n\n";
    text.extend(run.violations.iter().map(describe));
    text += "### The calls that matter\n\n";
    let writes = writes_at_fault(&run);
    text += &list_calls(&writes);
    text += "### What it rests on\n\n";
    text += &grounds::table(scenario, &run, &writes);

    text += "### To replay\n\n";
    let seed = seed.to_string();
    let chaos = has_chaos.then_some("--chaos");
    let options: Vec<_> = ["--seed", &seed].into_iter().chain(chaos).collect();
    Ok(Some(text + &block("sh", &command(&outcome.replay, &options))))
}

fn describe(violation: &Violation) -> String {
    let Violation { check, step, object, message, differences, fields, .. } = violation;
    let of = object.as_ref().map(|object| format!(" of {}", code(&object.to_string())));
    let mut text = format!(
        "Expected{} at step {step}: {} ({}).\n\nObserved: {}\n\n",
        of.unwrap_or_default(),
        check.expectation(),
        code(check.name()),
        code(message),
    );

    if !differences.is_empty() {
        text += "| Field | Expected | Observed |\n|---|---|---|\n";
        for difference in differences {
            let [wanted, actual] =
                [&difference.wanted, &difference.actual].map(|it| code(&shown(it)));
            let _ = writeln!(text, "| {} | {wanted} | {actual} |", code(&difference.field));
        }
        text += "\n";
    } else if !fields.is_empty() {
        let fields: Vec<_> = fields.iter().map(|field| code(field)).collect();
        let _ = write!(text, "Fields: {}\n\n", fields.join(", "));
    }
    text
}

/// The writes for the objects that fail, or all of them where a violation names no object.
fn writes_at_fault(run: &RunResult) -> Vec<&RepeatedWrite> {
    let is_at_fault = |write: &&RepeatedWrite| {
        let mut objects = run.violations.iter().map(|violation| violation.object.as_ref());
        objects.any(|object| object.is_none_or(|object| *object == write.caller))
    };
    run.conduct.writes.iter().filter(is_at_fault).collect()
}

fn list_calls(writes: &[&RepeatedWrite]) -> String {
    if writes.is_empty() {
        return "The controller sent RDS no write for this.\n\n".to_owned();
    }

    let left_out = writes.len().saturating_sub(MOST_CALLS);
    let mut lines = String::new();
    for RepeatedWrite { step, action, input, error, times, .. } in &writes[left_out..] {
        let _ = writeln!(lines, "step {step}, {}: {action} {input}", count(*times, "call"));
        if let Some(error) = error {
            let _ = writeln!(lines, "  -> {error}");
        }
    }
    let which = match left_out {
        0 => "All".to_owned(),
        _ => format!("The last {MOST_CALLS}"),
    };
    format!("{which} of the controller's writes to RDS for this:\n\n{}", block("text", &lines))
}
