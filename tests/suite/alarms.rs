//! What someone else does is no controller's fault.

use rds_sim::{Check, Outcome, Runner, Scenario};
use rds_sim_tests::in_repository;

use crate::faulty::{Faulty, Flaw};
use crate::{built_in, edited, fields_at_fault};

fn text_of(case: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("tests/cases/alarms/{case}.yaml"))).unwrap()
}

fn run(text: &str, runner: &mut Runner) -> Outcome {
    runner.run(&Scenario::parse("test.yaml", text).unwrap(), &built_in("reference")).unwrap()
}

#[test]
fn a_stop_a_new_password_and_a_lost_finalizer_are_ordinary() {
    for case in ["stopped", "password-changed-outside", "finalizer-removed-by-hand"] {
        for controller in ["reference", "ack@1.11.1"] {
            let outcome = crate::run(&text_of(case), &built_in(controller));
            assert!(outcome.ok, "{case}: {outcome}");
        }
        let outcome = run(&text_of(case), &mut Runner::new().chaos());
        assert!(outcome.ok, "{case}: {outcome}");
    }
}

#[test]
fn an_object_that_has_only_lost_its_finalizer_is_managed_again() {
    let text = edited(&text_of("finalizer-removed-by-hand"), "- delete:", "- settle\n- delete:");
    let gone = "- assert: {calls: DeleteDBInstance, at-least: 1}\n";
    let outcome = run(&(text + gone), &mut Runner::new());
    assert!(outcome.ok && outcome.excused.is_empty(), "{outcome}");
}

#[test]
fn a_rotation_after_someone_elses_password_must_still_arrive() {
    let rotation =
        "- patch: {object: Secret/admin, merge: {stringData: {password: the-third-one}}}\n";
    let text = text_of("password-changed-outside") + rotation;
    assert!(run(&text, &mut Runner::new()).ok);
    let text = edited(&text, "      engine:", "      backupRetentionPeriod: 1\n      engine:");
    let subject = rds_sim::Subject::new("faulty", || Faulty(Flaw::IgnoresNewPassword));
    assert!(fields_at_fault(&crate::run(&text, &subject), Check::PasswordMatches).is_some());
}

#[test]
fn the_reference_never_deletes_what_another_object_made() {
    let excused = "excused: [DBInstance/a/app, DBInstance/b/app]\n";
    let text = text_of("two-namespaces-one-name") + excused;
    let outcome = run(&text, &mut Runner::new().chaos().seeds(0..=59));
    assert!(outcome.ok, "{outcome}");
}

const DEFERRED: &str = "
version: 1
steps:
  - existing: ../scenarios/crossplane/dual-stack-group.json
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstance
      metadata: {name: app}
      spec:
        writeConnectionSecretToRef: {namespace: default, name: conn}
        forProvider: {region: us-east-1, dbInstanceClass: db.t3.small, engine: postgres, allocatedStorage: 20,
                      masterUsername: owner, networkType: IPV4, preferredMaintenanceWindow: 'sat:01:00-sat:02:00'}
  - settle
";

#[test]
fn a_queued_change_that_rds_does_not_list_is_undone_once_it_shows() {
    let steps =
        "  - rds: {action: ModifyDBInstance, input: {DBInstanceIdentifier: app, NetworkType: DUAL}}
  - settle
  - wait: 15d
  - assert: {rds: {action: DescribeDBInstances}, contains: {DBInstances: [{NetworkType: IPV4}]}}
";
    let outcome = run(&format!("{DEFERRED}{steps}"), &mut Runner::new().seeds(0..=1));
    assert!(outcome.ok, "{outcome}");
}

#[test]
fn a_class_that_someone_queues_unseen_is_no_untruth() {
    let outcome = run(&text_of("class-queued-outside"), &mut Runner::new().seeds(0..=1));
    assert!(outcome.ok, "{outcome}");
}

#[test]
fn a_published_password_that_the_user_overwrote_is_no_fault() {
    let step = "  - patch: {object: Secret/conn, merge: {stringData: {password: typed-by-hand}}}\n";
    let outcome = run(&format!("{DEFERRED}{step}"), &mut Runner::new().seeds(0..=3));
    assert!(outcome.ok, "{outcome}");
}

#[test]
fn a_restore_that_rds_refuses_for_the_users_own_value_is_excused() {
    let outcome = run(&text_of("refused-restore"), &mut Runner::new().seeds(0..=1));
    assert!(outcome.ok && outcome.excused[0].first.reason.contains("from 0 to 35"), "{outcome}");
}

const UPJET: &str = "
version: 1
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: {name: shop}
      spec:
        forProvider: {region: us-east-1, identifier: shop, engine: postgres, instanceClass: db.m5.large,
                      allocatedStorage: 100, username: owner, manageMasterUserPassword: true}
";

#[test]
fn the_modify_that_completes_a_creation_need_not_wait_for_the_window() {
    let text = edited(UPJET, "username:", "caCertIdentifier: rds-ca-rsa4096-g1, username:");
    let outcome = crate::run(&text, &built_in("upjet@2.6.0"));
    assert!(outcome.ok, "{outcome}");
}

#[test]
fn a_rename_that_rds_has_queued_counts_as_delivered() {
    let steps = "  - settle
  - patch: {object: Instance/shop, merge: {spec: {forProvider: {identifier: renamed}}}}
";
    let outcome = crate::run(&format!("{UPJET}{steps}"), &built_in("upjet@2.6.0"));
    assert!(fields_at_fault(&outcome, Check::NoLingeringDiff).is_some(), "{outcome}");
    assert_eq!(fields_at_fault(&outcome, Check::CloudMatchesManifest), None);
}
