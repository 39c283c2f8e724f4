//! `rds-sim check`.

use std::path::{Path, PathBuf};

use super::shared::{Seeds, Shared};
use super::terminal;
use crate::error::Error;
use crate::kinds::Project;
use crate::life_cycle::{self, LifeCycle, Stack};
use crate::reconciler::Subject;
use crate::target::Target;

#[derive(clap::Args)]
#[command(
    after_help = "Without --controller, it uses the newest model of whichever controller owns the manifests."
)]
pub struct Options {
    /// Kubernetes manifests, as YAML or JSON; `-` is stdin
    #[arg(value_name = "MANIFEST", required = true)]
    manifests: Vec<PathBuf>,
    /// Adopt the resources that `aws rds describe-*` wrote to this file, and list the writes; repeatable
    #[arg(long, value_name = "FILE")]
    existing: Vec<PathBuf>,
    /// Keep the derived scenario in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    seeds: Seeds,
    #[command(flatten)]
    shared: Shared,
}

impl Options {
    fn arguments(&self) -> Vec<String> {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let existing = self.existing.iter().flat_map(|file| ["--existing".to_owned(), text(file)]);
        ["check".to_owned()]
            .into_iter()
            .chain(self.manifests.iter().map(|it| text(it)))
            .chain(existing)
            .collect()
    }

    fn save(&self, stack: &Stack, file: &Path) -> Result<(), Error> {
        let is_it = |input: &PathBuf| {
            input.canonicalize().is_ok_and(|it| file.canonicalize().is_ok_and(|file| file == it))
        };
        if self.manifests.iter().chain(&self.existing).any(is_it) {
            return Err(Error::Input(format!(
                "--save {}: that would overwrite an input",
                file.display()
            )));
        }
        LifeCycle::of(stack).script.save(file)
    }
}

pub fn check(options: &Options) -> Result<bool, Error> {
    let (stack, mut targets) =
        (Stack::read(&options.manifests, &options.existing)?, options.shared.targets()?);
    let parts: Vec<_> = [Project::Ack, Project::Crossplane]
        .into_iter()
        .filter_map(|it| Some((it, stack.of_project(it)?)))
        .collect();
    if targets.is_empty() {
        targets =
            parts.iter().map(|(project, _)| Target::Model(Subject::newest(*project))).collect();
    }
    if let Some((project, _)) =
        parts.iter().find(|(project, _)| !targets.iter().any(|it| it.manages_some_of(*project)))
    {
        return Err(Error::Input(format!(
            "the manifests hold objects of {project:?}, which no chosen controller manages"
        )));
    }
    options.save.iter().try_for_each(|file| options.save(&stack, file))?;
    options.shared.perform(options.seeds.seeds, |mut runner, results| {
        // How many runs a remedy takes is not known beforehand.
        results.progress.set_style(terminal::counter_style());
        for (project, part) in &parts {
            for target in targets.iter().filter(|it| it.manages_some_of(*project)) {
                let mut checked = life_cycle::check(part, &mut runner, target)?;
                checked.outcome.replay.splice(..2, options.arguments());
                results.add(&checked.outcome, &checked)?;
            }
        }
        Ok(())
    })
}
