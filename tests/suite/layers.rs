//! Which module may use which. `docs/architecture.md` gives the reasons.

use rds_sim_tests::in_repository;
use regex::Regex;
use walkdir::WalkDir;

/// A place in the tree, and what no code there may name.
const RULES: &[(&str, &str)] = &[
    ("fake-rds", r"\brds_sim\b|\bkube\w*::|\bk8s_openapi\b"),
    ("sim/src/checks", r"\b(reconciler|engine|live|scenario)::"),
    ("sim/src/reconciler", r"\b(checks|engine|live|scenario)::|\b(Rds|SharedRds|Truth)\b"),
    ("sim/src/kinds", r"\b(checks|reconciler|engine|live|scenario)::"),
    ("sim/src/kube", r"\b(checks|reconciler|engine|live|scenario|kinds)::"),
    ("sim/src/engine", r"\b(live|explore|life_cycle)::"),
    ("sim/src/timeline", r"\b(reconciler|engine|live)::"),
];

/// What may be named in one place only.
const CONFINED: &[(&str, &str)] =
    &[(r"\bserde_saphyr\b", "sim/src/yaml"), (r"\bcli::", "sim/src/lib.rs")];

/// Each file under the folder whose code matches, by its path from the root.
fn files_that_name(folder: &str, pattern: &str) -> Vec<String> {
    let (pattern, root) = (Regex::new(pattern).unwrap(), in_repository(""));
    let files = WalkDir::new(root.join(folder)).into_iter().map(|it| it.unwrap().into_path());
    let names_it = |file: &std::path::PathBuf| {
        let text = std::fs::read_to_string(file).unwrap();
        // Tests in a file come last, and may use anything.
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        code.lines().any(|line| !line.trim_start().starts_with("//") && pattern.is_match(line))
    };
    let sources =
        files.filter(|it| it.extension().is_some_and(|it| it == "rs") && !it.ends_with("tests.rs"));
    sources
        .filter(names_it)
        .map(|it| it.strip_prefix(&root).unwrap().display().to_string().replace('\\', "/"))
        .collect()
}

#[test]
fn no_module_uses_what_it_must_not() {
    for (folder, forbidden) in RULES {
        assert_eq!(files_that_name(folder, forbidden), [""; 0], "{forbidden}");
    }
}

#[test]
fn a_confined_name_is_used_in_its_place_and_nowhere_else() {
    for (name, place) in CONFINED {
        let files = files_that_name("sim/src", name);
        assert!(
            !files.is_empty() && files.iter().all(|it| it.starts_with(place)),
            "{name}: {files:?}"
        );
    }
}
