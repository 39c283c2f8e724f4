//! Which resource each object stands for, and on whose behalf the controller writes to a resource.

use fake_rds::{Change, ResourceId, ResourceType};

use super::{ObjectHistory, Phase, RunHistory};
use crate::base::json::Json;
use crate::kinds::Kind;
use crate::kube::{Object, ObjectRef};

impl RunHistory<'_> {
    /// The resource that a version of an object names.
    pub fn resource_named_by(
        &self,
        kind: &'static Kind,
        name: &ObjectRef,
        version: &Object,
    ) -> Option<ResourceId> {
        // Only an attachment can name its resource by a reference.
        let resolved = kind.attachment.map(|_| self.resolved(kind, version, None));
        let version = resolved.as_ref().unwrap_or(version);
        let named = kind.resource_id(version, self.namespace_of(name), self.default_region)?;
        if !kind.has_default_identifier(version) {
            return Some(named);
        }

        // The controller has chosen the name, or an external name holds a resource id.
        let own = self.object(name).filter(|history| history.has_object() && history.owns_resource);
        let chosen = own
            .filter(|_| kind.conventions.leaves_name_open(kind, version))
            .map(|history| &history.resource);
        Some(chosen.or(self.instances_by_id.get(&named.name)).cloned().unwrap_or(named))
    }

    /// The index of the object on whose behalf the controller wrote to this resource. That is the
    /// caller if it names the resource, and else the newest that stands for it, an owner first.
    pub fn responsible_for(&self, resource: &ResourceId, caller: &ObjectRef) -> Option<usize> {
        if let Some(index) = self.index_of(caller)
            && self.objects[index].kind.attachment.is_none()
            && self.recently_names(&self.objects[index], resource)
        {
            return Some(index);
        }

        self.current
            .iter()
            .map(|&index| (index, &self.objects[index]))
            .filter(|(_, history)| history.resource == *resource && !history.is_closed())
            .filter(|(_, history)| history.kind.attachment.is_none())
            .max_by_key(|(_, history)| history.owns_resource)
            .map(|(index, _)| index)
    }

    /// The other object for which the controller made this one's resource, while that exists.
    pub fn rival_of(&self, history: &ObjectHistory) -> Option<&ObjectHistory> {
        let creator = &self.objects[self.resources.get(&history.resource)?.creator?];
        let is_rival = creator.name != history.name
            && creator.has_object()
            && creator.resource == history.resource
            && creator.kind.attachment.is_none()
            && history.kind.attachment.is_none();
        is_rival.then_some(creator)
    }

    /// The rival may have gone by the time at which a deletion is judged, so it is noted beforehand.
    pub(super) fn note_rival_of_deletion(&mut self, index: usize) {
        let history = &self.objects[index];
        if history.phase == Phase::Deleting && self.rival_of(history).is_some() {
            self.objects[index].has_met_rival_in_deletion = true;
        }
    }

    /// Whether the object's latest reconcile may have read a version that names this resource.
    fn recently_names(&self, history: &ObjectHistory, resource: &ResourceId) -> bool {
        let names_it = |version: &Object| {
            self.resource_named_by(history.kind, &history.name, version).as_ref() == Some(resource)
        };
        history.resource == *resource || history.recent_versions().iter().any(names_it)
    }

    /// An object whose resource has gone, and has been given up, stands for whatever it names now.
    pub(super) fn follow_name(&mut self, index: usize) {
        let history = &self.objects[index];
        let named = self.resource_named_by(history.kind, &history.name, history.wanted());
        if let Some(named) = named.filter(|named| *named != history.resource) {
            self.objects[index].resource = named;
            self.objects[index].created_resource = false;
        }
    }

    /// An attachment belongs to whatever it names now, and its referent may have come after it.
    pub(super) fn locate_attachments(&mut self) {
        for &index in &self.attachments {
            let history = &self.objects[index];
            if history.is_wanted()
                && let Some(named) =
                    self.resource_named_by(history.kind, &history.name, history.wanted())
            {
                self.objects[index].resource = named;
            }
        }
    }

    /// The index of the object that the controller has made this resource for, if that asks for one like it.
    pub fn creator_of(&self, created: &ResourceId, caller: &ObjectRef) -> Option<usize> {
        let chooses_name = |index: &usize| may_be_named(&self.objects[*index], created);
        self.responsible_for(created, caller).or_else(|| self.index_of(caller).filter(chooses_name))
    }

    /// Notes a new instance's id. If that has moved from another name, an object that names the new
    /// one follows.
    pub(super) fn record_instance_id(&mut self, change: &Change) {
        let is_new_instance =
            change.before.is_none() && change.resource.resource_type == ResourceType::Instance;
        let Some(after) = change.after.as_ref().filter(|_| is_new_instance) else { return };
        let id = after.truth().current_settings().text("DbiResourceId").to_lowercase();
        let Some(old) = self.instances_by_id.insert(id, change.resource.clone()) else { return };

        for index in 0..self.objects.len() {
            let history = &self.objects[index];
            let names_it = || {
                self.resource_named_by(history.kind, &history.name, history.wanted()).as_ref()
                    == Some(&change.resource)
            };
            if history.resource == old && history.has_object() && names_it() {
                self.objects[index].resource = change.resource.clone();
            }
        }
    }
}

/// Whether the object leaves its name open, and a resource of this name would do.
pub(super) fn may_be_named(history: &ObjectHistory, resource: &ResourceId) -> bool {
    let kind = history.kind;
    let prefix = kind.spec_text(history.wanted(), "identifierPrefix").unwrap_or_default();
    kind.conventions.leaves_name_open(kind, history.wanted())
        && (resource.resource_type, &resource.region) == (kind.resource, &history.resource.region)
        && resource.name.starts_with(&prefix.to_lowercase())
}
