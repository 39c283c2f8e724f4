//! `rds-sim run --exec`, on a real API server. A test is ignored unless the variables that it needs
//! are set; `docs/real-controllers.md` lists them.

mod agreement;
mod safety;

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};
use serde_json::{Value, json};

const RDS_SIM: &str = env!("CARGO_BIN_EXE_rds-sim");
const TOOLS: [&str; 2] = ["KUBEBUILDER_ASSETS", "RDS_SIM_FIXTURES"];
const RELEASES: [(&str, &str); 2] =
    [("1.6.0", "RDS_SIM_ACK_1_6_0"), ("1.11.1", "RDS_SIM_ACK_1_11_1")];

const ONE_GROUP: &str = "
version: 1
resync: 1s
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBSubnetGroup
      metadata: {name: net}
      spec: {name: net, description: d, subnetIDs: [subnet-1, subnet-2]}
  - settle
  - assert: {calls: DescribeDBSubnetGroups, at-least: 4}
";

fn rds_sim(arguments: [impl AsRef<OsStr>; 2]) -> Command {
    let mut command = Command::new(RDS_SIM);
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    command.args(arguments).args(["--format", "json"]);
    command
}

fn run(scenarios: impl AsRef<Path>) -> Command {
    rds_sim([Path::new("run"), scenarios.as_ref()])
}

fn with_binary(mut command: Command, binary: impl AsRef<Path>, release: &str) -> Command {
    let crds =
        PathBuf::from(env::var_os("RDS_SIM_FIXTURES").unwrap()).join(format!("crds/ack-{release}"));
    command.arg("--exec").arg(binary.as_ref()).arg("--crds").arg(crds);
    command
}

fn run_binary(scenarios: impl AsRef<Path>, binary: impl AsRef<Path>, release: &str) -> Command {
    with_binary(run(scenarios), binary, release)
}

fn results(command: &mut Command) -> Vec<Value> {
    let output = command.output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    result["results"].as_array().unwrap().clone()
}

fn file_with(text: &str) -> tempfile::TempPath {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&file, text).unwrap();
    file
}

fn example_program() -> PathBuf {
    let program = Path::new(RDS_SIM).with_file_name("examples").join("reference-controller");
    assert!(program.exists(), "build it first: cargo build --examples");
    program
}

fn the_reference_program_passes_on_virtual_time() {
    let results = results(
        run_binary("scenarios", example_program(), "1.11.1").args(["--controller", "reference"]),
    );
    let (skipped, ran): (Vec<_>, Vec<_>) = results.iter().partition(|it| it["skipped"].is_string());
    let has_reason = |it: &&Value| {
        ["crossplane", "`upgrade`"].iter().any(|why| it["skipped"].as_str().unwrap().contains(why))
    };
    assert!(ran.len() >= 60 && skipped.iter().all(has_reason));
    for result in ran {
        let found = json!([result["mode"], result["ok"], result["violations"], result["notes"]]);
        assert_eq!(found, json!(["binary", true, [], []]), "{}", result["scenario"]);
        assert!(
            result["reconciles"].as_u64() >= Some(3)
                && result["virtual_seconds"].as_u64() >= Some(600)
        );
    }
}

fn a_binary_can_run_on_its_own_timers() {
    let scenario = file_with(ONE_GROUP);
    for (options, note) in
        [(&["--real-time"][..], "--real-time"), (&["--", "--log-level=info"], "does not announce")]
    {
        let result = &results(run_binary(&scenario, example_program(), "1.11.1").args(options))[0];
        assert!(
            result["ok"] == true && result["notes"][0].as_str().unwrap().contains(note),
            "{result}"
        );
    }
}

fn faults_strike_a_binary() {
    let faults = "steps:
  - fault: {kind: lost-reply, action: CreateDBSubnetGroup}
  - fault: {kind: conflict}
  - fault: {kind: crash, after: CreateDBSubnetGroup, skip: 2}";
    let scenario = file_with(&ONE_GROUP.replace("steps:", faults));
    let result = &results(&mut run_binary(&scenario, example_program(), "1.11.1"))[0];
    assert!(result["ok"] == true && result["faults_fired"] == 3, "{result}");
}

fn check_and_explore_take_a_binary() {
    for arguments in [["check", "scenarios/manifests/orders.yaml"], ["explore", "--runs=2"]] {
        let result = &results(&mut with_binary(rds_sim(arguments), example_program(), "1.11.1"))[0];
        assert!(
            result["ok"] == true
                && result["mode"] == "binary"
                && result["rds_calls"].as_u64() > Some(10),
            "{result}"
        );
    }
}

fn a_write_that_the_real_server_refuses_is_a_violation() {
    let scenario = file_with(
        r#"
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
"#,
    );
    let result = &results(&mut run_binary(&scenario, example_program(), "1.11.1"))[0];
    let is_it = |it: &Value| {
        it["check"] == "writes-are-accepted" && it["fields"] == json!(["spec.description"])
    };
    assert!(
        result["ok"] == false && result["violations"].as_array().unwrap().iter().any(is_it),
        "{result}"
    );
}

fn trial(name: &str, needs: &[&str], test: impl FnOnce() + Send + 'static) -> Trial {
    let missing: Vec<_> =
        needs.iter().copied().filter(|name| env::var_os(name).is_none()).collect();
    let name = if missing.is_empty() {
        name.to_owned()
    } else {
        format!("{name} (skipped: needs {})", missing.join(", "))
    };
    let test = || {
        test();
        Ok(())
    };
    Trial::test(name, test).with_ignored_flag(!missing.is_empty())
}

macro_rules! trials {
    ($($test:path),* $(,)?) => { vec![$(trial(stringify!($test), &TOOLS, $test)),*] };
}

fn main() -> ExitCode {
    let mut trials = trials![
        the_reference_program_passes_on_virtual_time,
        a_binary_can_run_on_its_own_timers,
        faults_strike_a_binary,
        check_and_explore_take_a_binary,
        a_write_that_the_real_server_refuses_is_a_violation,
        safety::a_missing_tool_exits_3_with_how_to_install_it,
        safety::a_binary_that_exits_shows_its_log_and_saw_nothing_of_the_users,
        safety::nothing_outlives_an_interrupt,
    ];
    for (release, variable) in RELEASES {
        let needs = [TOOLS[0], TOOLS[1], variable];
        for (name, test) in agreement::TESTS {
            trials.push(trial(&format!("ack_{release}::{name}"), &needs, move || {
                test(release, &env::var(variable).unwrap())
            }));
        }
        let (name, needs) =
            (format!("generated_{release}"), [&needs[..], &["RDS_SIM_GENERATED"]].concat());
        trials.push(trial(&name, &needs, move || {
            agreement::agrees_on_generated_scenarios(release, &env::var(variable).unwrap())
        }));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
