//! `rds-sim check`: takes plain manifests through their life cycle, with no scenario from the user.
//!
//! 1. **Read.** `files` walks the folders, and `documents` parses the files.
//!    `input` sorts the documents into objects to judge,
//!    [`Unchecked`] ones that concern RDS and cannot be judged, and the rest. The result is a [`Stack`],
//!    for which `region` finds a region.
//! 2. **Derive a scenario.** `stand_ins` makes what the manifests name and do not bring. [`LifeCycle`]
//!    adds the stages: create, add a tag, retain and delete, adopt, and delete. Where the user gives
//!    existing resources, it only adopts them.
//! 3. **Run** it as any other scenario. `verdict` turns what would leave a manifest untested into a
//!    failure.
//! 4. **Follow up.** After a failure, `remedy` looks for fields that avoid it. Where existing resources
//!    are adopted, `writes` lists what the controller sent to RDS. `objects` lets the objects that did
//!    not fail go on, so that each has its own verdict.
//! 5. **Report**, in `checked`.
//!
//! The command line calls [`Stack::read`] once, and then [`check`] for each controller.

mod checked;
mod concern;
mod documents;
mod files;
mod global_clusters;
mod input;
mod kustomize;
mod life_cycle;
mod names;
mod network;
mod objects;
mod password;
mod region;
mod remedy;
mod stack;
mod stand_ins;
mod unchecked;
mod verdict;
mod writes;

use checked::Checked;
pub use input::Invalid;
pub use life_cycle::{LifeCycle, Stage, adopting};
pub use region::{DEFAULT as DEFAULT_REGION, parse as parse_region};
pub use stack::Stack;
pub use stand_ins::StandIns;
pub use unchecked::Unchecked;
use verdict::ManifestVerdict;

use crate::base::error::Error;
use crate::kinds::Adoption;
use crate::kube::ObjectRef;
use crate::run::outcome::{Outcome, Warning};
use crate::run::runner::Runner;
use crate::run::target::Target;

pub fn check(
    stack: &Stack,
    stages: &[Stage],
    runner: &mut Runner,
    target: &Target,
) -> Result<Checked, Error> {
    let cycle = LifeCycle::of(stack, stages);
    let scenario = cycle.script.read(&stack.name)?;
    // Copied before the run moves the shard on, so that a remedy is tried on the same seeds.
    let remedy_runner = plain_copy(runner);
    let first_shard = runner.shard;

    let verdict = ManifestVerdict { stack, cycle: &cycle, scenario: &scenario };
    let mut outcome = runner.run_as(&scenario, target, &verdict)?;
    if outcome.skipped.is_some() {
        return Ok(Checked { outcome, remedy: None, writes: None });
    }
    describe_life_cycle(&mut outcome, cycle);

    let remedy = match remedy::find(stack, stages, &outcome, remedy_runner, target) {
        Ok(remedy) => remedy,
        // The verdict stands even if no remedy can be tried.
        Err(error) => {
            outcome.note(format!("no remedy was tried: {}", error.headline()));
            None
        }
    };
    let writes = if stack.imports.is_empty() {
        None
    } else {
        Some(writes::on_first_seed(&scenario, runner, target)?)
    };

    let next_shard = std::mem::replace(&mut runner.shard, first_shard);
    objects::judge_each(stack, stages, &mut outcome, runner, target)?;
    runner.shard = next_shard;
    outcome.warnings = version_warnings(stack);
    Ok(Checked { outcome, remedy, writes })
}

/// For the databases that the manifests may create.
fn version_warnings(stack: &Stack) -> Vec<Warning> {
    let created = stack.managed().filter(|(kind, object)| {
        kind.conventions.permissions(object).create
            && kind.conventions.adoption(object) != Ok(Adoption::Adopt)
            && !stack.existing.contains(&stack.resource_of(kind, object))
    });
    created.filter_map(|(_, object)| stack.version_warning(&ObjectRef::of(object))).collect()
}

/// A runner that makes the same runs, with no trace, timeline or baseline.
fn plain_copy<'a>(runner: &Runner<'a>) -> Runner<'a> {
    Runner {
        seeds: runner.seeds.clone(),
        trace: None,
        gate: None,
        keeps_timeline: false,
        progress: runner.progress.clone(),
        ..*runner
    }
}

/// Has the report speak of stages, since the user has not seen the steps.
fn describe_life_cycle(outcome: &mut Outcome, cycle: LifeCycle) {
    let LifeCycle { mut stages, notes, .. } = cycle;
    outcome.name_stages(stages.clone());
    for note in notes {
        outcome.note(note);
    }
    stages.dedup();
    outcome.note(format!("the stages are {}", stages.join(", ")));
}
