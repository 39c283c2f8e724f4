//! `check`: takes plain manifests through their life cycle.

mod derive;
mod remedy;
mod stack;
mod stand_ins;

use std::fmt::{self, Display, Formatter};

pub use derive::LifeCycle;
use remedy::Remedy;
use serde::Serialize;
use serde_json::Value;
pub use stack::Stack;

use crate::engine::Setup;
use crate::error::Error;
use crate::json::Json;
use crate::outcome::{Counted, Outcome, Surprise};
use crate::report::count;
use crate::runner::Runner;
use crate::scenario::Scenario;
use crate::target::Target;
use crate::yaml;

/// It displays as the text report, and serializes as an entry of the JSON result.
#[derive(Serialize)]
pub struct Checked {
    #[serde(flatten)]
    pub outcome: Outcome,
    remedy: Option<Remedy>,
    /// Listed only where existing resources are adopted.
    #[serde(skip_serializing_if = "Option::is_none")]
    writes: Option<Vec<Write>>,
}

#[derive(Serialize)]
struct Write {
    action: String,
    input: Value,
    error: Value,
    times: u64,
}

pub fn check(stack: &Stack, runner: &mut Runner, target: &Target) -> Result<Checked, Error> {
    let cycle = LifeCycle::of(stack);
    let scenario = cycle.script.read(&stack.name)?;
    let mut outcome = runner.run_on(&scenario, target)?;
    if outcome.skipped.is_some() {
        return Ok(Checked { outcome, remedy: None, writes: None });
    }
    let stages: Vec<_> =
        cycle.stages.iter().map(|(step, name)| format!("{name} (step {step})")).collect();
    cycle
        .notes
        .iter()
        .cloned()
        .chain([format!("the stages are {}", stages.join(", "))])
        .for_each(|it| outcome.note(it));
    // In a scenario an excuse is the author's business. Here it would pass a manifest untested.
    for Counted { first, first_seed, runs } in
        outcome.excused.iter().filter(|it| it.first.step <= cycle.stages[0].0)
    {
        let message = format!("{} cannot be delivered as it is written", first.object);
        outcome.surprises.push(Counted {
            first: Surprise { message },
            first_seed: *first_seed,
            runs: *runs,
        });
        outcome.ok = false;
    }
    let remedy = remedy::find(stack, &cycle, &outcome, runner, target)?;
    let writes =
        (!stack.imports.is_empty()).then(|| writes(&scenario, runner, target)).transpose()?;
    Ok(Checked { outcome, remedy, writes })
}

/// The controller's writes to RDS on the first seed, in the order in which it first sent each.
fn writes(scenario: &Scenario, runner: &Runner, target: &Target) -> Result<Vec<Write>, Error> {
    let setup = Setup {
        keeps_trace: true,
        ..Setup::new(scenario, *runner.seeds_for(scenario, target).start())
    };
    let trace = target.worker(runner.transport).run(setup)?.trace;
    let mut writes = Vec::<Write>::new();
    for event in serde_json::Deserializer::from_slice(&trace).into_iter::<Value>().flatten() {
        let (action, input, error) = (event.text("action"), &event["input"], &event["error"]);
        if event["event"] != "rds"
            || event["by"] != "controller"
            || !fake_rds::Request::is_write_action(action)
        {
            continue;
        }
        match writes
            .iter_mut()
            .find(|it| it.action == action && it.input == *input && it.error == *error)
        {
            Some(write) => write.times += 1,
            None => writes.push(Write {
                action: action.to_owned(),
                input: input.clone(),
                error: error.clone(),
                times: 1,
            }),
        }
    }
    Ok(writes)
}

impl Display for Checked {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.outcome)?;
        if let Some(writes) = &self.writes {
            writeln!(
                f,
                "      {}",
                if writes.is_empty() {
                    "adopting sends RDS no write"
                } else {
                    "adopting sends RDS these writes:"
                }
            )?;
            for Write { action, input, error, times } in writes {
                let refusal =
                    error.as_str().map(|it| format!(", refused with {it}")).unwrap_or_default();
                writeln!(f, "        {action} {input} ({}{refusal})", count(*times, "time"))?;
            }
        }
        let Some(Remedy { patches, runs, fails_later_at }) = &self.remedy else { return Ok(()) };
        let rest = fails_later_at
            .map(|stage| format!(", though \"{stage}\" then fails for another reason"))
            .unwrap_or_default();
        writeln!(f, "      these lines avoid it, as {} more showed{rest}:", count(*runs, "run"))?;
        for (object, patch) in patches {
            writeln!(f, "        # {object}")?;
            yaml::write_block(patch).lines().try_for_each(|line| writeln!(f, "        {line}"))?;
            if patch.to_string().contains(fake_rds::ACCOUNT) {
                writeln!(f, "        # The ARN is the fake's. Put your own in its place.")?;
            }
        }
        Ok(())
    }
}
