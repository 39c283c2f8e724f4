//! Makes a failing scenario smaller while it still shows its symptom.
//!
//! First proptest simplifies the outline, and then `trim` cuts down the script itself. Each stage has
//! a budget of tries. A smaller scenario is kept only if:
//!
//! - it shows the symptom on each of a few seeds on which the whole scenario did, so that shrinking
//!   does not turn a steady failure into a race; and
//! - the reference passes it, if it passed the whole scenario. A scenario that a correct controller
//!   fails too would blame the wrong party.

use proptest::strategy::ValueTree;

use super::budget::Deadline;
use super::cause::without_faults;
use super::play;
use super::search::Search;
use super::symptom::Symptom;
use super::tally::FirstFailure;
use super::trim::trim;
use crate::models::{Mode, Subject};
use crate::run::target::{Target, Worker};
use crate::scenario::script::Script;
use crate::world::Transport;

/// How many scenarios each stage may try.
const OUTLINE_TRIES: u32 = 60;
const TRIM_TRIES: u32 = 400;
/// Under a deadline, the first stage gets one of these.
const SHARES_OF_TIME: usize = 4;

/// On how many seeds after the run's own a model's failure is tried.
const OTHER_SEEDS: u64 = 2;

pub struct Shrunk {
    pub script: Script,
    pub reference_passes: bool,
}

pub fn shrink(
    search: &Search,
    worker: &mut Worker,
    failure: &FirstFailure,
    deadline: Deadline,
) -> Shrunk {
    let FirstFailure { number, cause, symptom, .. } = failure;
    let seed = search.seed_of(*number);
    let pared = |script: Script| if cause.needs_fault { script } else { without_faults(&script) };
    let mut best = pared(search.script(*number));

    let is_model = search.target.mode() == Mode::Model;
    let reference = Target::Model(Subject::reference());
    let mut test = ShrinkTest {
        worker,
        reference: reference.worker(Transport::Direct),
        symptom,
        is_model,
        seed,
        failing_seeds: vec![seed],
        reference_must_pass: false,
        tries_left: OUTLINE_TRIES,
        deadline: deadline.first_of(SHARES_OF_TIME),
    };
    test.calibrate(&best);

    if let Some(mut outlines) = search.outlines(*number) {
        let mut has_candidate = outlines.simplify();
        while has_candidate && test.may_try() {
            let candidate = pared(search.script_of(&outlines.current()));
            if candidate == best || test.accepts(&candidate) {
                best = candidate;
                has_candidate = outlines.simplify();
            } else {
                has_candidate = outlines.complicate();
            }
        }
    }

    test.tries_left = TRIM_TRIES;
    test.deadline = deadline;
    trim(&mut best, |candidate| test.accepts(candidate));
    Shrunk { script: best, reference_passes: test.reference_must_pass }
}

/// Decides whether a smaller script may take the place of a larger one.
struct ShrinkTest<'a, 'target> {
    worker: &'a mut Worker<'target>,
    reference: Worker<'a>,
    symptom: &'a Symptom,
    is_model: bool,
    /// The seed of the run that failed.
    seed: u64,
    /// The seeds on which the symptom must show.
    failing_seeds: Vec<u64>,
    reference_must_pass: bool,
    tries_left: u32,
    deadline: Deadline,
}

impl ShrinkTest<'_, '_> {
    /// Learns from the script that shrinking starts with what to demand of smaller ones.
    fn calibrate(&mut self, script: &Script) {
        if self.is_model {
            for offset in 1..=OTHER_SEEDS {
                let seed = self.seed.wrapping_add(offset);
                if play::shows(self.worker, script, seed, self.symptom) {
                    self.failing_seeds.push(seed);
                }
            }
        }
        self.reference_must_pass = self.reference_passes(script);
    }

    fn may_try(&self) -> bool {
        self.tries_left > 0 && !self.deadline.has_passed()
    }

    /// It uses up a try only if it runs the controller.
    fn accepts(&mut self, script: &Script) -> bool {
        if !self.may_try() || script.read("explore").is_err() {
            return false;
        }
        // The reference is asked first only where that saves a binary's run.
        if !self.is_model && !self.suits_reference(script) {
            return false;
        }

        self.tries_left -= 1;
        self.shows_symptom(script) && self.suits_reference(script)
    }

    fn shows_symptom(&mut self, script: &Script) -> bool {
        self.failing_seeds.iter().all(|seed| play::shows(self.worker, script, *seed, self.symptom))
    }

    fn suits_reference(&mut self, script: &Script) -> bool {
        !self.reference_must_pass || self.reference_passes(script)
    }

    fn reference_passes(&mut self, script: &Script) -> bool {
        play::run(&mut self.reference, script, self.seed).is_ok_and(|run| run.violations.is_empty())
    }
}
