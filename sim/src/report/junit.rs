//! The JUnit report: one case for each scenario and controller.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::outcome::Outcome;

const NAME: &str = "rds-sim";

#[derive(Default)]
pub struct JUnit(Vec<TestCase>);

impl JUnit {
    /// `text` is its text report.
    pub fn add(&mut self, outcome: &Outcome, text: &str) {
        let mut status = match (&outcome.skipped, outcome.ok) {
            (Some(_), _) => TestCaseStatus::skipped(),
            (None, true) => TestCaseStatus::success(),
            (None, false) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        status.set_message(outcome.verdict()).set_description(text);
        let mut case = TestCase::new(outcome.title(), status);
        let file = outcome.file.to_string_lossy();
        case.set_classname(if file.is_empty() { NAME } else { &file });
        if outcome.ok && outcome.skipped.is_none() {
            case.set_system_out(text);
        }
        self.0.push(case);
    }

    pub fn finish(self) -> String {
        let (mut report, mut suite) = (Report::new(NAME), TestSuite::new(NAME));
        suite.add_test_cases(self.0);
        report.add_test_suite(suite).to_string().expect("writing to memory cannot fail")
    }
}
