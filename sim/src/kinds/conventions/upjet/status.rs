//! Terraform's attributes of a resource, which upjet shows as `status.atProvider`.

use serde_json::Value;

use crate::base::json::{self, Fields, Json};
use crate::kinds::{Kind, ValueKind, api};

/// The attributes that have another name than their member of a description, and no spec field.
const RENAMED: [(&str, &str); 7] = [
    ("address", "Endpoint.Address"),
    ("clusterResourceId", "DbClusterResourceId"),
    ("engineVersionActual", "EngineVersion"),
    ("hostedZoneId", "Endpoint.HostedZoneId"),
    ("port", "Endpoint.Port"),
    ("resourceId", "DbiResourceId"),
    ("status", "DBInstanceStatus"),
];

/// Those that RDS decides. An attachment has none.
pub fn attributes(kind: &Kind, description: &Fields) -> Fields {
    let mut attributes = Fields::new();
    if kind.attachment.is_none() {
        for (name, schema) in &kind.schema_at("status.atProvider").properties {
            if !schema.item().properties.is_empty() {
                continue;
            }
            let value = attribute(kind, name, description);
            if !value.is_object() && !json::is_empty(&value) {
                attributes.insert(name.clone(), value);
            }
        }
    }
    attributes
}

fn attribute(kind: &Kind, name: &str, description: &Fields) -> Value {
    let address = || description.text("Endpoint.Address");
    match (kind.name, name) {
        (_, "arn") => return description.at(kind.resource.arn_member()).clone(),
        ("Instance", "endpoint") if !address().is_empty() => {
            return format!("{}:{}", address(), description.at("Endpoint.Port")).into();
        }
        ("ClusterInstance", "endpoint") => return description.at("Endpoint.Address").clone(),
        _ => {}
    }

    if let Some(field) = kind.field(name) {
        // For the others, Terraform keeps what the user wrote.
        let is_read = |kind| {
            !matches!(
                kind,
                ValueKind::Version | ValueKind::Presence | ValueKind::Switch | ValueKind::Arn
            )
        };
        let mapping = field.mapping().filter(|mapping| {
            is_read(mapping.value_kind) && mapping.name != "MasterUserSecretKmsKeyId"
        });
        return mapping.map_or(Value::Null, |mapping| mapping.shown(description).into_owned());
    }
    let renamed = RENAMED
        .iter()
        .find(|(attribute, path)| *attribute == name && !description.at(path).is_null());
    let namesake = api::description(kind.resource).property_like(name);
    match (renamed, namesake) {
        (Some((_, path)), _) => description.at(path).clone(),
        (None, Some((member, schema))) if schema.format != "date-time" => {
            description.at(member).clone()
        }
        _ => Value::Null,
    }
}
