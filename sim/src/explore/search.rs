//! The runs of a search: the scenario and the seed of each, and what comes of playing it.

use std::collections::BTreeSet;

use proptest::strategy::ValueTree;

use super::cause::{self, Diagnosis};
use super::coverage::Coverage;
use super::generate::{self, Outline, Repertoire};
use super::guide::{self, Feature, Guide};
use super::play;
use super::sweep::Sweep;
use crate::base::error::Error;
use crate::base::interrupt;
use crate::checks::Check;
use crate::field_suite::{FieldCase, FieldSuite};
use crate::kube::ObjectRef;
use crate::models::{Mode, Subject};
use crate::run::RunResult;
use crate::run::runner::Runner;
use crate::run::target::{Target, Worker};
use crate::scenario::script::Script;
use crate::world::{RunConfig, Transport};

/// All that a run depends on besides its number. Numbers count from 0.
pub struct Search<'a> {
    pub target: &'a Target,
    pub repertoire: Repertoire,
    pub has_chaos: bool,
    /// Gives the scenarios, where they are not generated.
    pub sweep: Option<Sweep>,
    /// A model has none, since a preview would cost as much as the run.
    pub guide: Option<Guide>,
    seed: u64,
    keeps_trace: bool,
}

/// What came of one run of a search.
pub struct Trial {
    pub number: u64,
    pub seed: u64,
    pub run: RunResult,
    /// A step could not be taken and nothing else failed, so the run has no verdict.
    pub was_cut_short: bool,
    pub coverage: Coverage,
    pub diagnoses: Vec<Diagnosis>,
}

impl<'a> Search<'a> {
    pub fn new(target: &'a Target, seed: u64, runner: &Runner) -> Result<Self, Error> {
        let registry = target.kinds();
        let kinds: Vec<_> = registry.all().filter(|kind| target.manages(kind)).collect();
        if kinds.is_empty() {
            let name = target.name();
            return Err(Error::input(format!("{name} manages no kind that can be generated")));
        }

        let can_take = |case: &FieldCase| {
            let objects = case.stand_ins(&registry).objects;
            let mut objects = objects
                .iter()
                .chain([&case.manifest])
                .map(|object| (ObjectRef::of(object), object));
            objects.all(|(name, object)| target.gap_in(&name, object).is_none())
        };
        let mut field_cases = FieldSuite::of(kinds.iter().copied()).cases;
        field_cases.retain(can_take);

        let repertoire = Repertoire { registry, kinds, field_cases };
        let keeps_trace = runner.trace.is_some();
        let has_chaos = runner.has_chaos;
        let guide = (target.mode() == Mode::Binary).then(Guide::default);
        Ok(Self { target, repertoire, has_chaos, sweep: None, guide, seed, keeps_trace })
    }

    /// The seed on which the run's scenario is played.
    pub fn seed_of(&self, number: u64) -> u64 {
        if self.sweep.is_some() { self.seed } else { self.seed.wrapping_add(number) }
    }

    /// The run's outline, with its simpler forms. A sweep has none.
    pub fn outlines(&self, number: u64) -> Option<impl ValueTree<Value = Outline> + use<>> {
        self.sweep.is_none().then(|| self.draw(self.candidate_for(number)))
    }

    pub fn script(&self, number: u64) -> Script {
        match &self.sweep {
            Some(sweep) => sweep.script(number),
            None => self.script_of(&self.draw(self.candidate_for(number)).current()),
        }
    }

    fn draw(&self, candidate: u64) -> impl ValueTree<Value = Outline> + use<> {
        generate::draw(self.has_chaos, self.seed, candidate)
    }

    fn candidate_for(&self, number: u64) -> u64 {
        let Some(guide) = &self.guide else { return number };
        let reference = Target::Model(Subject::reference());
        let mut worker = reference.worker(Transport::Direct);
        guide.choose(number, |number, candidate| {
            self.preview(&mut worker, number, candidate).unwrap_or_default()
        })
    }

    fn preview(
        &self,
        worker: &mut Worker,
        number: u64,
        candidate: u64,
    ) -> Result<BTreeSet<Feature>, Error> {
        let scenario = play::read(&self.script_of(&self.draw(candidate).current()), "preview")?;
        let config = RunConfig::new(&scenario, self.seed_of(number));
        let run = worker.run_once(RunConfig { keeps_conduct: true, ..config })?;
        Ok(guide::features(&scenario, run))
    }

    /// Without the fields that the controller's release does not have.
    pub fn script_of(&self, outline: &Outline) -> Script {
        let mut script = generate::script(outline, &self.repertoire);
        for (kind, path) in self.target.lacks() {
            script.remove_field(kind.name, path);
        }
        script
    }

    pub fn play(&self, worker: &mut Worker, number: u64) -> Result<Trial, Error> {
        interrupt::check()?;
        let script = self.script(number);
        let seed = self.seed_of(number);
        let scenario = play::read(&script, &format!("run-{}", number + 1))?;
        let config = RunConfig {
            keeps_trace: self.keeps_trace,
            keeps_conduct: true,
            ..RunConfig::new(&scenario, seed)
        };
        let mut run = worker.run(config)?;

        // A step that could not be taken ends the run early, but what failed by then still counts.
        let has_failed = !run.violations.is_empty();
        run.violations.retain(|violation| violation.check != Check::Assertion);
        let was_cut_short = has_failed && run.violations.is_empty();

        let coverage = Coverage::take_from(&mut run, &scenario);
        let diagnoses = cause::diagnose(worker, &script, &scenario, seed, &run);
        Ok(Trial { number, seed, run, was_cut_short, coverage, diagnoses })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RUNS: u64 = 25;

    fn search(target: &Target, is_guided: bool) -> Search<'_> {
        let search = Search::new(target, 0, &Runner::new()).unwrap();
        Search { guide: is_guided.then(Guide::default), ..search }
    }

    #[test]
    fn a_guided_search_comes_to_more_in_as_many_runs() {
        let target = Target::Model(Subject::built_in("ack@1.11.1").unwrap());
        let reached = |is_guided| {
            let search = search(&target, is_guided);
            let mut worker = target.worker(Transport::Direct);
            let features = (0..RUNS).flat_map(|number| {
                search.preview(&mut worker, number, search.candidate_for(number)).unwrap()
            });
            features.collect::<BTreeSet<_>>().len()
        };

        let (guided, blind) = (reached(true), reached(false));
        assert!(guided * 4 > blind * 5, "{guided} against {blind}");
    }

    #[test]
    fn a_shard_or_a_later_search_is_guided_to_the_same_scenarios() {
        let target = Target::Model(Subject::built_in("crossplane@0.17.0").unwrap());
        let (whole, part) = (search(&target, true), search(&target, true));

        let all: Vec<_> = (0..6).map(|number| whole.script(number).to_yaml()).collect();
        for number in [5, 2] {
            assert_eq!(part.script(number).to_yaml(), all[number as usize]);
        }
    }
}
