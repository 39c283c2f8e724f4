//! Aurora clusters.

use serde_json::{Value, json};

use super::{Call, parameter_group, snapshot, subnet_group, tags};
use crate::catalog::regions;
use crate::database::{self, changes, credentials, echo, echo_as, echo_within, network, version};
use crate::error::{Error, Result, ensure};
use crate::rds::Reply;
use crate::state::ResourceType::{Cluster, ClusterParameterGroup};
use crate::state::{Read, Resource, Settings, Write, links, settings};

const ZONES: usize = 3;
const SCALING: &str = "ServerlessV2ScalingConfiguration";

fn defaults() -> Settings {
    settings(json!({
        "AssociatedRoles": [], "DBClusterMembers": [], "DomainMemberships": [],
        "ReadReplicaIdentifiers": [],
        "AllocatedStorage": 1,
        "AutoMinorVersionUpgrade": true,
        "BackupRetentionPeriod": 1,
        "CopyTagsToSnapshot": false,
        "CrossAccountClone": false,
        "DatabaseInsightsMode": "standard",
        "DeletionProtection": false,
        "EngineMode": "provisioned",
        "HttpEndpointEnabled": false,
        "IAMDatabaseAuthenticationEnabled": false,
        "LocalWriteForwardingStatus": "disabled",
        "MultiAZ": false,
        "NetworkType": "IPV4",
    }))
}

pub fn create(call: &mut Call) -> Result<Reply> {
    let id = call.new_id(Cluster, "DBClusterIdentifier")?;
    let engine = version::requested_engine(call)?;
    ensure(engine.is_aurora(), || match engine.name {
        "mysql" | "postgres" => Error::not_implemented("Multi-AZ DB clusters"),
        name => Error::value(format!("Invalid DB engine for a cluster: {name}")),
    })?;

    let mut cluster = Resource::new(id, defaults());
    let settings = &mut cluster.settings;
    settings.set("DbClusterResourceId", database::new_resource_id(call, "cluster"));
    settings.set("Endpoint", call.account.address(&cluster.id.name, "cluster-"));
    settings.set("ReaderEndpoint", call.account.address(&cluster.id.name, "cluster-ro-"));
    settings.set("HostedZoneId", call.account.hosted_zone());
    settings.set("ClusterCreateTime", call.now.to_string());
    settings.set("Port", engine.port);
    settings.set("AvailabilityZones", completed_zones(call)?);
    version::initial(call, engine, settings)?;
    let subnets = call.text("DBSubnetGroupName").unwrap_or("default");
    settings.set("DBSubnetGroup", subnet_group::resolve(call, subnets)?.id.name.as_str());
    echo(call, settings, &["CharacterSetName", "DatabaseName"]);
    let password = credentials::initial(call, settings)?;
    if !settings.is_on("StorageEncrypted") {
        settings.set("StorageEncryptionType", "sse-rds");
    }
    apply_options(call, settings)?;
    password.store(&mut cluster);
    tags::apply(call, &mut cluster)?;

    let lasts = call.time_for("create-cluster");
    let mut created = Settings::new();
    for member in ["EarliestRestorableTime", "LatestRestorableTime"] {
        created.set(member, (call.now + lasts).to_string());
    }
    credentials::defer_secret(&mut cluster.settings, &mut created);
    cluster.then(call.now, "creating", lasts, created);
    let reply = call.show(&cluster);
    cluster.settings.set("ActivityStreamStatus", "stopped");
    call.writes.stored.push(cluster);
    Ok(reply)
}

pub fn modify(call: &mut Call) -> Result<Reply> {
    let current = call.subject(Cluster)?;
    changes::check_modifiable(current)?;
    let mut target = current.planned().into_owned();
    version::upgrade(call, &mut target, &current.committed())?;
    let password = credentials::apply(call, &mut target)?;
    apply_options(call, &mut target)?;

    let mut cluster = current.clone();
    changes::schedule(call, &mut cluster, &target, &password)?;
    Ok(call.store_and_show(cluster))
}

pub fn delete(call: &mut Call) -> Result<Reply> {
    let current = call.subject(Cluster)?;
    database::check_deletable(call, current)?;
    let members: Vec<_> = links::members(call.region, current).collect();
    ensure(members.iter().all(|member| member.is_being_deleted()), || {
        let message = format!("{} still has instances that are not being deleted.", current.id);
        Error::new("InvalidDBClusterStateFault", message)
    })?;
    snapshot::take_final(call, current)?;

    let mut cluster = current.clone();
    let status = if current.status() == "creating" { "creating" } else { "available" };
    let emptied = members.iter().filter_map(|member| member.busy_until()).max().unwrap_or(call.now);
    let lasts = (emptied - call.now) + call.time_for("delete-cluster");
    cluster.abandon_changes();
    cluster.then(call.now, status, call.time_for("before-deleting"), Settings::new());
    cluster.then(call.now, "deleting", lasts, Settings::new());
    Ok(call.store_and_show(cluster))
}

/// RDS fills the list up to three, and keeps it in an order of its own.
fn completed_zones(call: &mut Call) -> Result<Vec<String>> {
    let mut asked = call.texts("AvailabilityZones").unwrap_or_default();
    asked.sort_unstable();
    asked.dedup();
    ensure(asked.len() <= ZONES, || Error::value("A cluster has at most three zones."))?;
    asked.iter().try_for_each(|zone| network::check_zone(call, zone))?;

    let mut zones = regions::zones(call.account.region);
    call.dice().shuffle(&mut zones);
    zones.sort_by_key(|zone| !asked.contains(&zone.as_str()));
    zones.truncate(ZONES);
    call.dice().shuffle(&mut zones);
    Ok(zones)
}

fn apply_options(call: &mut Call, settings: &mut Settings) -> Result<()> {
    for member in ["AllocatedStorage", "DBClusterInstanceClass", "Iops", "PubliclyAccessible"] {
        ensure(call.get(member).is_none(), || {
            Error::combination(format!("{member} is not supported for Aurora clusters."))
        })?;
    }
    if let Some(mode) = call.text("EngineMode").filter(|mode| *mode != "provisioned") {
        return Err(Error::not_implemented(format!("the engine mode {mode}")));
    }
    for member in ["EnableGlobalWriteForwarding", "EnableLocalWriteForwarding"] {
        ensure(!call.is_on(member), || Error::not_implemented(member))?;
    }
    database::apply_common(call, settings)?;
    echo_within(call, settings, "BackupRetentionPeriod", 1..=35)?;
    echo_within(call, settings, "BacktrackWindow", 0..=259_200)?;
    echo_as(call, settings, "EnableHttpEndpoint", "HttpEndpointEnabled");
    if let Some(port) = network::port(call, "Port")? {
        settings.set("Port", port);
    }
    database::echo_one_of(call, settings, "StorageType", &["aurora", "aurora-iopt1"])?;
    if settings.text("StorageType") == "aurora" {
        settings.remove("StorageType");
    }
    let group = version::parameter_group(call, ClusterParameterGroup, settings)?;
    if let Some(name) = group.filter(|name| name != parameter_group::attached(settings)) {
        settings.set("DBClusterParameterGroup", name);
        links::members_await_reboot(settings);
    }
    apply_scaling(call, settings)
}

fn apply_scaling(call: &mut Call, cluster: &mut Settings) -> Result<()> {
    const PAUSE: &str = "SecondsUntilAutoPause";
    let Some(Value::Object(asked)) = call.get(SCALING) else { return Ok(()) };
    let mut scaling = settings(cluster.at(SCALING).clone());
    scaling.extend(asked.clone());

    let capacity = |member| {
        let in_half_steps = |units: &f64| (0.0..=256.0).contains(units) && units % 0.5 == 0.0;
        scaling.at(member).as_f64().filter(in_half_steps)
    };
    let range = capacity("MinCapacity").zip(capacity("MaxCapacity"));
    let (least, _) =
        range.filter(|(least, most)| least <= most && *most >= 1.0).ok_or_else(|| {
            Error::value(format!("{SCALING} needs a range within 0 to 256, in steps of 0.5."))
        })?;
    if least == 0.0 {
        scaling.entry(PAUSE).or_insert(300.into());
    } else {
        ensure(!asked.contains_key(PAUSE), || {
            Error::combination(format!("{PAUSE} needs a MinCapacity of 0."))
        })?;
        scaling.remove(PAUSE);
    }
    cluster.set(SCALING, scaling);
    Ok(())
}
