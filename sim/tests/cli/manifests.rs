//! What `check` makes of the documents that it is given.

use serde_json::{Value, json};

use crate::workspace::{INSTANCE, Workspace};

const CHECK: &str = "check db.yaml --seeds=1";
const CROSSPLANE: &str = include_str!("cases/deletion-refused.manifest.yaml");

const COMPOSITION: &str = "\
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: store}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XStore}
  resources:
    - base: {apiVersion: database.aws.crossplane.io/v1beta1, kind: RDSInstance}
";

fn holding(documents: &[&str]) -> Workspace {
    Workspace::with(&[("db.yaml", &documents.join("\n---\n"))])
}

fn secret(rest: &str) -> String {
    format!("apiVersion: v1\nkind: Secret\nmetadata: {{name: admin}}\n{rest}")
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

#[test]
fn only_a_secret_that_is_absent_or_encrypted_gets_a_stand_in() {
    let encrypted = "'ENC[AES256_GCM,data:a/b=,type:str]'}\nsops: {version: 3.9.0}";
    for (rest, code) in [
        (format!("data: {{password: {encrypted}"), 0),
        (format!("stringData: {{password: {encrypted}"), 0),
        (format!("data: {{passwd: {encrypted}"), 1),
        ("stringData: {password: }".to_owned(), 1),
        ("type: Opaque".to_owned(), 1),
    ] {
        let report = holding(&[&secret(&rest), INSTANCE]).expect(code, CHECK).stdout;
        assert_eq!(report.contains("stand-in for the key"), code == 0, "{report}");
    }
}

#[test]
fn a_secret_that_helm_left_without_a_namespace_is_the_users_own() {
    let instance = INSTANCE.replace("namespace: default", "namespace: prod");
    holding(&[&secret("stringData: {passwd: correct-horse}"), &instance]).expect(1, CHECK);
    holding(&[&secret("stringData: {password: correct-horse}"), &instance]).expect(0, CHECK);
}

#[test]
fn a_missing_key_fails_even_where_the_controller_would_make_up_a_password() {
    let fields = "owner, skipFinalSnapshotBeforeDeletion: true, \
        masterPasswordSecretRef: {namespace: default, name: admin, key: password}}";
    let manifest = CROSSPLANE.replace("owner}", fields);
    holding(&[&secret("stringData: {passwd: correct-horse}"), &manifest]).expect(1, CHECK);
}

#[test]
fn every_report_names_the_stage_and_gives_the_message_of_rds() {
    let workspace = holding(&[CROSSPLANE]);
    let report = workspace.expect(1, &format!("{CHECK} --junit j.xml --html p.html")).stdout;
    assert!(report.contains("in the stage \"delete\"") && !report.contains("step"), "{report}");
    assert_eq!(workspace.statuses("j.xml"), ["failure"]);
    assert!(workspace.read("j.xml").contains("InvalidParameterCombination"));
    assert!(workspace.read("p.html").contains(r#""stages":["create""#));
    let violations = &workspace.json(1, CHECK)["results"][0]["violations"];
    assert_eq!(column(violations, "stage"), json!(["delete"]));
    assert!(violations[0]["step"].is_u64());
}

#[test]
fn the_deletion_is_the_one_that_the_manifest_asks_for() {
    let final_snapshot =
        CROSSPLANE.replace("owner}", "owner, finalDBSnapshotIdentifier: farewell}");
    let policies =
        "spec:\n  managementPolicies: [Observe, Create, Update, Delete, LateInitialize]\n";
    for manifest in [
        include_str!("cases/ack-final-snapshot.manifest.yaml"),
        &final_snapshot,
        &final_snapshot.replace("spec:\n", policies),
    ] {
        let workspace = holding(&[manifest]);
        workspace.expect(0, &format!("{CHECK} --trace trace"));
        let trace = workspace.read("trace");
        let deletions: Vec<_> =
            trace.lines().filter(|line| line.contains("DeleteDBInstance")).collect();
        assert!(deletions.len() == 1 && deletions[0].contains("farewell"), "{deletions:?}");
    }
    holding(&[&CROSSPLANE.replace("spec:\n", "spec:\n  deletionPolicy: Orphan\n")])
        .expect(0, CHECK);
}

#[test]
fn the_region_is_the_option_or_else_what_the_input_implies() {
    let neighbour = "{apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBSubnetGroup, \
        metadata: {name: net, annotations: {services.k8s.aws/region: eu-west-1}}, \
        spec: {name: net, description: d, subnetIDs: [subnet-1, subnet-2]}}";
    for rest in [
        "  availabilityZone: eu-west-1b\n  dbSubnetGroupName: net".to_owned(),
        "  availabilityZone: eu-west-1b\n  dbSubnetGroupRef: {from: {name: net}}".to_owned(),
        "  storageEncrypted: true\n  kmsKeyID: arn:aws:kms:eu-west-1:111122223333:key/1234"
            .to_owned(),
        "status: {ackResourceMetadata: {region: eu-west-1}}".to_owned(),
        format!("  dbSubnetGroupRef: {{from: {{name: net}}}}\n---\n{neighbour}"),
    ] {
        let workspace = holding(&[&format!("{INSTANCE}{rest}")]);
        workspace.expect(0, &format!("{CHECK} --save life.yaml"));
        assert!(!workspace.read("life.yaml").contains("us-east-1"), "{rest}");
    }
    let workspace = holding(&[&format!("{INSTANCE}  availabilityZone: eu-west-1b")]);
    let report = workspace.expect(1, &format!("{CHECK} --region us-west-2")).stdout;
    assert!(report.contains("--region us-west-2"), "{report}");
    workspace.expect(2, &format!("{CHECK} --region eu-west-1b"));
}

#[test]
fn a_source_in_another_region_and_account_gets_a_stand_in() {
    let replica = "{apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBInstance, metadata: {name: copy}, \
        spec: {dbInstanceIdentifier: copy, dbInstanceClass: db.m5.large, engine: postgres, availabilityZone: eu-west-1a, \
        sourceDBInstanceIdentifier: 'arn:aws:rds:us-west-2:999988887777:db:main'}}";
    holding(&[replica]).expect(0, &format!("{CHECK} --controller reference"));
}

#[test]
fn an_object_that_only_adopts_need_not_say_how_its_resource_is_made() {
    let group = "{apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBSubnetGroup, \
        metadata: {name: net, annotations: {services.k8s.aws/read-only: 'true'}}, \
        spec: {name: net, description: d}}";
    let annotated = "{name: app, annotations: {services.k8s.aws/read-only: 'true'}}";
    let instance =
        INSTANCE.replace("{name: app}", annotated).replace("  allocatedStorage: 20\n", "");
    holding(&[group, &instance]).expect(0, &format!("{CHECK} --controller reference"));
}

#[test]
fn no_stand_in_is_made_for_an_empty_name() {
    let manifest =
        format!("{INSTANCE}  dbSubnetGroupName: ''\n  dbSnapshotIdentifier: ''\n  domain: ''");
    let ran = holding(&[&manifest]).run(CHECK);
    assert!(ran.code < 2 && !ran.stdout.contains("in RDS\n      note"), "{ran:?}");
}

#[test]
fn two_copies_that_differ_are_refused_with_both_places() {
    let larger = INSTANCE.replace("20", "30");
    let error = holding(&[INSTANCE, &larger]).expect(2, CHECK).stderr;
    assert!(error.contains("db.yaml:13:1") && error.contains("db.yaml:1:1"), "{error}");
    let [one, other] =
        ["one", "other"].map(|word| secret(&format!("stringData: {{password: {word}-horse}}")));
    holding(&[INSTANCE, &one, &other]).expect(2, CHECK);
    let placed = INSTANCE.replace("{name: app}", "{name: app, namespace: default}");
    holding(&[INSTANCE, &placed, &one, &one]).expect(0, CHECK);
}

#[test]
fn a_document_that_does_not_concern_rds_never_stops_it() {
    let result = holding(&[
        INSTANCE,
        "just some text",
        "[1, 2, null]",
        "{kind: 7, apiVersion: [x], metadata: none}",
        "{apiVersion: v1, kind: List}",
        "{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {tier: 1}}}",
        "{apiVersion: v1, kind: Secret, metadata: {name: other}, data: {key: not*base64}}",
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a/b}, data: {host: x.rds.amazonaws.com}}",
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a/b}, data: {1: .inf}}",
        "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  labels: {app: a, app: b}",
        "Resources: {Bucket: !Ref name, [a]: {{ b }}",
        "{apiVersion: services.k8s.aws/v1alpha1, kind: AdoptedResource, spec: {kubernetes: {group: s3.services.k8s.aws}}}",
        "{apiVersion: apiextensions.crossplane.io/v1alpha1, kind: Usage, \
          spec: {of: {apiVersion: rds.aws.crossplane.io/v1alpha1, kind: DBInstance}}}",
        &COMPOSITION.replace("database.aws", "s3.aws").replace("RDSInstance", "Bucket"),
    ])
    .json(0, CHECK);
    assert_eq!(result["unchecked"], json!([]));
}

#[test]
fn a_broken_document_that_concerns_rds_stops_it_at_the_right_line() {
    let broken = format!("{}  engine: mysql", INSTANCE.replace("app", "other"));
    let error = holding(&[INSTANCE, &broken]).expect(2, CHECK).stderr;
    assert!(error.contains("db.yaml:23:3"), "{error}");
    holding(&[INSTANCE, &secret("stringData: {password: a, password: b}")]).expect(2, CHECK);
    let misspelt = INSTANCE.replace("allocatedStorage", "alocatedStorage");
    let error = holding(&["{a: 1, a: 2}", &misspelt]).expect(2, CHECK).stderr;
    assert!(error.contains("10 |   alocatedStorage"), "{error}");
}

#[test]
fn what_concerns_rds_and_gets_no_verdict_is_listed_and_the_rest_is_judged() {
    let other = |name: &str, rest: &str| INSTANCE.replace("app", name) + rest;
    let workspace = holding(&[
        INSTANCE,
        COMPOSITION,
        "{apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, \
          spec: {group: example.org, names: {kind: XStore}, claimNames: {kind: Store}}}",
        "{apiVersion: example.org/v1, kind: Store, metadata: {name: claim}}",
        "{apiVersion: example.org/v1, kind: PostgreSQLInstance, metadata: {name: lone}, spec: {parameters: {}}}",
        "{apiVersion: kro.run/v1alpha1, kind: ResourceGraphDefinition, metadata: {name: graph}, spec: {schema: {kind: App}, \
          resources: [{template: {apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBInstance}}]}}",
        "{apiVersion: kro.run/v1alpha1, kind: App, metadata: {name: instance}}",
        "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: inline}, \
          spec: {pipeline: [{input: {inline: {template: 'apiVersion: rds.aws.upbound.io/v1beta3'}}}]}}",
        "{apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBShardGroup, metadata: {name: kind}}",
        &other("field", "  tdeCredentialARN: hsm"),
        &other("engine", "").replace("postgres", "neptune"),
        &CROSSPLANE.replace("app", "project"),
    ]);
    let check = format!("{CHECK} --controller ack@1.11.1 --junit j.xml");
    let result = workspace.json(2, &check);
    let names = [
        "store", "claim", "lone", "graph", "instance", "inline", "kind", "field", "engine",
        "project",
    ];
    assert_eq!(column(&result["unchecked"], "name"), json!(names));
    let first = &result["unchecked"][0];
    assert_eq!(
        json!([first["file"], first["line"], first["kind"]]),
        json!(["db.yaml", 13, "Composition"])
    );
    assert_eq!(column(&result["results"], "ok"), json!([true]));
    assert_eq!(workspace.statuses("j.xml")[..2], ["pass", "error"]);

    let allowed = workspace.json(0, &format!("{check} --allow-unchecked"));
    assert_eq!(allowed["unchecked"], result["unchecked"]);
    assert_eq!(workspace.statuses("j.xml")[..2], ["pass", "skipped"]);
}

#[test]
fn allowing_unchecked_documents_does_not_allow_checking_nothing() {
    let workspace = holding(&[COMPOSITION]);
    workspace.json(2, &format!("{CHECK} --allow-unchecked"));
    workspace.json(2, &format!("{CHECK} --allow-unchecked --write-baseline known.json"));
    assert!(!workspace.path("known.json").exists());
}

#[test]
fn subnets_are_taken_to_have_the_zone_and_the_stack_that_a_manifest_asks_for() {
    let instance = "
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata: {name: db}
spec: {dbInstanceIdentifier: db, dbInstanceClass: db.t4g.small, engine: postgres, allocatedStorage: 20,
       masterUsername: owner, manageMasterUserPassword: true,
       dbSubnetGroupName: net, availabilityZone: us-east-1e, networkType: DUAL}
";
    let group = "---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBSubnetGroup
metadata: {name: net}
spec: {name: net, description: d, subnetIDs: [subnet-1, subnet-2]}
";
    for manifests in [instance.to_owned(), format!("{instance}{group}")] {
        let workspace = Workspace::with(&[("db.yaml", &manifests)]);
        workspace.expect(0, "check db.yaml --controller reference --seed 0");
    }
}

#[test]
fn a_name_that_kubernetes_refuses_is_refused_at_its_line() {
    let with = |metadata: &str| holding(&[&INSTANCE.replace("{name: app}", metadata)]);
    let too_long = format!("{{name: {}}}", "a".repeat(254));
    for (metadata, field) in [
        ("{name: My_App}", "metadata.name:"),
        ("{name: app-}", "metadata.name:"),
        (&too_long, "metadata.name:"),
        ("{name: app, namespace: team.a}", "metadata.namespace:"),
    ] {
        let error = with(metadata).expect(2, CHECK).stderr;
        assert!(error.contains(field) && error.contains("db.yaml:3"), "{error}");
    }
    for metadata in ["{name: 1.app-a}", "{name: '${APP}-db'}"] {
        with(metadata).expect(0, CHECK);
    }
}
