//! The root causes in `scenarios/found`, and the page that lists them.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use rds_sim::Scenario;
use rds_sim_tests::{check_generated, in_repository};
use serde::Deserialize;

/// Each folder, and the release that its scenarios fail on.
const FAMILIES: [(&str, &str); 3] =
    [("ack", "ack@1.11.1"), ("crossplane", "crossplane@0.58.0"), ("upjet", "upjet@2.6.0")];
/// The curve counts the causes that a search had met by each of these minutes.
const MINUTES: [u64; 5] = [1, 2, 5, 10, 15];

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct RootCause {
    scenario: String,
    #[serde(default)]
    also: Vec<String>,
    cause: String,
    harm: String,
    function: String,
    reported: Option<String>,
    first_run: Option<u64>,
    seconds: Option<u64>,
}

fn causes(family: &str) -> Vec<RootCause> {
    serde_saphyr::from_str(&read(family, "causes")).unwrap()
}

fn read(family: &str, name: &str) -> String {
    fs::read_to_string(in_repository(&format!("scenarios/found/{family}/{name}.yaml"))).unwrap()
}

#[test]
fn each_scenario_has_one_cause_and_fails_only_on_its_release() {
    for (family, release) in FAMILIES {
        let causes = causes(family);
        let listed =
            causes.iter().flat_map(|cause| [&cause.scenario].into_iter().chain(&cause.also));
        let mut listed: Vec<_> = listed.cloned().collect();
        listed.sort();

        let files = Scenario::find(in_repository(&format!("scenarios/found/{family}"))).unwrap();
        let names = files.iter().map(|file| file.file_stem().unwrap().display().to_string());
        assert_eq!(listed, Vec::from_iter(names.collect::<BTreeSet<_>>()));

        for name in listed {
            let text = read(family, &name);
            let is_expected = |controller| text.contains(&format!("controller: {controller}"));
            assert!(is_expected(release) && is_expected("reference"), "{name}");
            assert!(text.contains("violates:"), "{name}");
        }
    }
}

#[test]
fn the_page_of_findings_is_current() {
    let mut text = "| Release | Root causes | Already reported | Not on the model |".to_owned();
    text.extend(MINUTES.map(|minutes| format!(" Found in {minutes} min |")));
    text += &format!("\n{}|\n", "|---".repeat(4 + MINUTES.len()));
    text.extend(FAMILIES.map(|(family, release)| summary(family, release)));

    for (family, release) in FAMILIES {
        write!(text, "\n## {release}\n\n").unwrap();
        text +=
            "| Scenario | Cause | Harm | At fault | Search | Report |\n|---|---|---|---|---|---|\n";
        text.extend(causes(family).iter().map(|cause| row(family, cause)));
    }
    check_generated("docs/evidence/found.md", "found", &text).unwrap();
}

fn is_binary_only(family: &str, cause: &RootCause) -> bool {
    read(family, &cause.scenario).contains("binary-only: true")
}

fn summary(family: &str, release: &str) -> String {
    let causes = causes(family);
    let count = |has: &dyn Fn(&RootCause) -> bool| causes.iter().filter(|cause| has(cause)).count();
    let reported = count(&|cause| cause.reported.is_some());
    let unmodelled = count(&|cause| is_binary_only(family, cause));

    let mut text = format!("| `{release}` | {} | {reported} | {unmodelled} |", causes.len());
    for minutes in MINUTES {
        let found = count(&|cause| cause.seconds.is_some_and(|seconds| seconds <= minutes * 60));
        write!(text, " {found} |").unwrap();
    }
    text + "\n"
}

fn row(family: &str, entry: &RootCause) -> String {
    let RootCause { scenario, also, cause, harm, function, reported, first_run, seconds } = entry;
    let link = |name| format!("[{name}](../../scenarios/found/{family}/{name}.yaml)");
    let scenarios: Vec<_> = [scenario].into_iter().chain(also).map(link).collect();
    let mark = if is_binary_only(family, entry) { " †" } else { "" };
    let search = first_run.zip(*seconds).map(|(run, seconds)| format!("{seconds} s, run {run}"));
    let report = reported.as_ref().map(|url| format!("[report]({url})"));
    format!(
        "| {}{mark} | {cause} | {harm} | {function} | {} | {} |\n",
        scenarios.join(", "),
        search.as_deref().unwrap_or("not met"),
        report.as_deref().unwrap_or("none found"),
    )
}
