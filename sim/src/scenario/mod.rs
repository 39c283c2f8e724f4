//! Scenario files: reading them, and refusing bad ones with their place and cause.

mod discover;
mod expect;
mod manifests;
mod schemas;
pub(crate) mod script;
mod steps;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use expect::{Expectation, Occurs};
pub(crate) use manifests::Objects;
pub(crate) use schemas::{SchemaEdits, read_crds};
pub(crate) use steps::{Assertion, RdsCall, Step, read_import};

use crate::checks::Check;
use crate::error::{Error, Place};
use crate::kube::{ObjectRef, Schemas};
use crate::reconciler::Subject;
use crate::yaml::{self, Node};

const KEYS: [&str; 14] = [
    "version",
    "name",
    "description",
    "source",
    "region",
    "resync",
    "seeds",
    "seed",
    "chaos",
    "checks",
    "immutable",
    "crds",
    "steps",
    "expect",
];
const LONGEST_DURATION: Duration = Duration::from_hours(366 * 24);

/// A scenario file that has been read and found valid.
pub struct Scenario {
    pub(crate) name: String,
    pub(crate) file: PathBuf,
    pub(crate) region: String,
    pub(crate) resync: Duration,
    pub(crate) seeds: Option<RangeInclusive<u64>>,
    pub(crate) has_chaos: bool,
    pub(crate) optional_checks: BTreeSet<Check>,
    pub(crate) schemas: Arc<Schemas>,
    pub(crate) schema_edits: SchemaEdits,
    pub(crate) steps: Vec<(Place, Step)>,
    /// The objects that need a controller, and where each is first applied.
    pub(crate) managed: Vec<(ObjectRef, Place)>,
    pub(crate) expectations: Vec<Expectation>,
}

impl Scenario {
    /// Reads one file.
    pub fn load(file: impl AsRef<Path>) -> Result<Self, Error> {
        let file = file.as_ref();
        Self::from_documents(file, yaml::read(file)?)
    }

    /// Reads YAML text. `file` names it in messages, and anchors its relative paths.
    pub fn parse(file: impl AsRef<Path>, text: &str) -> Result<Self, Error> {
        let file = file.as_ref();
        Self::from_documents(file, yaml::parse(file, text)?)
    }

    /// The file itself, or the scenario files under a folder, in order of path.
    pub fn find(path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        discover::find(path.as_ref())
    }

    /// Its `name`, or else its file's stem.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The built-in controllers that its `expect` names, or else `reference`.
    pub fn subjects(&self) -> Result<Vec<Subject>, Error> {
        if self.expectations.is_empty() {
            return Ok(vec![Subject::built_in("reference")?]);
        }
        let mut seen = BTreeSet::new();
        let first_mentions =
            self.expectations.iter().filter(|entry| seen.insert(&entry.controller));
        first_mentions
            .map(|entry| {
                Subject::built_in(&entry.controller).map_err(|cause| entry.place.error(cause))
            })
            .collect()
    }

    /// If not, faults can change which of the user's changes the controller ever sees.
    pub(crate) fn settles_between_changes(&self) -> bool {
        let mut stretches = self.steps.split(|(_, step)| matches!(step, Step::Settle));
        stretches.all(|steps| steps.iter().filter(|(_, step)| step.is_change()).count() <= 1)
    }

    fn from_documents(file: &Path, documents: Vec<Node>) -> Result<Self, Error> {
        let root = match &documents[..] {
            [root] => root.with_keys("the scenario", &KEYS)?,
            [] => return Err(Error::Input(format!("{}:1:1: the file is empty", file.display()))),
            [_, second, ..] => return Err(second.error("a scenario file holds one document")),
        };
        let version = root.require("version")?;
        if version.number()? != 1 {
            return Err(version.error("unknown version; this rds-sim reads `version: 1`"));
        }
        let text = |key| root.get(key).map(Node::text).transpose();
        text("description")?;
        text("source")?;

        let folder = file.parent().unwrap_or(Path::new(""));
        let (schemas, schema_edits) = schemas::read(root, folder)?;
        let mut objects = manifests::Objects::new(&schemas, folder);
        let steps = steps::read(root.require("steps")?, &mut objects)?;
        let optional_checks: BTreeSet<_> =
            list(root, "checks")?.iter().map(expect::check).collect::<Result<_, _>>()?;
        let expectations = list(root, "expect")?
            .iter()
            .map(|entry| expect::read(entry, &objects, &steps, &optional_checks))
            .collect::<Result<_, _>>()?;
        let stem = || file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self {
            name: text("name")?.map_or_else(stem, str::to_owned),
            file: file.to_owned(),
            region: root.get("region").map_or(Ok("us-east-1".to_owned()), region)?,
            resync: root.get("resync").map_or(Ok(Duration::from_mins(10)), resync)?,
            seeds: seeds(root)?,
            has_chaos: flag(root, "chaos")?,
            optional_checks,
            managed: objects.managed(),
            schemas: Arc::new(schemas),
            schema_edits,
            steps,
            expectations,
        })
    }
}

fn list<'a>(parent: &'a Node, key: &str) -> Result<&'a [Node], Error> {
    parent.get(key).map_or(Ok(&[]), Node::list)
}

fn flag(parent: &Node, key: &str) -> Result<bool, Error> {
    parent.get(key).map_or(Ok(false), Node::flag)
}

fn seeds(root: &Node) -> Result<Option<RangeInclusive<u64>>, Error> {
    match (root.get("seed"), root.get("seeds")) {
        (Some(_), Some(both)) => Err(both.error("give `seed` or `seeds`, not both")),
        (Some(seed), None) => seed.number().map(|seed| Some(seed..=seed)),
        (None, Some(count)) => match count.number()? {
            0 => Err(count.error("`seeds` must be 1 or more")),
            count => Ok(Some(0..=count - 1)),
        },
        (None, None) => Ok(None),
    }
}

fn is_region(name: &str) -> bool {
    let parts: Vec<_> = name.split('-').collect();
    let [words @ .., number] = &parts[..] else { return false };
    let is_word = |word: &&str| !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase());
    name.len() <= 32
        && words.len() >= 2
        && words.iter().all(is_word)
        && number.parse::<u8>().is_ok()
}

fn region(node: &Node) -> Result<String, Error> {
    let name = node.text()?;
    is_region(name).then(|| name.to_owned()).ok_or_else(|| node.error(not_a_region(name)))
}

fn not_a_region(name: &str) -> String {
    format!("`{name}` is not a region such as us-east-1")
}

fn duration(node: &Node) -> Result<Duration, Error> {
    let wrong = || node.error("expected a duration such as 90s, 10m, 2h or 7d");
    let duration = humantime::parse_duration(node.scalar().as_str().ok_or_else(wrong)?)
        .map_err(|_| wrong())?;
    if duration > LONGEST_DURATION {
        return Err(node.error("a duration can be 366 days at most"));
    }
    Ok(duration)
}

fn resync(node: &Node) -> Result<Duration, Error> {
    let period = duration(node)?;
    if period < Duration::from_secs(1) {
        return Err(node.error("`resync` must be 1s or more"));
    }
    Ok(period)
}
