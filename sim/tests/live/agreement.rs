//! The models against the real releases. Each test gets a release and the path of its binary.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use rds_sim::{Explorer, Subject};
use serde_json::{Value, json};

use crate::{file_with, results, run, run_binary};

type Test = fn(&str, &str);

pub const TESTS: [(&str, Test); 3] = [
    ("fails_the_same_checks_as_its_model", fails_the_same_checks_as_its_model),
    ("makes_the_same_writes_as_its_model", makes_the_same_writes_as_its_model),
    ("a_kind_without_a_field_table_is_judged", a_kind_without_a_field_table_is_judged),
];

const SEEDS: u64 = 20;

fn verdict(result: &Value) -> BTreeSet<String> {
    let line =
        |it: &Value| format!("{} {} {} {}", it["check"], it["step"], it["object"], it["fields"]);
    result["violations"].as_array().unwrap().iter().map(line).collect()
}

fn fails_the_same_checks_as_its_model(release: &str, binary: &str) {
    assert_agree("scenarios", release, binary);
}

/// `RDS_SIM_GENERATED` says how many.
pub fn agrees_on_generated_scenarios(release: &str, binary: &str) {
    let runs = std::env::var("RDS_SIM_GENERATED").unwrap().parse().unwrap();
    let model = Subject::built_in(&format!("ack@{release}")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (at, text) in
        Explorer::new().seed(1000).runs(runs).scenarios(&model).unwrap().iter().enumerate()
    {
        std::fs::write(folder.path().join(format!("g{at:03}.yaml")), text).unwrap();
    }
    assert_agree(folder.path().to_str().unwrap(), release, binary);
}

/// A real binary has chance of its own, such as Go's map order. So its verdict must be one that the
/// model gives on some seed. Prints the rows of the table in the docs.
fn assert_agree(folder: &str, release: &str, binary: &str) {
    let controller = ["--controller".to_owned(), format!("ack@{release}")];
    let real = results(run_binary(folder, binary, release).args(&controller));
    let on_seed = |seed: u64| results(run(folder).args(&controller).arg(format!("--seed={seed}")));
    let modelled: Vec<_> = (0..SEEDS).map(on_seed).collect();

    let mut disagreements = Vec::new();
    for (at, result) in real.iter().enumerate().filter(|(_, it)| it["skipped"].is_null()) {
        let agreeing =
            modelled.iter().filter(|results| verdict(&results[at]) == verdict(result)).count();
        let checks: Vec<_> = result["violations"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|it| it["check"].as_str())
            .collect();
        let (name, checks) = (
            result["scenario"].as_str().unwrap(),
            if checks.is_empty() { "none".to_owned() } else { checks.join(", ") },
        );
        println!("| {name} | {release} | {checks} | {agreeing} |");
        if agreeing == 0 {
            disagreements.push(format!(
                "{name}: real {:?}, model {:?}",
                verdict(result),
                verdict(&modelled[0][at])
            ));
        }
    }
    assert!(disagreements.is_empty(), "{disagreements:#?}");
}

/// For each object, the controller's writes with repeats folded. Lists come in Go's map order, and
/// tags hold the build's version, so only their lengths count.
fn writes(command: &mut Command) -> BTreeMap<String, Vec<Value>> {
    let trace = file_with("");
    results(command.arg("--seed=0").arg("--trace").arg(&trace));
    let mut writes = BTreeMap::<_, Vec<_>>::new();
    for line in std::fs::read_to_string(trace).unwrap().lines() {
        let mut event: Value = line.parse().unwrap();
        let action = event["action"].as_str().unwrap_or("Describe").to_owned();
        if event["by"] == "controller"
            && !action.starts_with("Describe")
            && !action.starts_with("List")
        {
            for value in event["input"].as_object_mut().unwrap().values_mut() {
                *value = value.as_array().map_or(value.clone(), |list| list.len().into());
            }
            writes
                .entry(event["pass"].to_string())
                .or_default()
                .push(json!([action, event["input"]]));
        }
    }
    writes.values_mut().for_each(Vec::dedup);
    writes
}

fn makes_the_same_writes_as_its_model(release: &str, binary: &str) {
    let scenario = "scenarios/reports/adopt-after-retain.yaml";
    let real = writes(&mut run_binary(scenario, binary, release));
    assert_eq!(real.len(), 2);
    assert_eq!(real, writes(run(scenario).arg(format!("--controller=ack@{release}"))));
}

fn a_kind_without_a_field_table_is_judged(release: &str, binary: &str) {
    let scenario = file_with(
        "
version: 1
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: c, Engine: aurora-mysql, MasterUsername: u, ManageMasterUserPassword: true}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBClusterSnapshot
      metadata: {name: s}
      spec: {dbClusterSnapshotIdentifier: s, dbClusterIdentifier: c}
  - settle
  - delete: DBClusterSnapshot/s
  - assert: {calls: DeleteDBClusterSnapshot, at-least: 1}
",
    );
    let result = &results(&mut run_binary(&scenario, binary, release))[0];
    assert!(
        result["ok"] == true && result["notes"][0].as_str().unwrap().contains("no field table"),
        "{result}"
    );
}
