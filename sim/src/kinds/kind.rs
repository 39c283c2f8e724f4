//! One custom kind: its fields, and what an object of it asks of RDS.

use std::collections::BTreeMap;
use std::sync::Arc;

use fake_rds::ResourceId;
use fake_rds::ResourceType::{self, Cluster, ClusterParameterGroup, Instance, ParameterGroup};
use serde_json::{Value, json};

use super::conventions::KindDefinition;
use super::derive::{Derived, Deriver};
use super::source::SourceField;
use super::{
    Adoption, Attachment, Conventions, CopySource, Family, Field, FieldEntry, FieldMapping, Form,
    Role, UserMapping,
};
use crate::base::json::{self, Json};
use crate::kube::schema::{Schema, SchemaNode};
use crate::kube::{GroupKind, Object, ObjectRef};

/// A custom kind that stands for a type of RDS resource.
pub struct Kind {
    pub family: Family,
    pub conventions: &'static dyn Conventions,
    pub group: &'static str,
    pub version: &'static str,
    pub name: &'static str,
    /// For an attachment, the type of resource that holds it.
    pub resource: ResourceType,
    pub attachment: Option<&'static Attachment>,
    pub finalizer: String,
    pub schema: &'static Arc<Schema>,
    /// Every field of its spec, at any depth.
    pub inventory: Vec<FieldEntry>,
    pub sources: Vec<SourceField>,
    pub user_mappings: BTreeMap<String, UserMapping>,
    pub(super) definition: KindDefinition,
    /// The paths of the references within other fields.
    pub(super) inner_references: Vec<&'static str>,
    fields: BTreeMap<&'static str, Field>,
    /// The name of the field that stands for each member of a request.
    members: BTreeMap<&'static str, &'static str>,
    /// The settings of its resource, whether or not it has fields for them.
    mappings: Vec<&'static FieldMapping>,
}

// The kind itself.
impl Kind {
    pub(super) fn new(
        family: Family,
        definition: KindDefinition,
        schema: Arc<Schema>,
        user_mappings: BTreeMap<String, UserMapping>,
    ) -> Self {
        let conventions = family.conventions();
        let KindDefinition { group, version, name, resource, attachment } = definition;
        let schema: &'static Arc<Schema> = Box::leak(Box::new(schema));
        let spec = schema.root.at(conventions.spec_path()).expect("a built-in schema has a spec");
        let deriver = Deriver {
            family,
            definition: &definition,
            user_mappings: &user_mappings,
            derived: Derived::default(),
        };
        let Derived { fields, sources, inventory } = deriver.derive(spec);

        let mut members = BTreeMap::new();
        let mut mappings: BTreeMap<_, _> =
            FieldMapping::all(resource).map(|mapping| (mapping.name, mapping)).collect();
        for field in fields.values() {
            members.extend(field.role.members().into_iter().map(|member| (member, field.name)));
            mappings.extend(field.mapping().map(|mapping| (mapping.name, mapping)));
        }

        Self {
            family,
            conventions,
            group,
            version,
            name,
            resource,
            attachment,
            finalizer: conventions.finalizer(&definition),
            schema,
            inventory,
            sources,
            user_mappings,
            definition,
            inner_references: fields.keys().copied().filter(|name| name.contains('.')).collect(),
            fields,
            members,
            mappings: mappings.into_values().collect(),
        }
    }

    pub fn group_kind(&self) -> GroupKind {
        GroupKind::new(self.group, self.name)
    }

    pub fn api_version(&self) -> String {
        format!("{}/{}", self.group, self.version)
    }

    pub fn is_kind_of(&self, object: &ObjectRef) -> bool {
        self.name == object.kind() && self.group == object.group()
    }

    pub fn is_namespaced(&self) -> bool {
        !ObjectRef::new(self.group, self.name, "", "").namespace().is_empty()
    }

    pub fn is_database(&self) -> bool {
        matches!(self.resource, Instance | Cluster) && self.attachment.is_none()
    }

    pub fn has_parameters(&self) -> bool {
        matches!(self.resource, ParameterGroup | ClusterParameterGroup)
    }

    pub fn has_tags(&self) -> bool {
        self.fields.contains_key("tags")
    }

    /// The settings of its resource, whether or not it has fields for them.
    pub fn mappings(&self) -> impl Iterator<Item = &'static FieldMapping> {
        self.mappings.iter().copied()
    }

    /// Its schema at a dotted path.
    pub fn schema_at(&self, path: &str) -> &'static SchemaNode {
        path.split('.').fold(&self.schema.root, |node, name| &node.properties[name])
    }

    pub fn spec_path(&self) -> &'static str {
        self.conventions.spec_path()
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.get(name)
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.values()
    }

    /// The paths, within the spec, of the fields whose meaning nothing tells.
    pub fn unknown_fields(&self) -> impl Iterator<Item = &str> {
        let unknown = self.inventory.iter().filter(|entry| entry.basis == super::Basis::Unknown);
        unknown.map(|entry| entry.path.as_str())
    }

    /// The field that stands for a member of a request.
    pub fn field_for_member(&self, member: &str) -> Option<&Field> {
        self.field(self.members.get(member)?)
    }

    /// The path of the field that stands for a member, such as `Tags`.
    pub fn path_for_member(&self, member: &str) -> &str {
        self.field_for_member(member).map_or(self.spec_path(), |field| &field.path)
    }

    /// The field that names the resource, for kinds that have one.
    pub fn identifier_field(&self) -> Option<&Field> {
        self.field_for_member(self.identifier_member())
    }

    /// Where an object names its resource.
    pub fn identifier_path(&self) -> &str {
        self.identifier_field().map_or("metadata.annotations", |field| &field.path)
    }

    /// The member that names the resource in the calls of this kind.
    pub fn identifier_member(&self) -> &'static str {
        self.attachment.map_or(self.resource.identifier_member(), |attachment| attachment.holder)
    }

    /// An object of this kind with a name and nothing else.
    pub fn blank(&self, name: &str) -> Value {
        json!({"apiVersion": self.api_version(), "kind": self.name, "metadata": {"name": name}})
    }

    /// An object or patch that holds these fields and nothing else.
    pub fn with_spec(&self, fields: impl Into<Value>) -> Value {
        json::nested(self.spec_path(), fields.into())
    }
}

// What an object of this kind asks for.
impl Kind {
    pub fn spec<'a>(&self, object: &'a Value) -> &'a Value {
        self.conventions.spec(object)
    }

    /// The fields that count only at creation, or null.
    pub fn initial_spec<'a>(&self, object: &'a Value) -> &'a Value {
        self.conventions.initial_path().map_or(&Value::Null, |path| object.at(path))
    }

    /// See [`given`].
    pub fn given<'a>(&self, object: &'a Value, path: &str) -> &'a Value {
        given(self.conventions, object, path)
    }

    /// The text that is given at a dotted path, unless it is empty.
    pub fn spec_text<'a>(&self, object: &'a Value, path: &str) -> Option<&'a str> {
        self.given(object, path).as_str().filter(|text| !text.is_empty())
    }

    /// What is given in the field that stands for a member, or null.
    pub fn member<'a>(&self, object: &'a Value, member: &str) -> &'a Value {
        self.field_for_member(member).map_or(&Value::Null, |field| self.given(object, field.name))
    }

    /// Whether a value or a reference is given for a member.
    pub fn has_member(&self, object: &Value, member: &str) -> bool {
        self.field_for_member(member).is_some_and(|field| self.is_given(object, field.name))
    }

    /// The same as [`set_fields`](Self::set_fields), for those that it sets only for the creation.
    pub fn initial_fields<'a>(
        &self,
        object: &'a Value,
    ) -> impl Iterator<Item = (&Field, &'a Value)> {
        json::entries(self.initial_spec(object))
            .filter(|(name, value)| *value != "" && !self.is_given_in(self.spec(object), name))
            .filter_map(|(name, value)| Some((self.field(name)?, value)))
    }

    /// The modelled fields that the object sets, with their values. An empty string, as a Helm chart
    /// leaves for a value that nobody gave, sets nothing.
    pub fn set_fields<'a>(&self, object: &'a Value) -> impl Iterator<Item = (&Field, &'a Value)> {
        json::entries(self.spec(object))
            .filter(|(_, value)| *value != "")
            .filter_map(|(name, value)| Some((self.field(name)?, value)))
    }

    /// The name of the resource in RDS. `None` if the field for it is unset.
    pub fn identifier(&self, object: &Object) -> Option<String> {
        let Some(field) = self.identifier_field() else {
            return Some(self.external_name(object).to_owned());
        };
        if self.conventions.adoption(object) == Ok(Adoption::Adopt)
            && let Some(name) = self.conventions.name_to_adopt(self, object)
        {
            return Some(name);
        }
        let direct = self.given(object, field.name).as_str();
        if self.attachment.is_none() {
            let default = || self.conventions.default_identifier(self, object);
            return match direct {
                Some("") => default().or(Some(String::new())),
                Some(name) => Some(name.to_owned()),
                None => default(),
            };
        }
        // Until its reference is resolved, the referent's own name is the best guess.
        let reference =
            self.reference_field(field.name).map(|field| self.given(object, field.name));
        let name = direct.or(reference.map(|reference| reference.text("name"))).unwrap_or_default();
        self.is_given(object, field.name).then(|| name.to_owned())
    }

    /// Whether its kind has a field for the identifier, but something else names its resource.
    pub fn has_default_identifier(&self, object: &Object) -> bool {
        self.attachment.is_none()
            && self
                .identifier_field()
                .is_some_and(|field| self.spec_text(object, field.name).is_none())
            && self.conventions.default_identifier(self, object).is_some()
    }

    /// For a kind with no field for the identifier: an annotation's value, or else the object's name.
    fn external_name<'a>(&self, object: &'a Object) -> &'a str {
        let annotation = self.conventions.external_name_annotation();
        match annotation.and_then(|key| object.annotation(key)) {
            None | Some("") => object.text("metadata.name"),
            Some(name) => name,
        }
    }

    /// The resource that the object names.
    pub fn resource_id(
        &self,
        object: &Object,
        namespace: Option<&Object>,
        default_region: &str,
    ) -> Option<ResourceId> {
        let region = self.conventions.region(object, namespace).unwrap_or(default_region);
        let name = self.identifier(object)?;
        // An attachment may name its holder by an ARN, which tells the region.
        Some(match name.split(':').collect::<Vec<_>>()[..] {
            ["arn", _, _, region, _, _, name] if self.attachment.is_some() => {
                ResourceId::new(region, self.resource, name)
            }
            _ => ResourceId::new(region, self.resource, &name),
        })
    }

    /// Where the calls for that resource go. `None` leaves the controller's default.
    pub fn call_region<'a>(&self, object: &'a Object, resource: &'a ResourceId) -> Option<&'a str> {
        // A global cluster is in no region, and backups are replicated by calls to their destination.
        let is_elsewhere = resource.region.is_empty() || self.has_form(Form::BackupReplication);
        if is_elsewhere { self.conventions.region(object, None) } else { Some(&resource.region) }
    }

    /// Whether the controller holds the object.
    pub fn has_finalizer(&self, object: &Object) -> bool {
        object.finalizers().any(|finalizer| finalizer == self.finalizer)
    }

    pub fn has_form(&self, form: Form) -> bool {
        self.attachment.is_some_and(|attachment| attachment.form == form)
    }

    pub fn is_cluster_member(&self, object: &Value) -> bool {
        self.resource == Instance && self.has_member(object, "DBClusterIdentifier")
    }

    /// Whether the controller is to switch deletion protection off.
    pub fn lifts_protection(&self, object: &Object) -> bool {
        self.spec(object)["deletionProtection"] == false
            && self.conventions.permissions(object).update
    }

    pub fn tags(&self, object: &Value) -> BTreeMap<String, String> {
        self.conventions.tags(&self.spec(object)["tags"])
    }

    /// With those that count only then.
    pub fn tags_at_creation(&self, object: &Value) -> BTreeMap<String, String> {
        let mut tags = self.conventions.tags(&self.initial_spec(object)["tags"]);
        tags.extend(self.tags(object));
        tags
    }

    pub fn parameters(&self, object: &Value) -> BTreeMap<String, String> {
        self.conventions.parameters(object)
    }

    /// Where the user keeps the master password.
    pub fn password_source(&self, object: &Value) -> Option<SecretKey> {
        let field = self.field_for_member("MasterUserPassword")?;
        let given = Some(self.given(object, field.name)).filter(|given| !given.is_null())?;

        let namespace = match given.text("namespace") {
            "" => object.text("metadata.namespace"),
            namespace => namespace,
        };
        let secret = ObjectRef::secret(namespace, given.text("name"));
        Some(SecretKey { secret, key: given.text("key").to_owned() })
    }

    /// Whether it is left to the controller to generate the master password.
    pub fn needs_generated_password(&self, object: &Value) -> bool {
        self.conventions.makes_up_passwords()
            && self.is_database()
            && self.password_source(object).is_none()
            && self.spec(object)["manageMasterUserPassword"] != true
            && !self.is_cluster_member(object)
            && !self.is_replica(object)
    }

    /// Whether it follows another database, whose login it shares.
    pub fn is_replica(&self, object: &Value) -> bool {
        let is_given = |member| self.has_member(object, member);
        // The first cluster of a global cluster is given a login, and the later ones are not.
        let is_secondary = is_given("GlobalClusterIdentifier") && !is_given("MasterUsername");
        match self.resource {
            Cluster => is_given("ReplicationSourceIdentifier") || is_secondary,
            _ => {
                let mut sources = self.fields().filter(|field| matches!(field.role, Role::Source));
                let is_replicas = |field: &Field| {
                    let mut sources = self.sources.iter();
                    sources.any(|source| {
                        source.path == field.name
                            && source.member.starts_with("SourceDB")
                            && self.is_database()
                    })
                };
                sources.any(|field| is_replicas(field) && self.is_given(object, field.name))
            }
        }
    }

    /// What it is restored from or is a replica of, once its references have been resolved.
    pub fn source(&self, object: &Value) -> Option<CopySource> {
        CopySource::of(self, object)
    }
}

/// The value at a dotted path in the spec, or else among the fields that count only at creation.
pub fn given<'a>(conventions: &dyn Conventions, object: &'a Value, path: &str) -> &'a Value {
    match (conventions.spec(object).at(path), conventions.initial_path()) {
        (Value::Null, Some(initial)) => object.at(initial).at(path),
        (value, _) => value,
    }
}

/// One value of a Secret.
#[derive(Clone)]
pub struct SecretKey {
    pub secret: ObjectRef,
    pub key: String,
}
