//! The manifests that are checked together.

use std::io;
use std::path::{Path, PathBuf};

use fake_rds::{Rds, ResourceId};

use crate::error::{self, Error};
use crate::kinds::{self, Kind, Project};
use crate::kube::{Object, ObjectRef};
use crate::scenario::{Objects, read_import};
use crate::source;
use crate::yaml::{self, Node};

#[derive(Clone)]
pub struct Stack {
    pub name: String,
    /// For objects that name none.
    pub region: String,
    pub objects: Vec<Object>,
    /// Files that `aws rds describe-*` wrote, and the resources in them.
    pub imports: Vec<PathBuf>,
    pub existing: Vec<ResourceId>,
}

fn documents(file: &Path) -> Result<Vec<Node>, Error> {
    if file != "-" {
        return yaml::read(file);
    }
    let name = Path::new("stdin");
    yaml::parse(name, &source::read_from(name, io::stdin())?)
}

impl Stack {
    pub fn read(files: &[PathBuf], imports: &[PathBuf]) -> Result<Self, Error> {
        let (mut reader, mut objects) = (Objects::new(kinds::schemas(), Path::new("")), Vec::new());
        error::all(files.iter().map(|file| {
            error::all(documents(file)?.iter().map(|it| reader.gather(it, false, &mut objects)))
        }))?;
        let name = files[0]
            .file_stem()
            .filter(|stem| *stem != "-")
            .map_or("stdin".into(), |it| it.to_string_lossy());
        let mut stack = Self {
            name: name.into_owned(),
            region: "us-east-1".to_owned(),
            objects,
            imports: Vec::new(),
            existing: Vec::new(),
        };
        if stack.managed().next().is_none() {
            return Err(Error::Input(
                "the manifests hold no object of a kind that concerns RDS".to_owned(),
            ));
        }
        let mut rds = Rds::new(0);
        for file in imports {
            stack.region = rds
                .import(&stack.region, &read_import(file)?)
                .first()
                .map_or(stack.region, |it| it.region.clone());
            stack.imports.push(std::path::absolute(file).unwrap_or(file.clone()));
        }
        stack.existing = rds.resources().cloned().collect();
        Ok(stack)
    }

    /// Without the objects of other projects. `None` if it has none of this one's.
    pub fn of_project(&self, project: Project) -> Option<Self> {
        let mut part = self.clone();
        part.objects
            .retain(|it| kinds::of(&ObjectRef::of(it)).is_none_or(|kind| kind.project == project));
        self.managed().any(|(kind, _)| kind.project == project).then_some(part)
    }

    pub fn managed(&self) -> impl Iterator<Item = (&'static Kind, &Object)> {
        self.objects.iter().filter_map(|object| Some((kinds::of(&ObjectRef::of(object))?, object)))
    }

    pub fn get(&self, name: &ObjectRef) -> Option<&Object> {
        self.objects.iter().rfind(|object| ObjectRef::of(object) == *name)
    }

    pub fn resource_of(&self, kind: &Kind, object: &Object) -> ResourceId {
        let namespace = self.get(&ObjectRef::of(object).namespace_object());
        kind.resource_id(object, namespace, &self.region)
            .expect("a valid object names its resource")
    }
}
