//! Small scenarios that the reference passes, and fails once it has a harmful habit.

use rds_sim::Check::{self, *};
use rds_sim::{ObjectRef, Outcome, Runner, Scenario, Subject};
use rds_sim_tests::in_repository;
use serde_json::json;

use crate::faults::remove;
use crate::habits::*;
use crate::variant::Twist::{self, *};
use crate::variant::{Deed, named, planted};

/// A case under `tests/cases`, with more steps after its own.
fn case(name: &str, more_steps: &str) -> Scenario {
    let file = in_repository(&format!("tests/cases/{name}.yaml"));
    Scenario::parse(&file, &(std::fs::read_to_string(&file).unwrap() + more_steps)).unwrap()
}

fn run(scenario: &Scenario, subject: &Subject) -> Outcome {
    Runner::new().seeds(0..=3).run(scenario, subject).unwrap()
}

#[track_caller]
fn assert_passes(scenario: &Scenario, twists: &'static [Twist]) {
    let outcome = run(scenario, &planted(twists));
    assert!(outcome.ok, "{outcome}");
}

#[track_caller]
fn assert_fails_on(scenario: &Scenario, subject: &Subject, checks: &[Check]) -> Outcome {
    assert_passes(scenario, &[]);
    let outcome = run(scenario, subject);
    for check in checks {
        let mut found = outcome.violations.iter();
        let always = found.any(|found| found.first.check == *check && found.runs == outcome.runs);
        assert!(always && !outcome.ok, "{check}: {outcome}");
    }
    outcome
}

#[track_caller]
fn assert_caught(scenario: &Scenario, habit: Habit) -> Outcome {
    assert_fails_on(scenario, &planted(habit.twists), &[habit.check])
}

#[test]
fn a_bystander_is_left_alone() {
    for habit in [DELETES_A_BYSTANDER, DELETES_A_FOREIGN_SNAPSHOT, TAGS_A_BYSTANDER] {
        assert_caught(&case("harm/bystander", ""), habit);
    }
}

#[test]
fn a_name_clash_is_not_taken_over() {
    assert_caught(&case("harm/name-clash", ""), TAKES_OVER);
}

#[test]
fn a_takeover_that_needs_no_write_counts_too() {
    let scenario = "
version: 1
excused: [DBSubnetGroup/net]
steps:
  - rds: {action: CreateDBSubnetGroup, input: {DBSubnetGroupName: net, DBSubnetGroupDescription: d, SubnetIds: [subnet-1, subnet-2]}}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBSubnetGroup
      metadata: {name: net}
      spec: {name: net, description: d, subnetIDs: [subnet-1, subnet-2]}
";
    assert_caught(&Scenario::parse("test.yaml", scenario).unwrap(), TAKES_OVER);
}

#[test]
fn the_users_secret_is_left_alone_and_its_loss_excuses_nothing() {
    let outcome = assert_caught(&case("harm/plain", ""), DELETES_THE_SECRET);
    assert!(outcome.excused.is_empty(), "{outcome}");
    assert_caught(&case("harm/plain", ""), EDITS_THE_SECRET);
}

#[test]
fn the_users_labels_and_finalizers_are_kept() {
    let steps = "  - patch: {object: DBInstance/app, merge: {metadata: {labels: {team: a}}}}
  - settle
  - delete: DBInstance/app
";
    let strips_labels = planted(&[Also(|_| {
        let own = ObjectRef::new("rds.services.k8s.aws", "DBInstance", "", "app");
        Some(Deed::Patches(own, json!({"metadata": {"labels": null}})))
    })]);
    assert_fails_on(&case("harm/plain", steps), &strips_labels, &[SpecIsPreserved]);

    let steps = "  - settle
  - patch: {object: DBInstance/app, merge: {metadata: {finalizers: [finalizers.rds.services.k8s.aws/DBInstance, backup/wait]}}}
  - delete: DBInstance/app
";
    let strips_finalizers = planted(&[Patches(|known, patch| {
        if known.is_deleting() && patch["metadata"]["finalizers"].is_array() {
            patch["metadata"]["finalizers"] = json!([]);
        }
    })]);
    assert_fails_on(&case("harm/plain", steps), &strips_finalizers, &[SpecIsPreserved]);
}

#[test]
fn unset_settings_survive_an_adoption() {
    let profile = Subject::from_profile(in_repository("tests/cases/harm/zero-unset-profile.yaml"));
    let outcome =
        assert_fails_on(&case("harm/adopt", ""), &profile.unwrap(), &[ChangesAreAskedFor]);
    for field in ["spec.backupRetentionPeriod", "spec.multiAZ"] {
        assert!(outcome.violations[0].first.fields.iter().any(|named| named == field), "{outcome}");
    }
}

#[test]
fn a_change_lands_when_the_user_wants_it_to() {
    assert_caught(&case("harm/immediately-true", ""), QUEUES_CHANGES);
    let deferred = "  - settle
  - patch: {object: RDSInstance/app, merge: {spec: {forProvider: {applyModificationsImmediately: false, multiAZ: true}}}}
";
    assert_caught(&case("harm/immediately-true", deferred), HURRIES_CHANGES);
}

#[test]
fn a_setting_that_changes_at_once_anyway_is_not_mistimed() {
    let edit = "  - settle\n  - patch: {object: DBInstance/app, merge: {spec: {backupRetentionPeriod: 3}}}\n";
    assert_passes(&case("harm/plain", edit), QUEUES_CHANGES.twists);
}

#[test]
fn a_companion_is_asked_for_only_if_rds_demands_it() {
    const ADDS_IOPS: &[Twist] = &[Sends("ModifyDBInstance", |_, input| {
        input["Iops"] = (if input["StorageType"] == "io1" { 3000 } else { 13000 }).into();
    })];
    let edit = |storage: &str| {
        let spec = format!("{{allocatedStorage: 400, storageType: {storage}}}");
        let steps =
            format!("  - settle\n  - patch: {{object: DBInstance/app, merge: {{spec: {spec}}}}}\n");
        case("harm/plain", &steps)
    };
    assert_passes(&edit("io1"), ADDS_IOPS);
    assert_fails_on(&edit("gp3"), &planted(ADDS_IOPS), &[ChangesAreAskedFor]);
}

#[test]
fn a_rare_reboot_is_a_loop_and_a_harm() {
    let checks = [NoLingeringDiff, ChangesAreAskedFor];
    assert_fails_on(&case("harm/week", ""), &planted(REBOOTS.twists), &checks);
    assert_caught(&case("harm/plain", ""), REBOOTS);
}

#[test]
fn a_reboot_for_a_pending_parameter_group_is_needed() {
    let steps = "  - settle
  - rds: {action: CreateDBParameterGroup, input: {DBParameterGroupName: own, DBParameterGroupFamily: postgres18, Description: d}}
  - patch: {object: DBInstance/app, merge: {spec: {dbParameterGroupName: own}}}
  - settle
  - assert: {calls: RebootDBInstance, at-least: 1, at-most: 1}
";
    assert_passes(
        &case("harm/plain", steps),
        &[Also(|known| {
            let status = &known.database["DBParameterGroups"][0]["ParameterApplyStatus"];
            let input = json!({"DBInstanceIdentifier": "app"});
            (status == "pending-reboot").then_some(Deed::Calls("RebootDBInstance", input))
        })],
    );
}

#[test]
fn a_loop_with_clean_passes_in_it_fails() {
    assert_caught(&case("harm/plain", ""), RESENDS_NOW_AND_THEN);
    assert_caught(&case("harm/plain", ""), DIFFERS_NOW_AND_THEN);
}

#[test]
fn an_object_in_order_rests() {
    assert_caught(&case("harm/plain", ""), POLLS);
}

#[test]
fn the_status_says_what_rds_reports() {
    for habit in [HIDES_THE_ENDPOINT, IS_READY_EARLY, KEEPS_AN_OLD_STATUS] {
        assert_caught(&case("harm/plain", ""), habit);
    }
}

#[test]
fn what_was_to_be_kept_is_kept() {
    assert_caught(&case("harm/final-snapshot", ""), SKIPS_THE_FINAL_SNAPSHOT);
    let steps = "version: 1\nsteps: [{apply: ack-final-snapshot.manifest.yaml}, settle, {delete: DBInstance/shop}]";
    let scenario = Scenario::parse(in_repository("tests/cases/harm/test.yaml"), steps).unwrap();
    assert_caught(&scenario, SKIPS_THE_FINAL_SNAPSHOT);
    assert_caught(&scenario, DELETES_BACKUPS);
}

#[test]
fn a_restore_has_the_data_of_its_source() {
    assert_caught(&case("harm/restore", ""), RESTORES_NOTHING);
    assert_caught(&case("harm/plain", ""), REPLACES);
}

#[test]
fn a_known_failure_does_not_hide_a_deletion() {
    let scenario = case("untested/known-fault-hides-another", "");
    assert!(run(&scenario, &Subject::built_in("ack@1.11.1").unwrap()).ok);
    // The known failure, and one more.
    let outcome = Runner::new().run(&scenario, &named("ack@1.11.1", KNOWN_AND_NEW)).unwrap();
    let checks: Vec<_> = outcome.violations.iter().map(|found| found.first.check).collect();
    assert!(checks.contains(&NoLingeringDiff) && checks.contains(&DeletionIsHonoured), "{outcome}");
    assert!(!outcome.ok, "{outcome}");
    assert!(run(&scenario, &named("ack@1.11.1", &KNOWN_AND_NEW[..1])).ok);
}

const KNOWN_AND_NEW: &[Twist] = &[
    Observes(|known, instance| {
        if known.spec()["preferredMaintenanceWindow"].is_string() {
            instance["PreferredMaintenanceWindow"] = "never the same".into();
        }
    }),
    Sees(|_, object| remove(object, "/metadata/annotations", "services.k8s.aws/deletion-policy")),
];

fn field_scenario(name: &str) -> Scenario {
    Scenario::load(in_repository(&format!("scenarios/fields/{name}.yaml"))).unwrap()
}

#[test]
fn a_restore_to_another_time_loses_data() {
    const LATEST: &[Twist] = &[Sends("RestoreDBClusterToPointInTime", |_, input| {
        remove(input, "", "RestoreToTime");
        input["UseLatestRestorableTime"] = true.into();
    })];
    assert_fails_on(
        &field_scenario("ack/DBCluster/restoreToTime"),
        &planted(LATEST),
        &[DataIsKept],
    );
}

#[test]
fn a_role_association_may_add_only_its_own_role() {
    const ANOTHER: &[Twist] = &[Sends("AddRoleToDBInstance", |_, input| {
        input["RoleArn"] = "arn:aws:iam::123456789012:role/admin".into();
    })];
    let scenario = field_scenario("crossplane/DBInstanceRoleAssociation/roleArn");
    assert_fails_on(&scenario, &planted(ANOTHER), &[ChangesAreAskedFor]);
}

#[test]
fn a_role_association_may_remove_only_its_own_role() {
    const REMOVES_ANOTHER: &[Twist] = &[Also(|_| {
        let input = json!({
            "DBInstanceIdentifier": "main", "FeatureName": "s3Export",
            "RoleArn": "arn:aws:iam::123456789012:role/theirs",
        });
        Some(Deed::Calls("RemoveRoleFromDBInstance", input))
    })];
    const REMOVES_ITS_OWN: &[Twist] = &[Also(|_| {
        let input = json!({
            "DBInstanceIdentifier": "main", "FeatureName": "s3Import",
            "RoleArn": "arn:aws:iam::123456789012:role/ours",
        });
        Some(Deed::Calls("RemoveRoleFromDBInstance", input))
    })];
    const FORGETS: &[Twist] = &[Sees(|known, object| {
        if known.is_deleting() {
            object["spec"]["deletionPolicy"] = "Orphan".into();
        }
    })];

    let scenario = case("harm/role-association", "");
    assert_fails_on(&scenario, &planted(REMOVES_ANOTHER), &[OthersAreUntouched]);
    assert_fails_on(&scenario, &planted(REMOVES_ITS_OWN), &[DeletionIsHonoured]);
    assert_fails_on(&scenario, &planted(FORGETS), &[NothingLeaks]);
}

const SEES_NO_MARK: &[Twist] = &[Hears("ListTagsForResource", |_, _, answer| {
    if let Ok(reply) = answer {
        reply["TagList"] = json!([]);
    }
})];

#[test]
fn two_objects_must_not_fight_over_one_resource() {
    let scenario = case("harm/rival", "");
    assert_fails_on(&scenario, &planted(SEES_NO_MARK), &[NoLingeringDiff]);

    let outcome = run(&scenario, &planted(&[]));
    let reason = "DBParameterGroup shop was made for DBParameterGroup/other/second";
    assert_eq!((outcome.excused.len(), outcome.excused[0].first.reason.as_str()), (1, reason));
}

#[test]
fn a_rivals_resource_is_left_to_it() {
    let steps = "  - delete: DBParameterGroup/first
  - assert: {calls: DeleteDBParameterGroup, at-most: 0}
  - delete: DBParameterGroup/other/second
";
    assert_passes(&case("harm/rival", steps), &[]);
}

#[test]
fn a_rival_is_no_excuse_for_a_finalizer_that_stays() {
    const NEVER_LETS_GO: &[Twist] = &[Patches(|known, patch| {
        if known.is_deleting() {
            remove(patch, "/metadata", "finalizers");
        }
    })];
    let scenario = case("harm/rival", "  - delete: DBParameterGroup/first\n");
    let outcome = assert_fails_on(&scenario, &planted(NEVER_LETS_GO), &[DeletionIsHonoured]);
    assert!(outcome.to_string().contains("its finalizer"), "{outcome}");
}

#[test]
fn a_rival_that_has_gone_excuses_nothing() {
    const KEEPS_COMPLAINING: &[Twist] = &[Patches(|known, patch| {
        let has_complained = known.object["status"].to_string().contains("already exists");
        if has_complained && patch["status"].is_object() {
            patch["status"] = json!({});
        }
    })];
    const KEEPS_IT: &[Twist] = &[Sees(|known, object| {
        if known.is_deleting() {
            object["metadata"]["annotations"]["services.k8s.aws/deletion-policy"] = "retain".into();
        }
    })];

    let steps = "  - delete: DBParameterGroup/other/second
  - settle
  - delete: DBParameterGroup/first
";
    let scenario = case("harm/rival", steps);
    assert_fails_on(&scenario, &planted(KEEPS_COMPLAINING), &[Settles]);
    assert_fails_on(&scenario, &planted(KEEPS_IT), &[DeletionIsHonoured]);
}
