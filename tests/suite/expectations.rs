//! A run is `ok` only if it is just what `expect` describes.

use rds_sim::{Check, Subject};

use crate::checks::LIFE_CYCLE;
use crate::faulty::{Faulty, Flaw};
use crate::{built_in, edited, example, run};

fn is_ok(old: &str, new: &str) -> bool {
    run(&edited(&example("tags-left-behind"), old, new), &built_in("crossplane@0.17.0")).ok
}

#[test]
fn every_part_of_an_entry_must_hold() {
    assert!(is_ok("step: 8", "step: 8\n    seeds: some"));
    for (old, new) in [
        ("violates: status-is-truthful", "violates: nothing-leaks"),
        ("violates: status-is-truthful", "violates: nothing-leaks\n    seeds: some"),
        ("step: 8", "step: 2"),
        ("objects: [RDSInstance/shard-1, ", "objects: ["),
        ("objects: [", "objects: [RDSInstance/shard-5, "),
        ("fields: [", "fields: [spec.forProvider.engine, "),
        ("- controller: crossplane@0.17.0", "- controller: another"),
        ("- controller: reference", "- controller: crossplane@0.17.0"),
    ] {
        assert!(!is_ok(old, new), "{new}");
    }
}

#[test]
fn an_expected_violation_that_does_not_occur_is_a_failure() {
    for seeds in ["every", "some"] {
        let entry = format!("- controller: reference\n    violates: settles\n    seeds: {seeds}");
        let outcome = run(
            &edited(&example("immutable-zones"), "- controller: reference", &entry),
            &built_in("reference"),
        );
        assert!(!outcome.ok && outcome.violations.is_empty(), "{outcome}");
    }
}

#[test]
fn each_kind_of_assertion_can_fail_at_its_own_step() {
    let start = "
version: 1
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBSubnetGroup
      metadata: {name: net}
      spec: {name: net, description: d, subnetIDs: [subnet-1, subnet-2]}
  - settle
  - ";
    for (step, holds) in [
        ("assert: {object: DBSubnetGroup/net, contains: {spec: {subnetIDs: [subnet-2]}}}", true),
        ("assert: {object: DBSubnetGroup/net, contains: {spec: {subnetIDs: [subnet-3]}}}", false),
        ("assert: {object: DBSubnetGroup/default/net, absent: true}", false),
        ("assert: {rds: {action: DescribeDBSubnetGroups}, contains: {DBSubnetGroups: [{}]}}", true),
        ("assert: {rds: {action: DescribeDBInstances}, contains: {DBInstances: [{}]}}", false),
        ("assert: {calls: CreateDBSubnetGroup, at-least: 1, at-most: 1}", true),
        ("assert: {calls: CreateDBSubnetGroup, at-least: 2}", false),
        ("rds: {action: DeleteDBSubnetGroup, input: {DBSubnetGroupName: other}}", false),
        ("rds: {action: DescribeDBSubnetGroups, error: Throttling}", false),
    ] {
        let outcome = run(&format!("{start}{step}\n"), &built_in("reference"));
        let found: Vec<_> =
            outcome.violations.iter().map(|found| (found.first.check, found.first.step)).collect();
        assert_eq!(found, if holds { vec![] } else { vec![(Check::Assertion, 3)] }, "{step}");
    }
}

const TWO_GROUPS: &str = "
version: 1
steps:
  - apply:
      - &group
        apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBParameterGroup
        metadata: {name: a}
        spec: {name: a, family: postgres17, description: d, parameterOverrides: {log_checkpoints: '1'}}
      - {<<: *group, metadata: {name: b}, spec: {name: b, family: postgres17, description: d}}
";

/// On a controller that keeps sending the parameter of the group `a`.
fn is_ok_with(steps: &str, entries: &[&str]) -> bool {
    let entries: Vec<_> = entries
        .iter()
        .map(|entry| format!("{{controller: ack@1.6.0, violates: {entry}}}"))
        .collect();
    run(&format!("{TWO_GROUPS}{steps}expect: [{}]", entries.join(", ")), &built_in("ack@1.6.0")).ok
}

#[test]
fn another_check_may_fail_only_on_the_same_object() {
    let absent = |name| format!("  - assert: {{object: DBParameterGroup/{name}, absent: true}}\n");
    assert!(is_ok_with(&absent("a"), &["assertion"]));
    assert!(!is_ok_with(&absent("b"), &["assertion"]));
    assert!(is_ok_with(&absent("b"), &["assertion", "no-lingering-diff"]));
    assert!(!is_ok_with(&absent("a"), &["no-lingering-diff"]));
}

#[test]
fn each_failed_assertion_needs_an_entry_of_its_own() {
    let steps = "  - assert: {object: DBParameterGroup/a, absent: true}\n".repeat(2);
    assert!(!is_ok_with(&steps, &["assertion"]));
    assert!(!is_ok_with(&steps, &["assertion, step: 2"]));
    assert!(is_ok_with(&steps, &["assertion", "assertion"]));
    assert!(is_ok_with(&steps, &["assertion", "assertion, step: 2"]));
    assert!(!is_ok_with(&steps, &["assertion", "assertion", "assertion"]));
}

#[test]
fn harm_must_be_named_even_on_the_same_object() {
    let is_ok = |checks: &[&str]| {
        let steps = "  - assert: {object: DBInstance/db, absent: true}\n";
        let entries: String = checks
            .iter()
            .map(|check| format!("  - {{controller: faulty, violates: {check}}}\n"))
            .collect();
        let subject = Subject::new("faulty", || Faulty(Flaw::KeepsFinalizer));
        run(&format!("{LIFE_CYCLE}{steps}expect:\n{entries}"), &subject).ok
    };
    assert!(!is_ok(&["assertion"]));
    assert!(is_ok(&["assertion", "deletion-is-honoured"]));
}

#[test]
fn a_model_is_skipped_where_only_its_binary_fails() {
    let text = edited(&example("tags-left-behind"), "step: 8", "step: 8\n    binary-only: true");
    assert!(run(&text, &built_in("crossplane@0.17.0")).skipped.is_some());
    assert_eq!(run(&text, &built_in("reference")).runs, 4);
}
