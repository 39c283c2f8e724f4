//! The keys `crds` and `immutable`, which change the kinds' schemas.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use walkdir::WalkDir;

use super::list;
use crate::error::{Error, suggestion};
use crate::json::{self, Json};
use crate::kinds;
use crate::kube::Schemas;
use crate::kube::schema::Schema;
use crate::yaml::{self, Node};

pub fn read(root: &Node, folder: &Path) -> Result<Schemas, Error> {
    let mut schemas = kinds::schemas().clone();
    for path in root.get("crds").map_or(&[][..], Node::one_or_many) {
        let crds = read_crds(&folder.join(path.text()?)).map_err(|cause| path.error(cause))?;
        for crd in crds {
            replace(&mut schemas, &crd)?;
        }
    }
    for field in list(root, "immutable")? {
        make_immutable(&mut schemas, field)?;
    }
    Ok(schemas)
}

/// The CustomResourceDefinitions in a file, or in the files of a folder.
pub fn read_crds(path: &Path) -> Result<Vec<Node>, Error> {
    let mut crds = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|cause| Error::Input(cause.to_string()))?;
        let extension = entry.path().extension().and_then(|extension| extension.to_str());
        if entry.file_type().is_file()
            && (entry.depth() == 0 || matches!(extension, Some("yaml" | "yml" | "json")))
        {
            let is_crd = |node: &Node| {
                node.get("kind").is_some_and(|kind| kind.scalar() == "CustomResourceDefinition")
            };
            crds.extend(yaml::read(entry.path())?.into_iter().filter(is_crd));
        }
    }
    if crds.is_empty() {
        return Err(Error::Input(format!("{} holds no CustomResourceDefinition", path.display())));
    }
    Ok(crds)
}

fn replace(schemas: &mut Schemas, node: &Node) -> Result<(), Error> {
    let crd = node.to_json();
    let (name, group) = (crd.text("spec.names.kind"), crd.text("spec.group"));
    let Some(kind) = kinds::all().iter().find(|kind| kind.name == name && kind.group == group)
    else {
        return Ok(());
    };
    let version = crd.items("spec.versions").iter().find(|version| version["name"] == kind.version);
    let source =
        version.map(|version| version.at("schema.openAPIV3Schema")).filter(|s| s.is_object());
    let source =
        source.ok_or_else(|| node.error(format!("the CRD has no schema for {}", kind.version)))?;
    let schema =
        Schema::new(source.clone()).map_err(|cause| node.error(format!("bad schema: {cause}")))?;
    schemas.insert(format!("{name}.{group}"), Arc::new(schema));
    Ok(())
}

fn make_immutable(schemas: &mut Schemas, node: &Node) -> Result<(), Error> {
    let form = || node.error("expected a field such as DBCluster.spec.availabilityZones");
    let (kind, path) = node.text()?.split_once(".spec.").ok_or_else(form)?;
    let unknown_kind = || {
        let hint = suggestion(kind, kinds::all().iter().map(|kind| kind.name));
        node.error(format!("unknown kind `{kind}`{hint}"))
    };
    let is_it = |name: &str| name == kind || name.split('.').next() == Some(kind);
    let (_, schema) = schemas.iter_mut().find(|(name, _)| is_it(name)).ok_or_else(unknown_kind)?;

    let mut source = schema.source.clone();
    let mut field = &mut source;
    for name in ["spec"].into_iter().chain(path.split('.')) {
        if field["properties"].get(name).is_none() {
            let hint =
                suggestion(name, json::entries(&field["properties"]).map(|(name, _)| &**name));
            return Err(node.error(format!("{kind} has no field `{name}`{hint}")));
        }
        field = &mut field["properties"][name];
    }
    let mut rules = field.items("x-kubernetes-validations").to_vec();
    rules.push(json!({"rule": "self == oldSelf", "message": "Value is immutable once set"}));
    rules.dedup();
    field["x-kubernetes-validations"] = Value::from(rules);
    *schema = Arc::new(Schema::new(source).map_err(|cause| node.error(cause))?);
    Ok(())
}
