//! Bad files are refused with their place and cause. Files as people save them work.

use rds_sim::{Check, Runner, Scenario};

use crate::{built_in, edited, example, fields_at_fault, run};

const VALID: &str = r#"version: 1
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: db}
      spec:
        dbInstanceIdentifier: db
        dbInstanceClass: db.t4g.small
        engine: postgres
        engineVersion: "17.10"
        allocatedStorage: 20
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
"#;

fn refusal(text: &str) -> String {
    let outcome = Scenario::parse("s.yaml", text)
        .and_then(|it| Runner::new().seeds(0..=0).run(&it, &it.subjects()?[0]));
    outcome.expect_err(text).to_string()
}

#[test]
fn mistakes_are_refused_with_line_and_cause() {
    let secret =
        |rest| format!("- apply: {{apiVersion: v1, kind: Secret, metadata: {{name: s}}, {rest}}}");
    for (old, new, line, cause) in [
        ("version: 1", "version: 2", 1, "unknown version"),
        ("version: 1\n", "", 1, "`version` is missing"),
        ("steps:", "resynk: 1m\nsteps:", 2, "did you mean `resync`?"),
        ("steps:", "resync: 10\nsteps:", 2, "a duration"),
        ("steps:", "region: Paris\nsteps:", 2, "not a region"),
        ("steps:", "seeds: 0\nsteps:", 2, "1 or more"),
        ("steps:", "immutable: [DBInstance.spec.engin]\nsteps:", 2, "did you mean `engine`?"),
        ("steps:", "expect: [{controller: ack@1.6}]\nsteps:", 2, "did you mean `ack@1.6.0`?"),
        ("steps:", "expect: [{controller: reference, violates: setles}]\nsteps:", 2, "`settles`?"),
        (
            "steps:",
            "expect: [{controller: crossplane@0.17.0}]\nsteps:",
            5,
            "does not manage DBInstance",
        ),
        ("{name: db}", "{name: db", 7, "not valid YAML"),
        ("engine: postgres", "engine: postgres\n        engine: mysql", 11, "duplicate"),
        (
            r#""17.10""#,
            "17.10",
            11,
            "spec.engineVersion: must be a string, not a number; put it in quotes",
        ),
        ("allocatedStorage: 20", "allocatedStorage: lots", 12, "must be a whole number"),
        ("allocatedStorage", "alocatedStorage", 12, "did you mean `allocatedStorage`?"),
        ("        engine: postgres\n", "", 7, "spec.engine: Required value"),
        ("rds.services", "rds.service", 5, "not supported"),
        ("v1alpha1", "v1", 4, "needs apiVersion"),
        (
            "- settle",
            "- apply: {apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBSnapshot, metadata: {name: s}, spec: {dbSnapshotIdentifier: s, dbInstanceIdentifier: db}}",
            15,
            "does not manage DBSnapshot",
        ),
        ("- settle", "- fault: {kind: throtle}", 15, "did you mean `throttle`?"),
        (
            "- settle",
            "- fault: {kind: slow-transition, action: DescribeDBInstances}",
            15,
            "DescribeDBInstances",
        ),
        ("- settle", "- setle", 15, "did you mean `settle`?"),
        ("- settle", "- apply: absent.yaml", 15, "absent.yaml: cannot read it"),
        ("- settle", "- delete: DBInstance/bd", 15, "did you mean `DBInstance/db`?"),
        (
            "- settle",
            "- patch: {object: DBInstance/db, merge: {spec: {multiAz: null}}}",
            15,
            "`multiAZ`?",
        ),
        (
            "- settle",
            "- patch: {object: DBInstance/db, merge: {spec: {engine: null}}}",
            15,
            "Required",
        ),
        ("- settle", "- rds: {action: ModifyDbInstance}", 15, "`ModifyDBInstance`?"),
        ("- settle", "- rds: {action: DescribeDBInstances, input: {Markr: a}}", 15, "`Marker`?"),
        ("- settle", "- assert: {calls: CreateDBInstance}", 15, "`at-least`"),
        ("- settle", "- assert: {object: DBInstance/db}", 15, "`contains` is missing"),
        ("- settle", &secret("stringData: {password: 12345678}"), 15, "put it in quotes"),
        ("- settle", &secret("data: {password: not*12345678}"), 15, "not base64"),
    ] {
        let message = refusal(&edited(VALID, old, new));
        assert!(
            message.starts_with(&format!("s.yaml:{line}:")) && message.contains(cause),
            "{new}: {message}"
        );
        assert!(!message.contains("12345678"), "{message}");
    }
}

#[test]
fn what_is_not_built_is_refused_by_name() {
    for (old, new, name) in [
        ("steps:", "expect: [{controller: crossplane@0.58.0}]\nsteps:", "`crossplane@0.58.0`"),
        ("- settle", "- rds: {action: DescribeExportTasks}", "DescribeExportTasks"),
        ("kind: DBInstance", "kind: DBShardGroup", "DBShardGroup"),
        ("allocatedStorage: 20", "dbSnapshotIdentifier: old", "dbSnapshotIdentifier"),
        ("engine: postgres", "engine: neptune", "neptune"),
    ] {
        let message = refusal(&edited(VALID, old, new));
        assert!(
            message.contains(name)
                && (message.contains("not supported") || message.contains("not implement")),
            "{message}"
        );
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_trace() {
    let digest = |text: &str| run(text, &built_in("reference")).digest;
    for saved in [
        VALID.replace('\n', "\r\n"),
        format!("\u{feff}{VALID}"),
        format!("---\n# nothing\n---\n{}\n---\n", VALID.replace('\n', " # note\n")),
    ] {
        assert_eq!(digest(&saved), digest(VALID));
    }
}

#[test]
fn manifests_and_crds_can_come_from_files() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write(
        "objects.yaml",
        "
apiVersion: v1
kind: ConfigMap
metadata: {name: unrelated}
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBSubnetGroup
metadata: {name: net}
spec: {name: Net, description: d, subnetIDs: [subnet-1, subnet-2]}
",
    );
    write(
        "crd.yaml",
        "
kind: CustomResourceDefinition
spec:
  group: rds.services.k8s.aws
  names: {kind: DBSubnetGroup}
  versions:
    - name: v1alpha1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
            spec:
              type: object
              properties:
                name: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}
                description: {type: string}
                subnetIDs: {type: array, items: {type: string}}
",
    );
    write("scenario.yaml", "{version: 1, crds: [crd.yaml], steps: [apply: objects.yaml]}");
    let files = Scenario::find(folder.path()).unwrap();
    assert_eq!(files, [folder.path().join("scenario.yaml")]);
    let outcome =
        Runner::new().run(&Scenario::load(&files[0]).unwrap(), &built_in("ack@1.6.0")).unwrap();
    assert_eq!(fields_at_fault(&outcome, Check::WritesAreAccepted), Some(vec!["spec.name"]));
}

#[test]
fn a_broken_scenario_in_a_folder_is_not_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = example("immutable-zones");
    std::fs::write(folder.path().join("a.yml"), edited(&scenario, "steps:", "step:")).unwrap();
    std::fs::write(folder.path().join("b.yaml"), edited(&scenario, "- settle", "- [settle"))
        .unwrap();
    assert_eq!(Scenario::find(folder.path()).unwrap().len(), 2);
}

#[test]
fn one_anchor_can_serve_many_objects_but_a_bomb_is_refused() {
    let copies: String =
        (0..300).map(|number| format!(", {{<<: *map, metadata: {{name: c{number}}}}}")).collect();
    let many = format!(
        "{{version: 1, steps: [apply: [&map {{apiVersion: v1, kind: ConfigMap, metadata: {{name: c}}}}{copies}]]}}"
    );
    Scenario::parse("s.yaml", &many).unwrap();

    let level = |at: usize| format!("- &a{at} [{}]\n", vec![format!("*a{}", at - 1); 9].join(", "));
    let bomb = format!("version: 1\nsteps:\n- &a0 [x]\n{}", (1..12).map(level).collect::<String>());
    assert!(refusal(&bomb).contains("too large"));
}
