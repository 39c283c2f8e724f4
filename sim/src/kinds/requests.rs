//! The RDS requests that spec fields stand for.

use fake_rds::ResourceType;
use serde_json::{Value, json};

use super::{CopySource, FieldMapping, Kind, ValueKind, api};
use crate::base::json::{self, Fields, Json};
use crate::kube::Object;

/// Settings with their values, as a spec writes them.
pub type Values<'a> = [(&'static FieldMapping, &'a Value)];

/// As in `CreateDBInstance`.
pub fn action(verb: &str, resource: ResourceType) -> String {
    [verb, resource.noun()].concat()
}

/// As in `DescribeDBInstances`.
pub fn listing(resource: ResourceType) -> String {
    ["Describe", resource.plural().trim_end_matches("List")].concat()
}

/// An input that names the resource, and has nothing else.
pub fn naming(resource: ResourceType, name: &str) -> Fields {
    Fields::from_iter([(resource.identifier_member().to_owned(), name.into())])
}

/// The action that lists the parameters of a group.
pub fn parameter_listing(group: ResourceType) -> &'static str {
    match group {
        ResourceType::ClusterParameterGroup => "DescribeDBClusterParameters",
        _ => "DescribeDBParameters",
    }
}

/// Tags as RDS writes them.
pub fn tag_list<'a>(tags: impl IntoIterator<Item = (&'a String, &'a String)>) -> Value {
    tags.into_iter().map(|(key, value)| json!({"Key": key, "Value": value})).collect()
}

/// Tags as a spec writes them.
pub fn spec_tag_list<'a>(tags: impl IntoIterator<Item = (&'a String, &'a String)>) -> Value {
    tags.into_iter().map(|(key, value)| json!({"key": key, "value": value})).collect()
}

/// The input of a Create call with these settings.
pub fn create(resource: ResourceType, name: &str, values: &Values) -> Fields {
    let mut input: Fields = values
        .iter()
        .map(|(mapping, value)| (mapping.name.to_owned(), mapping.to_rds(value)))
        .collect();
    input.extend(naming(resource, name));
    input
}

/// The call that makes the resource, with as much of the input as it takes. The object's references
/// must have been resolved.
pub fn creation(kind: &Kind, object: &Value, mut input: Fields) -> (String, Fields) {
    for (member, default) in kind.conventions.default_members() {
        input.entry(member).or_insert(default);
    }
    let action = match (kind.attachment, kind.source(object)) {
        (Some(attachment), _) => {
            input = attachment_input(kind, object, input.text(attachment.holder));
            attachment.action_for(&input).to_owned()
        }
        (None, Some(CopySource { action, input: source })) => {
            input.extend(source);
            // Where the source is of the same type, some actions call the new one the target.
            let member = kind.resource.identifier_member();
            let name = input.at(member).clone();
            json::set(&mut input, &format!("Target{member}"), name);
            action.to_owned()
        }
        (None, None) => action("Create", kind.resource),
    };
    let input = taken_by(&action, input);
    (action, input)
}

/// Takes out of a restore's or a replica's input what most engines take only once the copy exists.
pub fn hold_back_for_copy(kind: &Kind, object: &Value, input: &mut Fields) {
    match kind.source(object) {
        Some(source) if source.is_replica() => {
            let engine = kind.member(object, "Engine").as_str();
            if !engine.is_some_and(|engine| engine.starts_with("db2")) {
                input.remove("DBParameterGroupName");
            }
        }
        Some(source) if source.keeps_password() => {
            input.remove("ManageMasterUserPassword");
            input.remove("MasterUserSecretKmsKeyId");
        }
        _ => {}
    }
}

/// As much of the input as the action takes.
pub fn taken_by(action: &str, mut input: Fields) -> Fields {
    let members = &api::input(action).properties;
    input.retain(|member, _| members.contains_key(member));
    input
}

/// All that an attachment asks for. Its references must have been resolved. `holder` serves only if
/// the object does not name one.
pub fn attachment_input(kind: &Kind, object: &Value, holder: &str) -> Fields {
    let values = own_values(kind, object).into_iter();
    let mut input: Fields =
        values.map(|(mapping, value)| (mapping.name.to_owned(), mapping.to_rds(value))).collect();
    input.entry(kind.identifier_member()).or_insert_with(|| holder.into());
    if let Some(attachment) = kind.attachment {
        attachment.complete(&mut input, kind.given(object, "state"), kind.given(object, "region"));
    }
    input
}

/// The settings that the object gives directly, for the creation too.
pub fn own_values<'a>(kind: &Kind, object: &'a Value) -> Vec<(&'static FieldMapping, &'a Value)> {
    let fields = kind.set_fields(object).chain(kind.initial_fields(object));
    fields.filter_map(|(field, value)| Some((field.mapping()?, value))).collect()
}

/// What the object's own values would create, without following its references.
pub fn create_from(kind: &Kind, object: &Object, password: &str) -> Fields {
    let values = own_values(kind, object);
    let mut input = create(kind.resource, &kind.identifier(object).unwrap_or_default(), &values);

    let tags = kind.tags_at_creation(object);
    if !tags.is_empty() {
        input.insert("Tags".to_owned(), tag_list(&tags));
    }

    let needs_password = kind.is_database()
        && !kind.is_cluster_member(object)
        && (kind.resource == ResourceType::Instance || !kind.is_replica(object))
        && input.at("ManageMasterUserPassword") != true;
    if needs_password {
        input.insert("MasterUserPassword".to_owned(), password.into());
    }
    let members = &api::input(&action("Create", kind.resource)).properties;
    input.retain(|member, _| members.contains_key(member));
    input
}

/// The input of a Modify call: the changes, with the companions that RDS demands. `now` is the
/// description with its pending values in effect.
pub fn modify(kind: &Kind, object: &Object, changes: &Values, now: &Fields) -> Fields {
    let resource = kind.resource;
    let after = AfterChanges { resource, changes, now };

    // A subscription shows its name under another member.
    let name = now.get(resource.identifier_member()).or(now.get("CustSubscriptionId"));
    let mut input = naming(resource, name.and_then(Value::as_str).unwrap_or_default());
    for (mapping, value) in changes {
        let Some(member) = mapping.modify else { continue };
        match mapping.value_kind {
            ValueKind::Logs => {
                json::set(&mut input, member, logs_delta(value, &mapping.value(now)))
            }
            ValueKind::Options => {
                input.extend(options_delta(&mapping.to_rds(value), &mapping.value(now)))
            }
            _ => json::set(&mut input, member, mapping.to_rds(value)),
        }

        for companion in &mapping.companions {
            if after.needs_companion(companion) {
                json::set(&mut input, companion, after.value(companion));
            }
        }
    }

    let members = &api::input(&action("Modify", resource)).properties;
    if members.contains_key("ApplyImmediately") {
        let is_immediate = kind.conventions.applies_immediately(object);
        input.insert("ApplyImmediately".into(), is_immediate.into());
    }
    if members.contains_key("AllowMajorVersionUpgrade") && input.contains_key("EngineVersion") {
        let allows_major = kind.conventions.allows_major_upgrade(object);
        input.insert("AllowMajorVersionUpgrade".into(), allows_major.into());
    }
    add_members_parameter_group(&mut input, kind.spec(object), now.text("EngineVersion"));
    input
}

/// RDS takes a parameter group for a cluster's members only together with a new major version.
pub fn add_members_parameter_group(input: &mut Fields, spec: &Value, running_version: &str) {
    let major = |version: &str| version.split('.').next().map(str::to_owned);
    if input.contains_key("EngineVersion")
        && major(input.text("EngineVersion")) != major(running_version)
    {
        json::set(
            input,
            "DBInstanceParameterGroupName",
            spec["dbInstanceParameterGroupName"].clone(),
        );
    }
}

/// A resource's settings as they will be once the changes are made.
struct AfterChanges<'a> {
    resource: ResourceType,
    changes: &'a Values<'a>,
    now: &'a Fields,
}

impl AfterChanges<'_> {
    fn value(&self, name: &str) -> Value {
        if let Some((mapping, value)) =
            self.changes.iter().find(|(mapping, _)| mapping.name == name)
        {
            return mapping.to_rds(value);
        }
        match FieldMapping::find(self.resource, name) {
            Some(mapping) => mapping.value(self.now).into_owned(),
            None => Value::Null,
        }
    }

    fn needs_companion(&self, companion: &str) -> bool {
        match companion {
            "AllocatedStorage" | "Iops" => self.has_provisioned_iops(),
            "MonitoringRoleArn" => self.value("MonitoringInterval") != 0,
            "DomainIAMRoleName" => self.value("Domain") != "none",
            _ => true,
        }
    }

    fn has_provisioned_iops(&self) -> bool {
        let storage_type = self.value("StorageType");
        let storage_type = storage_type.as_str().unwrap_or_default().to_lowercase();
        // A small gp3 volume has a fixed 3000, except on SQL Server.
        let is_adjustable_gp3 = self.now.text("StorageType") == "gp3"
            && (self.now.at("Iops").as_i64() > Some(3000)
                || self.now.text("Engine").starts_with("sqlserver"));
        storage_type.starts_with("io") || (storage_type == "gp3" && is_adjustable_gp3)
    }
}

/// The log exports to switch on and off, as a Modify call takes them.
pub fn logs_delta(wanted: &Value, current: &Value) -> Value {
    let only_in = |these: &Value, others: &Value| -> Vec<Value> {
        let others = json::items(others);
        json::items(these).iter().filter(|log| !others.contains(log)).cloned().collect()
    };
    json!({"EnableLogTypes": only_in(wanted, current), "DisableLogTypes": only_in(current, wanted)})
}

/// The members of a Modify call that give an option group these options and no others.
pub fn options_delta(wanted: &Value, current: &Value) -> Fields {
    let is_wanted = |name: &&str| {
        json::items(wanted)
            .iter()
            .any(|option| option.text("OptionName").eq_ignore_ascii_case(name))
    };
    let names = json::items(current).iter().map(|option| option.text("OptionName"));
    let surplus: Vec<_> = names.filter(|name| !is_wanted(name)).collect();

    let mut delta = json::fields(&json!({"OptionsToInclude": wanted, "OptionsToRemove": surplus}));
    delta.retain(|_, list| !json::is_empty(list));
    delta
}

/// The calls that give a subscription these sources and no others.
pub fn source_steps(name: &str, wanted: &Value, current: &Value) -> Vec<(&'static str, Value)> {
    let only_in = |action, these: &Value, others: &Value| -> Vec<_> {
        let is_there = |id: &Value| {
            json::items(others)
                .iter()
                .any(|other| other.to_string().eq_ignore_ascii_case(&id.to_string()))
        };
        let ids = json::items(these).iter().filter(|id| !is_there(id));
        ids.map(|id| (action, json!({"SubscriptionName": name, "SourceIdentifier": id}))).collect()
    };
    let added = only_in("AddSourceIdentifierToSubscription", wanted, current);
    [added, only_in("RemoveSourceIdentifierFromSubscription", current, wanted)].concat()
}

pub fn deletion_action(kind: &Kind) -> String {
    let removal = kind.attachment.and_then(|attachment| attachment.remove);
    removal.map_or_else(|| action("Delete", kind.resource), str::to_owned)
}

/// The input of the Delete call that the object asks for.
pub fn delete(kind: &Kind, object: &Object, name: &str) -> Fields {
    if kind.attachment.is_some() {
        return taken_by(&deletion_action(kind), attachment_input(kind, object, name));
    }
    let mut input = naming(kind.resource, name);
    if !kind.is_database() {
        return input;
    }

    let options = kind.conventions.deletion_options(kind, object);
    json::set(&mut input, "DeleteAutomatedBackups", options.delete_automated_backups.into());
    json::set(&mut input, "SkipFinalSnapshot", options.skip_final_snapshot.into());
    json::set(&mut input, "FinalDBSnapshotIdentifier", options.final_snapshot.into());
    input
}
