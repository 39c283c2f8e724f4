//! An instance in an Aurora cluster, which owns many of the instance's settings.

use serde_json::Value;

use crate::actions::{Call, subnet_group};
use crate::catalog::engines::Engine;
use crate::database::{self, network};
use crate::error::{Error, Result, ensure};
use crate::state::ResourceType::Cluster;
use crate::state::{Read, Settings, Write, links};

/// ModifyDBInstance refuses these even at their current value.
const NEVER_MODIFIED: [&str; 12] = [
    "AllocatedStorage",
    "BackupRetentionPeriod",
    "CloudwatchLogsExportConfiguration",
    "DBPortNumber",
    "DatabaseInsightsMode",
    "DeletionProtection",
    "EnableIAMDatabaseAuthentication",
    "EngineVersion",
    "ManageMasterUserPassword",
    "MasterUserPassword",
    "PreferredBackupWindow",
    "VpcSecurityGroupIds",
];

fn belongs_to_cluster(member: &str) -> Error {
    Error::combination(format!(
        "{member} belongs to the cluster of this instance. Set it with the ModifyDbCluster API."
    ))
}

pub fn join(call: &mut Call, settings: &mut Settings, engine: &Engine, name: &str) -> Result<()> {
    let cluster = call.region.get(Cluster, name).ok_or_else(|| Cluster.not_found(name))?;
    ensure(!cluster.is_being_deleted(), || database::not_available(cluster))?;
    ensure(cluster.settings.text("Engine") == engine.name, || {
        Error::combination(format!("The engine {} is not that of {}.", engine.name, cluster.id))
    })?;
    settings.set("Engine", engine.name);
    settings.set("DBClusterIdentifier", cluster.id.name.as_str());
    settings.set("AllocatedStorage", 1);
    settings.set("PromotionTier", 1);
    settings.set("PubliclyAccessible", false);
    links::inherit(settings, &cluster.settings);

    let group = subnet_group::resolve(call, cluster.settings.text("DBSubnetGroup"))?;
    settings.set("DBSubnetGroup", links::embedded(&group));
    let zones = cluster.settings.items("AvailabilityZones").iter().filter_map(Value::as_str);
    settings.set("AvailabilityZone", network::pick_zone(call, zones.collect()));
    check_agreement(call, settings)
}

pub fn refuse_cluster_settings(call: &mut Call, settings: &Settings) -> Result<()> {
    match NEVER_MODIFIED.into_iter().find(|member| call.get(member).is_some()) {
        Some(member) => Err(belongs_to_cluster(member)),
        None => check_agreement(call, settings),
    }
}

/// The call may repeat what the cluster has decided, but not contradict it: a guess.
fn check_agreement(call: &mut Call, settings: &Settings) -> Result<()> {
    let sorted = |list: &Value| {
        let mut items = list.as_array().cloned().unwrap_or_default();
        items.sort_by_key(Value::to_string);
        items
    };
    for member in call.given() {
        let decided = match member {
            "Port" => settings["Endpoint"]["Port"].clone(),
            "DBSubnetGroupName" => settings["DBSubnetGroup"]["DBSubnetGroupName"].clone(),
            "EnableCloudwatchLogsExports" => settings.at("EnabledCloudwatchLogsExports").clone(),
            "EnableIAMDatabaseAuthentication" => {
                settings.at("IAMDatabaseAuthenticationEnabled").clone()
            }
            "VpcSecurityGroupIds" => {
                let groups = settings.items("VpcSecurityGroups").iter();
                groups.map(|group| group["VpcSecurityGroupId"].clone()).collect()
            }
            "ManageMasterUserPassword" => false.into(),
            "AllocatedStorage"
            | "BackupRetentionPeriod"
            | "CharacterSetName"
            | "DBName"
            | "DeletionProtection"
            | "EngineVersion"
            | "Iops"
            | "KmsKeyId"
            | "MasterUserPassword"
            | "MasterUserSecretKmsKeyId"
            | "MasterUsername"
            | "MaxAllocatedStorage"
            | "MultiAZ"
            | "PreferredBackupWindow"
            | "StorageEncrypted"
            | "StorageThroughput"
            | "StorageType" => settings.at(member).clone(),
            _ => continue,
        };
        let agrees = match (call.get(member).unwrap_or(&Value::Null), decided.as_str()) {
            (Value::String(key), Some(arn)) if member == "KmsKeyId" => {
                call.account.key_arn(key)? == arn
            }
            (Value::String(asked), Some(has)) => {
                let is_prefix = member == "EngineVersion" && has.starts_with(&format!("{asked}."));
                is_prefix || asked.eq_ignore_ascii_case(has)
            }
            (asked @ Value::Array(_), _) => sorted(asked) == sorted(&decided),
            (asked, _) => *asked == decided,
        };
        ensure(agrees, || belongs_to_cluster(member))?;
    }
    Ok(())
}
