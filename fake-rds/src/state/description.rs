//! A resource as replies show it, with the changes that are under way or queued.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{PASSWORD, Read, Resource, ResourceType, Settings, Write, settings};
use crate::account::scramble;
use crate::request::MASK;

const PENDING_ON_BOTH: [&str; 4] =
    ["BackupRetentionPeriod", "EngineVersion", "IAMDatabaseAuthenticationEnabled", "StorageType"];
const PENDING_ON_INSTANCES: [&str; 8] = [
    "AllocatedStorage",
    "CACertificateIdentifier",
    "DBInstanceClass",
    "DedicatedLogVolume",
    "Iops",
    "LicenseModel",
    "MultiAZ",
    "StorageThroughput",
];

impl Resource {
    pub fn describe(&self, seed: u64) -> Value {
        let mut shown = self.settings.clone();
        if let Some(member) = self.id.resource_type.status_member() {
            shown.set(member, self.status());
            shown.set("TagList", self.tag_list(seed));
        }
        if matches!(self.id.resource_type, ResourceType::Instance | ResourceType::Cluster) {
            self.show_upcoming(&mut shown);
        }
        shown.into()
    }

    /// The whole reply to a Describe by identifier. Most polls find nothing changed, and share it.
    pub fn describe_alone(&self, seed: u64) -> Arc<Value> {
        let reply = || {
            let list = (self.id.resource_type.plural(), vec![self.describe(seed)]);
            Arc::new(Value::from_iter([list]))
        };
        self.described.0.get_or_init(reply).clone()
    }

    pub fn tag_list(&self, seed: u64) -> Value {
        let mut tags: Vec<_> = self.tags.iter().collect();
        scramble(seed, &mut tags, |(key, _)| key);
        tags.into_iter().map(|(key, value)| json!({"Key": key, "Value": value})).collect()
    }

    fn show_upcoming(&self, shown: &mut Settings) {
        let changes = self.phases.iter().map(|phase| &phase.settings).chain([&self.queued]);
        let upcoming: Settings = changes.flatten().map(|(k, v)| (k.clone(), v.clone())).collect();

        let pending = self.pending_values(&upcoming);
        if self.id.resource_type == ResourceType::Instance || !pending.is_empty() {
            shown.set("PendingModifiedValues", pending);
        }
        if let Some(groups) = upcoming.get("DBParameterGroups") {
            let mut groups = groups.clone();
            groups[0]["ParameterApplyStatus"] = "applying".into();
            shown.set("DBParameterGroups", groups);
        }
        if upcoming.contains_key("VpcSecurityGroups") {
            let (old, new) =
                (self.settings.items("VpcSecurityGroups"), upcoming.items("VpcSecurityGroups"));
            let marked = |group: &Value, others: &[Value], status: &str| {
                let status = if others.contains(group) { "active" } else { status };
                json!({"VpcSecurityGroupId": group["VpcSecurityGroupId"], "Status": status})
            };
            let kept = old.iter().map(|group| marked(group, new, "removing"));
            let added = new.iter().filter(|group| !old.contains(group));
            let groups = kept.chain(added.map(|group| marked(group, old, "adding")));
            shown.set("VpcSecurityGroups", groups.collect::<Value>());
        }
    }

    fn pending_values(&self, upcoming: &Settings) -> Settings {
        let is_instance = self.id.resource_type == ResourceType::Instance;
        let mut pending = Settings::new();
        let own = PENDING_ON_INSTANCES.iter().filter(|_| is_instance);
        for member in PENDING_ON_BOTH.iter().chain(own) {
            pending.set(member, upcoming.at(member).clone());
        }
        if upcoming.get("StorageType") == Some(&Value::Null) {
            pending.set("StorageType", "aurora");
        }
        if upcoming.contains_key(PASSWORD) {
            pending.set(PASSWORD, MASK);
        }
        if is_instance && self.settings.contains_key("Endpoint") {
            pending.set("Port", upcoming.at("Endpoint")["Port"].clone());
        }
        const LOGS: &str = "EnabledCloudwatchLogsExports";
        if upcoming.contains_key(LOGS) {
            let (old, new) = (self.settings.items(LOGS), upcoming.items(LOGS));
            let only_in = |these: &[Value], others: &[Value]| -> Vec<Value> {
                these.iter().filter(|log| !others.contains(log)).cloned().collect()
            };
            let mut logs = settings(
                json!({"LogTypesToEnable": only_in(new, old), "LogTypesToDisable": only_in(old, new)}),
            );
            logs.retain(|_, types| types != &json!([]));
            pending.set("PendingCloudwatchLogsExports", logs);
        }
        pending
    }
}
