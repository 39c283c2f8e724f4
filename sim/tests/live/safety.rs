//! What a run may see of the user's machine, and what it may leave behind. These need Linux.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use crate::{ONE_GROUP, example_program, file_with, run_binary};

/// Every process of a run has its home in the run's temporary folder.
fn processes_at_home_in(folder: &Path) -> usize {
    let home = format!("HOME={}", folder.display());
    let environments = fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| fs::read(entry.ok()?.path().join("environ")).ok());
    environments.filter(|bytes| String::from_utf8_lossy(bytes).contains(&home)).count()
}

#[track_caller]
fn assert_failed_cleanly(output: &Output, folder: &Path) -> String {
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(3), "{stderr}");
    assert_eq!((processes_at_home_in(folder), fs::read_dir(folder).unwrap().count()), (0, 0));
    stderr
}

pub fn a_missing_tool_exits_3_with_how_to_install_it() {
    let (scenario, folder) = (file_with(ONE_GROUP), tempfile::tempdir().unwrap());
    let mut command = run_binary(&scenario, example_program(), "1.11.1");
    let output = command.env_clear().env("TMPDIR", folder.path()).output().unwrap();
    assert!(assert_failed_cleanly(&output, folder.path()).contains("conda-forge"));
}

pub fn a_binary_that_exits_shows_its_log_and_saw_nothing_of_the_users() {
    let (scenario, folder) = (file_with(ONE_GROUP), tempfile::tempdir().unwrap());
    let program = file_with("#!/bin/sh\necho \"$@\" $(env) $(cat \"$KUBECONFIG\")\nexit 7\n");
    assert!(Command::new("chmod").arg("+x").arg(&program).status().unwrap().success());
    let mut command = run_binary(&scenario, &program, "1.11.1");
    let users = ["AWS_PROFILE", "AWS_SECRET_ACCESS_KEY", "KUBECONFIG", "HOME", "HTTPS_PROXY"]
        .map(|name| (name, "the-users-own"));
    let output =
        command.envs(users).env("TMPDIR", folder.path()).args(["--", "--extra"]).output().unwrap();

    let log = assert_failed_cleanly(&output, folder.path());
    for expected in [
        "exit status: 7",
        "--extra",
        "AWS_SECRET_ACCESS_KEY=dummy",
        "AWS_EC2_METADATA_DISABLED=true",
    ] {
        assert!(log.contains(expected), "{log}");
    }
    assert!(!log.contains("the-users-own"), "{log}");
    assert_eq!(
        (log.matches("://").count(), log.matches("http://127.0.0.1:").count()),
        (4, 4),
        "{log}"
    );
}

pub fn nothing_outlives_an_interrupt() {
    let (scenario, folder) =
        (file_with(&format!("{ONE_GROUP}  - wait: 2m\n")), tempfile::tempdir().unwrap());
    let mut command = run_binary(&scenario, example_program(), "1.11.1");
    let child = command
        .arg("--real-time")
        .env("TMPDIR", folder.path())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let all_started = (0..1200).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        processes_at_home_in(folder.path()) >= 3
    });
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let stderr = assert_failed_cleanly(&child.wait_with_output().unwrap(), folder.path());
    assert!(all_started && stderr.contains("interrupted"), "{stderr}");
}
