//! What one resource shows of another: a cluster its members, a member its cluster's settings, an
//! instance its subnet group.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::ResourceType::{Cluster, Instance, SubnetGroup};
use super::{Read, Region, Resource, Settings, Write};

/// Members that an Aurora instance takes from its cluster under the same name.
const INHERITED: [&str; 10] = [
    "BackupRetentionPeriod",
    "EnabledCloudwatchLogsExports",
    "EngineLifecycleSupport",
    "EngineVersion",
    "IAMDatabaseAuthenticationEnabled",
    "KmsKeyId",
    "MasterUsername",
    "PreferredBackupWindow",
    "StorageEncrypted",
    "VpcSecurityGroups",
];

pub fn inherit(member: &mut Settings, cluster: &Settings) {
    for name in INHERITED {
        member.set(name, cluster.at(name).clone());
    }
    member.set("DBName", cluster.at("DatabaseName").clone());
    member.set("StorageType", cluster.at("StorageType").as_str().unwrap_or("aurora"));
    if let Some(endpoint) = member.get_mut("Endpoint") {
        endpoint["Port"] = cluster.at("Port").clone();
    }
}

/// A subnet group as an instance shows it.
pub fn embedded(subnet_group: &Resource) -> Settings {
    let mut shown = subnet_group.settings.clone();
    shown.remove("DBSubnetGroupArn");
    shown.remove("SupportedNetworkTypes");
    shown
}

pub fn members<'a>(
    region: &'a Region,
    cluster: &'a Resource,
) -> impl Iterator<Item = &'a Resource> {
    let listed = cluster.settings.items("DBClusterMembers").iter();
    listed.filter_map(|member| region.get(Instance, member.text("DBInstanceIdentifier")))
}

/// The other resources as they must now read. `region` already has `changed`, or has lost it.
pub fn follow(region: &Region, changed: &Resource) -> Vec<Resource> {
    let mut updates = Vec::new();
    let mut update = |other: &Resource, edit: &dyn Fn(&mut Resource)| {
        let mut edited = other.clone();
        edit(&mut edited);
        if edited != *other {
            updates.push(edited);
        }
    };
    match changed.id.resource_type {
        Cluster => members(region, changed).for_each(|member| {
            update(member, &|member| {
                inherit(&mut member.settings, &changed.settings);
                let unborn =
                    member.phases.iter_mut().filter_map(|p| p.settings.get_mut("Endpoint"));
                unborn.for_each(|endpoint| endpoint["Port"] = changed.settings.at("Port").clone());
            });
        }),
        Instance => {
            if let Some(cluster) = region.get(Cluster, changed.settings.text("DBClusterIdentifier"))
            {
                update(cluster, &|cluster| relist(region, cluster, changed));
            }
        }
        SubnetGroup => {
            let uses_it = |instance: &&Resource| {
                instance.settings.at("DBSubnetGroup").text("DBSubnetGroupName") == changed.id.name
            };
            for instance in region.all(Instance).filter(uses_it) {
                update(instance, &|it| it.settings.set("DBSubnetGroup", embedded(changed)));
            }
        }
        _ => {}
    }
    updates
}

/// The oldest member is the writer.
fn relist(region: &Region, cluster: &mut Resource, changed: &Resource) {
    let mut entries = cluster.settings.items("DBClusterMembers").to_vec();
    if !entries.iter().any(|entry| entry.text("DBInstanceIdentifier") == changed.id.name) {
        entries.push(json!({
            "DBInstanceIdentifier": changed.id.name,
            "DBClusterParameterGroupStatus": "in-sync",
        }));
    }
    let mut zones = BTreeSet::new();
    let mut listed: Vec<Value> = Vec::new();
    for mut entry in entries {
        let Some(member) = region.get(Instance, entry.text("DBInstanceIdentifier")) else {
            continue;
        };
        entry["IsClusterWriter"] = listed.is_empty().into();
        entry["PromotionTier"] = member.settings.number("PromotionTier").into();
        zones.extend(member.settings.at("AvailabilityZone").as_str());
        listed.push(entry);
    }
    cluster.settings.set("MultiAZ", zones.len() > 1);
    cluster.settings.set("DBClusterMembers", listed);
}

/// Marks every member of a cluster as waiting for a reboot.
pub fn members_await_reboot(cluster: &mut Settings) {
    let members = cluster.get_mut("DBClusterMembers").and_then(Value::as_array_mut);
    for member in members.into_iter().flatten() {
        member["DBClusterParameterGroupStatus"] = "pending-reboot".into();
    }
}
