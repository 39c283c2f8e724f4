//! The simulated API server: a store with kube-apiserver's rules for custom resources and Secrets.
//!
//! A write builds the new object, checks its `resourceVersion`, puts it through [`Admission`], and
//! only then stores it. These hold, and are asserted:
//!
//! - A refused call changes nothing.
//! - Each stored write gives the object a higher resource version.
//! - An object's generation never falls.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use fake_rds::Time;
use serde_json::{Value, json};

use super::admission::Admission;
use super::schema::{Problem, Schema};
use super::{GroupKind, KubeError, KubeRequest, Object, ObjectRef, Verb, garbage};
use crate::base::json::{self, Json};

/// The schema of each custom kind.
pub type Schemas = BTreeMap<GroupKind, Arc<Schema>>;

#[derive(Clone)]
pub struct ApiServer {
    schemas: Arc<Schemas>,
    objects: BTreeMap<ObjectRef, Object>,
    /// The last resource version that was given out.
    revision: u64,
}

impl ApiServer {
    pub fn new(schemas: Arc<Schemas>) -> Self {
        Self { schemas, objects: BTreeMap::new(), revision: 0 }
    }

    pub fn get(&self, name: &ObjectRef) -> Option<&Object> {
        self.objects.get(name)
    }

    pub fn objects(&self) -> impl Iterator<Item = (&ObjectRef, &Object)> {
        self.objects.iter()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// As when CRDs are upgraded. Stored objects stay as they are until they are written.
    pub fn set_schemas(&mut self, schemas: Arc<Schemas>) {
        self.schemas = schemas;
    }

    /// Answers with the object as it now is, or as it last was.
    pub fn handle(&mut self, request: KubeRequest, now: Time) -> Result<Object, KubeError> {
        // Every change raises the revision.
        let revision = self.revision;

        let outcome = self.dispatch(request, now);
        assert!(
            outcome.is_ok() || self.revision == revision,
            "a refused Kubernetes call changed the store"
        );
        outcome
    }

    fn dispatch(&mut self, request: KubeRequest, now: Time) -> Result<Object, KubeError> {
        let KubeRequest { verb, object: name, body } = request;
        if !matches!(verb, Verb::Get | Verb::List | Verb::Delete) && !body.is_object() {
            return Err(KubeError::body_is_not_an_object());
        }

        let stored = || self.get(&name).cloned().ok_or_else(|| KubeError::not_found(&name));
        match verb {
            Verb::Get => stored(),
            Verb::List => Ok(self.list(&name)),
            Verb::Create => self.create(&name, body, now),
            Verb::Update => self.update(&name, stored()?, body),
            Verb::UpdateStatus => self.update_status(&name, stored()?, body),
            Verb::Patch => self.patch(&name, stored()?, body),
            Verb::PatchStatus => self.patch_status(&name, stored()?, body),
            Verb::Delete => self.delete(&name, stored()?, &body, now),
        }
    }

    /// A scope with no namespace stands for all of them.
    fn list(&self, scope: &ObjectRef) -> Object {
        let is_listed = |name: &ObjectRef| {
            name.kind() == scope.kind()
                && name.group() == scope.group()
                && (scope.namespace().is_empty() || name.namespace() == scope.namespace())
        };
        let listed = self.objects().filter(|(name, _)| is_listed(name));
        json!({"items": listed.map(|(_, object)| object.to_json()).collect::<Value>()}).into()
    }

    pub fn schema(&self, name: &ObjectRef) -> Option<&Schema> {
        self.schemas.get(&name.group_kind()).map(Arc::as_ref)
    }

    /// Whether only the status subresource can write the status.
    fn keeps_status_apart(&self, name: &ObjectRef) -> bool {
        self.schema(name).is_some_and(|schema| schema.has_status_subresource)
    }

    fn create(
        &mut self,
        name: &ObjectRef,
        mut object: Value,
        now: Time,
    ) -> Result<Object, KubeError> {
        let schema = self.schema(name);
        let is_custom = schema.is_some();
        if self.keeps_status_apart(name) {
            object["status"] = Value::Null;
        }

        let server_metadata = &json!({
            "uid": format!("00000000-0000-4000-8000-{:012}", self.revision + 1),
            "creationTimestamp": timestamp(now),
            "generation": is_custom.then_some(1),
        });
        let admission = Admission { name, schema, server_metadata, old: None, patch: &Value::Null };
        admission.admit(&mut object)?;

        if self.objects.contains_key(name) {
            return Err(KubeError::already_exists(name));
        }
        Ok(self.store(name, object))
    }

    fn update(
        &mut self,
        name: &ObjectRef,
        old: Object,
        mut new: Value,
    ) -> Result<Object, KubeError> {
        if self.keeps_status_apart(name) {
            new["status"] = old["status"].clone();
        }
        self.replace(name, old, new, &Value::Null)
    }

    fn update_status(
        &mut self,
        name: &ObjectRef,
        old: Object,
        mut body: Value,
    ) -> Result<Object, KubeError> {
        let mut new = old.to_json();
        new["metadata"]["resourceVersion"] = body.at("metadata.resourceVersion").clone();
        new["status"] = body["status"].take();
        self.replace(name, old, new, &json!({"status": null}))
    }

    fn patch(
        &mut self,
        name: &ObjectRef,
        old: Object,
        mut patch: Value,
    ) -> Result<Object, KubeError> {
        if let Value::Object(parts) = &mut patch
            && parts.contains_key("status")
            && self.keeps_status_apart(name)
        {
            parts.remove("status");
        }
        let new = json::merged(&old, &patch);
        self.replace(name, old, new, &patch)
    }

    /// Ignores all of the patch but its status and its `resourceVersion`.
    fn patch_status(
        &mut self,
        name: &ObjectRef,
        old: Object,
        mut patch: Value,
    ) -> Result<Object, KubeError> {
        if let Value::Object(parts) = &mut patch {
            parts.retain(|part, value| {
                part == "status" || (part == "metadata" && value.is_object())
            });
        }
        if let Some(Value::Object(metadata)) = patch.get_mut("metadata") {
            metadata.retain(|field, _| field == "resourceVersion");
        }
        let new = json::merged(&old, &patch);
        self.replace(name, old, new, &patch)
    }

    /// The end of every update and patch. `patch` names the parts in which `new` may differ from
    /// `old`, and null stands for any.
    fn replace(
        &mut self,
        name: &ObjectRef,
        old: Object,
        mut new: Value,
        patch: &Value,
    ) -> Result<Object, KubeError> {
        check_version(name, &old, &new)?;
        let admission = Admission {
            name,
            schema: self.schema(name),
            server_metadata: &old["metadata"],
            old: Some(&old),
            patch,
        };
        admission.admit(&mut new)?;

        // A write that changes nothing gets no new version. The likely parts are compared first.
        let differs =
            |part| (patch.is_null() || patch.get(part).is_some()) && new[part] != old[part];
        let has_new_spec = differs("spec");
        if !has_new_spec && !differs("status") && new == *old {
            return Ok(old);
        }

        if old.is_deleting() && new.items("metadata.finalizers").is_empty() {
            self.remove(name);
            return Ok(new.into());
        }
        if is_custom(&old) && (has_new_spec || self.has_other_new_content(name, &old, &new)) {
            new["metadata"]["generation"] = (old.generation() + 1).into();
        }
        Ok(self.store(name, new))
    }

    /// Not every kind keeps its content under `spec`.
    fn has_other_new_content(&self, name: &ObjectRef, old: &Value, new: &Value) -> bool {
        let mut parts = json::entries(old).chain(json::entries(new));
        parts.any(|(part, _)| match part.as_str() {
            "apiVersion" | "kind" | "metadata" | "spec" => false,
            "status" if self.keeps_status_apart(name) => false,
            part => old[part] != new[part],
        })
    }

    /// An object that has finalizers is only marked, and goes when the last of them does.
    fn delete(
        &mut self,
        name: &ObjectRef,
        old: Object,
        options: &Value,
        now: Time,
    ) -> Result<Object, KubeError> {
        for (field, expected) in json::entries(&options["preconditions"]) {
            if !expected.is_null() && *expected != old["metadata"][field] {
                return Err(KubeError::conflict(name));
            }
        }

        let mut finalizers: Vec<_> = old.finalizers().collect();
        let asked = match options.text("propagationPolicy") {
            "Foreground" => Some(garbage::FOREGROUND),
            "Orphan" => Some(garbage::ORPHAN),
            _ => None,
        };
        if !options["propagationPolicy"].is_null() {
            let is_collectors = |name: &str| [garbage::FOREGROUND, garbage::ORPHAN].contains(&name);
            finalizers.retain(|kept| !is_collectors(kept) || Some(*kept) == asked);
        }
        finalizers.extend(asked.filter(|asked| !finalizers.contains(asked)));

        if finalizers.is_empty() {
            self.remove(name);
            return Ok(old);
        }
        if old.is_deleting() && old.finalizers().eq(finalizers.iter().copied()) {
            return Ok(old);
        }

        let mut marked = old.to_json();
        marked["metadata"]["finalizers"] = finalizers.into();
        if !old.is_deleting() {
            marked["metadata"]["deletionTimestamp"] = timestamp(now).into();
            marked["metadata"]["deletionGracePeriodSeconds"] = 0.into();
            if is_custom(&old) {
                marked["metadata"]["generation"] = (old.generation() + 1).into();
            }
        }
        Ok(self.store(name, marked))
    }

    fn remove(&mut self, name: &ObjectRef) {
        self.revision += 1;
        self.objects.remove(name);
    }

    fn store(&mut self, name: &ObjectRef, mut object: Value) -> Object {
        self.revision += 1;
        object["metadata"]["resourceVersion"] = self.revision.to_string().into();
        let object = Object::from(object);

        if let Some(old) = self.objects.insert(name.clone(), object.clone()) {
            assert!(
                old.resource_version().parse::<u64>().is_ok_and(|version| version < self.revision),
                "the resource version of {name} did not rise"
            );
            assert!(object.generation() >= old.generation(), "the generation of {name} fell");
        }
        object
    }
}

/// Of the stored objects, only those of custom kinds have a generation.
fn is_custom(stored: &Object) -> bool {
    stored.generation() > 0
}

/// Kubernetes keeps whole seconds.
fn timestamp(now: Time) -> String {
    (Time::START + Duration::from_secs(now.elapsed().as_secs())).to_string()
}

/// A write that names a version must name the stored one. One to a custom kind must name a version.
fn check_version(name: &ObjectRef, old: &Object, new: &Value) -> Result<(), KubeError> {
    match new.text("metadata.resourceVersion") {
        "" if is_custom(old) => {
            let problem =
                Problem::in_metadata("resourceVersion", "must be specified for an update");
            Err(KubeError::invalid(name, &[problem]))
        }
        "" => Ok(()),
        version if version == old.resource_version() => Ok(()),
        _ => Err(KubeError::conflict(name)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn store_generation(server: &mut ApiServer, generation: u64) {
        let name = ObjectRef::new("example.com", "Thing", "", "a");
        server.store(&name, json!({"metadata": {"generation": generation}}));
    }

    #[test]
    #[should_panic(expected = "the resource version of Thing/a did not rise")]
    fn a_resource_version_that_is_given_out_again_is_caught() {
        let mut server = ApiServer::new(Arc::default());
        store_generation(&mut server, 1);
        server.revision = 0;
        store_generation(&mut server, 1);
    }

    #[test]
    #[should_panic(expected = "the generation of Thing/a fell")]
    fn a_generation_that_falls_is_caught() {
        let mut server = ApiServer::new(Arc::default());
        store_generation(&mut server, 2);
        store_generation(&mut server, 1);
    }
}
