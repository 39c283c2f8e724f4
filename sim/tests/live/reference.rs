//! The reference reconciler as a program. It is correct, so whatever fails here is the harness's fault.

use serde_json::{Value, json};

use crate::harness::{ONE_GROUP, Workspace, failure, rds_sim, result, results, run};

#[track_caller]
fn assert_passed(result: &Value, note: Option<&str>) {
    let found = json!([result["mode"], result["ok"], result["violations"]]);
    assert_eq!(found, json!(["binary", true, []]), "{}", result["scenario"]);
    assert!(result["reconciles"].as_u64() >= Some(3), "{result}");

    let notes = result["notes"].to_string();
    assert!(note.map_or(notes == "[]", |note| notes.contains(note)), "{notes}");
}

pub fn it_passes_every_scenario() {
    let workspace = Workspace::for_reference();
    let mut command = workspace.exec(run("scenarios"));
    command.args(["--controller", "reference", "--from-exec"]).arg(&workspace.program);
    let results = results(command.arg("--from-crds").arg(workspace.path("crds.yaml")));

    let (skipped, ran): (Vec<_>, Vec<_>) =
        results.iter().partition(|result| result["skipped"].is_string());
    assert!(ran.len() >= 60);
    for result in skipped {
        let reason = result["skipped"].as_str().unwrap();
        assert!(reason.contains("crossplane.io") || reason.contains("upbound.io"), "{result}");
    }
    for result in ran {
        assert_passed(result, None);
    }
}

pub fn it_passes_under_chaos() {
    let workspace = Workspace::for_reference();
    let mut command = workspace.exec(run("scenarios/reports/adopt-after-retain.yaml"));
    let result = result(command.args(["--controller=reference", "--chaos", "--seeds=8"]));
    assert_passed(&result, None);
    assert!(result["faults_fired"].as_u64() > Some(50));
}

pub fn it_can_be_woken_through_its_log() {
    let workspace = Workspace::for_reference();
    let faults = "steps:
  - fault: {kind: lost-reply, action: CreateDBSubnetGroup}
  - fault: {kind: conflict}
  - fault: {kind: delayed-watch}
  - fault: {kind: crash, after: CreateDBSubnetGroup, skip: 2}";
    let result = result(workspace.run(&ONE_GROUP.replace("steps:", faults)).arg("--no-supervisor"));
    assert_passed(
        &result,
        Some("woken through its log, with no supervisor; its trace does not repeat"),
    );
    assert!(
        result["faults_fired"] == 4 && result["virtual_seconds"].as_u64() > Some(6000),
        "{result}"
    );
}

pub fn it_can_run_on_its_own_timers() {
    let workspace = Workspace::for_reference();
    let scenario = ONE_GROUP.replace("steps:", "resync: 1s\nsteps:");
    for (options, note) in [
        (&["--real-time"][..], "as --real-time asks"),
        (&["--no-supervisor", "--", "--log-level=info"], "does not announce"),
    ] {
        assert_passed(&result(workspace.run(&scenario).args(options)), Some(note));
    }
}

pub fn check_and_explore_take_a_binary() {
    let workspace = Workspace::for_reference();
    for arguments in [["check", "scenarios/manifests/orders.yaml"], ["explore", "--runs=6"]] {
        let result = result(&mut workspace.exec(rds_sim(&arguments)));
        assert!(result["ok"] == true && result["mode"] == "binary", "{result}");
        assert!(result["rds_calls"].as_u64() > Some(10));
    }
}

pub fn an_upgrade_needs_the_earlier_release() {
    let workspace = Workspace::for_reference();
    workspace.write("plain.yaml", ONE_GROUP);
    workspace.write("upgrade.yaml", &format!("{ONE_GROUP}  - upgrade: {{from: ack@1.6.0}}\n"));
    let results = results(&mut workspace.exec(run(workspace.folder.path())));
    assert_passed(&results[0], None);
    assert_eq!(results[1]["skipped"], "`upgrade` needs --from-exec or --from-image");
}

pub fn a_referent_whose_crd_is_missing_is_bad_input() {
    let subnet = "{apiVersion: ec2.aws.crossplane.io/v1beta1, kind: Subnet, metadata: {name: a}}";
    let scenario = format!("{ONE_GROUP}  - apply: {subnet}\n");
    let message = failure(&mut Workspace::for_reference().run(&scenario), 2);
    assert!(message.contains("lack Subnet.ec2.aws.crossplane.io"), "{message}");
}

pub fn a_write_that_the_server_refuses_is_a_violation() {
    let scenario = "
version: 1
immutable: [DBSubnetGroup.spec.description]
steps:
  - rds:
      action: CreateDBSubnetGroup
      input: {DBSubnetGroupName: net, DBSubnetGroupDescription: real, SubnetIds: [subnet-1, subnet-2]}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBSubnetGroup
      metadata: {name: net, namespace: team, annotations: {services.k8s.aws/adoption-policy: adopt}}
      spec: {name: net, description: placeholder}
";
    let result = result(&mut Workspace::for_reference().run(scenario));
    let is_refusal = |violation: &Value| {
        violation["check"] == "writes-are-accepted"
            && violation["fields"] == json!(["spec.description"])
    };
    assert!(result["violations"].as_array().unwrap().iter().any(is_refusal), "{result}");
}
