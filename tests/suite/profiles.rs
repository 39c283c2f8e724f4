//! Profile files, and a user's own suite.

use rds_sim::{Check, Subject, Suite};
use rds_sim_tests::in_repository;

use crate::faulty::{Faulty, Flaw};
use crate::{edited, example, fields_at_fault, run};

#[test]
fn six_more_late_initialised_fields_end_the_adoption_diff_and_five_do_not() {
    let (file, scenario) = (
        in_repository("scenarios/fixes/six-more-late-initialised.yaml"),
        example("adopt-after-retain"),
    );
    let outcome = run(&scenario, &Subject::from_profile(&file).unwrap());
    assert!(outcome.ok && outcome.excused.is_empty(), "{outcome}");

    let five = tempfile::NamedTempFile::with_suffix(".yaml").unwrap();
    std::fs::write(&five, edited(&std::fs::read_to_string(file).unwrap(), "kmsKeyID, ", ""))
        .unwrap();
    let outcome = run(&scenario, &Subject::from_profile(&five).unwrap());
    assert_eq!(fields_at_fault(&outcome, Check::NoLingeringDiff), Some(vec!["spec.kmsKeyID"]));
}

fn suite_of(scenario: &str, flaw: Flaw) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("case.yaml"), scenario).unwrap();
    Suite::new(&folder).with(Subject::new("faulty", move || Faulty(flaw))).assert();
}

#[test]
#[should_panic = "password-matches at step 6"]
fn a_suite_fails_with_the_report() {
    suite_of(crate::checks::LIFE_CYCLE, Flaw::IgnoresNewPassword);
}

#[test]
#[should_panic = "faulty can run none of the scenarios"]
fn a_suite_fails_if_a_controller_got_no_scenario() {
    suite_of(&example("tags-left-behind"), Flaw::None);
}
