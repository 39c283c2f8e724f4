//! Which module may use which. `docs/internals/architecture.md` gives the reasons.

use std::path::Path;

use rds_sim_tests::in_repository;
use regex::Regex;
use walkdir::WalkDir;

/// A crate's top-level modules. Each may use only those on the lines above its own.
type Layers = &'static [&'static [&'static str]];

const FAKE: Layers = &[
    &["base"],
    &["api"],
    &["catalog"],
    &["state"],
    &["call"],
    &["rules"],
    &["constraints"],
    &["evidence"],
    &["actions"],
    &["import"],
    &["rds"],
    &["server", "client"],
];

const SIM: Layers = &[
    &["base"],
    &["kube"],
    &["kinds"],
    &["event"],
    &["controller"],
    // A check cannot lean on how a controller works, nor a model on what is checked.
    &["models", "checks"],
    &["scenario"],
    &["world"],
    &["run"],
    &["report"],
    &["manifest_check", "suite"],
    &["field_suite", "plan"],
    &["explore"],
    &["cli"],
];

/// A folder, and what no code in it may name although the layers would allow it.
const FORBIDDEN: &[(&str, &str)] = &[
    ("sim/src/checks", r"\bcrate::controller\b"),
    ("sim/src/controller", r"\b(Rds|SharedRds|Truth)\b"),
    ("sim/src/models", r"\b(Rds|SharedRds|Truth)\b"),
];

/// One source file, without its comments and its tests.
struct Source {
    /// From the folder that was read, with `/` between the parts.
    path: String,
    code: String,
}

impl Source {
    fn new(path: &str, text: &str) -> Self {
        // Tests in a file come last, and may use anything.
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
        Self { path: path.to_owned(), code: lines.collect::<Vec<_>>().join("\n") }
    }

    fn top_module(&self) -> &str {
        self.path.split(['/', '.']).next().unwrap()
    }

    /// How many times `super::` leads from here to the crate's root.
    fn depth(&self) -> usize {
        self.path.trim_end_matches("/mod.rs").split('/').count()
    }

    /// The first word of each path that starts at the crate's root. For a list, it is the brace.
    fn roots_used(&self) -> Vec<&str> {
        let pattern = format!(r"(?:\bcrate::|\b(?:super::){{{}}})(\w+|\{{|\*)", self.depth());
        let paths = Regex::new(&pattern).unwrap();
        paths.captures_iter(&self.code).map(|path| path.get(1).unwrap().as_str()).collect()
    }
}

fn sources_in(folder: &str) -> Vec<Source> {
    let root = in_repository(folder);
    let mut sources = Vec::new();
    for entry in WalkDir::new(&root) {
        let file = entry.unwrap().into_path();
        let is_test = file.ends_with("tests.rs") || file.iter().any(|part| part == "differential");
        if is_test || file.extension() != Some("rs".as_ref()) {
            continue;
        }
        let path = Path::strip_prefix(&file, &root).unwrap().to_str().unwrap().replace('\\', "/");
        let text = std::fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
        sources.push(Source::new(&path, &text));
    }
    assert!(!sources.is_empty(), "{folder} has no code");
    sources
}

/// Each use of a module that is not listed above the one that uses it.
fn upward_imports(layers: Layers, sources: &[Source]) -> Vec<String> {
    let layer_of = |module: &str| layers.iter().position(|layer| layer.contains(&module));
    let mut found = Vec::new();
    for source in sources {
        let module = source.top_module();
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let Some(own_layer) = layer_of(module) else {
            found.push(format!("{module} is in no layer"));
            continue;
        };
        for used in source.roots_used() {
            if used != module && layer_of(used).is_none_or(|layer| layer >= own_layer) {
                found.push(format!("{} uses {used}", source.path));
            }
        }
    }
    found
}

#[test]
fn each_module_uses_only_the_layers_above_it() {
    for (folder, layers) in [("fake-rds/src", FAKE), ("sim/src", SIM)] {
        assert_eq!(upward_imports(layers, &sources_in(folder)), [""; 0], "{folder}");
    }
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    for (path, code, complaint) in [
        ("kube/object.rs", "use crate::run::Runner;", "kube/object.rs uses run"),
        ("kube/mod.rs", "use super::cli;", "kube/mod.rs uses cli"),
        ("kube/object.rs", "fn f() { super::super::cli::main() }", "kube/object.rs uses cli"),
        ("kube/object.rs", "use crate::{base, run};", "kube/object.rs uses {"),
        ("kube/object.rs", "use crate::Runner;", "kube/object.rs uses Runner"),
        ("checks/view.rs", "use crate::models::Subject;", "checks/view.rs uses models"),
        ("new/mod.rs", "", "new is in no layer"),
    ] {
        assert_eq!(upward_imports(SIM, &[Source::new(path, code)]), [complaint]);
    }
}

#[test]
fn controllers_and_checks_see_nothing_of_each_other() {
    for (folder, forbidden) in FORBIDDEN {
        let forbidden = Regex::new(forbidden).unwrap();
        for source in sources_in(folder) {
            assert!(!forbidden.is_match(&source.code), "{folder}/{}: {forbidden}", source.path);
        }
    }
}

#[test]
fn only_one_module_knows_the_yaml_library() {
    let mut users = sources_in("sim/src");
    users.retain(|source| source.code.contains("serde_saphyr"));
    assert!(!users.is_empty());
    for source in users {
        assert!(source.path.starts_with("base/yaml/"), "{}", source.path);
    }
}
