//! `--format markdown` on one scenario, and on a search.

use crate::workspace::{INSTANCE, Workspace};
use crate::{rds_sim, text};

const WINDOW: &str = "\
version: 1
steps:
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: admin}, stringData: {password: hunter2-hunter2, token: t0ken}}
  - apply: app.yaml
  - settle
  - rds: {action: ModifyDBInstance, input: {DBInstanceIdentifier: app, MasterUserPassword: hunter3-hunter3}}
  - fault: {kind: throttle, action: ModifyDBInstance}
  - patch:
      object: DBInstance/app
      merge:
        metadata: {annotations: {note: \"a\\n```\\n# Heading\"}}
        spec: {preferredMaintenanceWindow: 'Mon:20:00-Mon:21:00'}
";

#[test]
fn a_failing_scenario_prints_as_a_report_with_no_password() {
    let workspace = Workspace::with(&[("window.yaml", WINDOW), ("app.yaml", INSTANCE)]);
    let run = |code, controller: &str| {
        let line = format!("run window.yaml --controller={controller} --seed=0 --format=markdown");
        workspace.expect(code, &line).stdout
    };

    let text = run(1, "ack@1.11.1");
    let report = &text[text.find("\n## ").unwrap()..];
    assert!(!text.contains("hunter") && !text.contains("t0ken"), "{text}");
    insta::assert_snapshot!(report.replace(env!("CARGO_PKG_VERSION"), "VERSION"));

    assert!(!run(0, "reference").contains("### Steps"));
}

#[test]
fn each_finding_of_a_search_has_a_report() {
    let workspace = Workspace::with(&[]);
    let line = "explore --controller=crossplane@0.17.0 --runs=3 --format=markdown";
    let text = workspace.expect(1, line).stdout;

    let findings = workspace.path("found").read_dir().unwrap().count();
    assert_eq!(text.matches("\n### What it rests on\n").count(), findings, "{text}");
}

#[test]
fn no_shipped_finding_rests_on_a_guess() {
    let releases =
        [("ack", "ack@1.11.1"), ("crossplane", "crossplane@0.58.0"), ("upjet", "upjet@2.6.0")];
    for (family, release) in releases {
        let folder = format!("{}/../scenarios/found/{family}", env!("CARGO_MANIFEST_DIR"));
        for file in rds_sim::Scenario::find(folder).unwrap() {
            if std::fs::read_to_string(&file).unwrap().contains("binary-only: true") {
                continue;
            }
            let file = file.to_str().unwrap();
            let output =
                rds_sim(&["run", file, "--controller", release, "--seeds=3", "--format=markdown"]);
            let report = text(&output.stdout);
            assert!(report.contains("### What it rests on"), "{report}");
            assert!(!report.contains("| guess |"), "{report}");
        }
    }
}
