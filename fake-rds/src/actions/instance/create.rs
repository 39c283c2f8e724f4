//! CreateDBInstance: the defaults, and the moment at which each appears.

use std::time::Duration;

use serde_json::{Value, json};

use super::{is_member, member, options, storage};
use crate::actions::{Call, subnet_group, tags};
use crate::catalog::engines::Engine;
use crate::database::credentials::{self, Password};
use crate::database::{self, echo, echo_one_of, network, version};
use crate::error::{Error, Result, ensure};
use crate::rds::Reply;
use crate::state::ResourceType::Instance;
use crate::state::{PASSWORD, Read, Resource, Settings, Write, links, settings};

const CERTIFICATE_LIFE: Duration = Duration::from_hours(365 * 24);

fn defaults(engine: &Engine) -> Settings {
    settings(json!({
        "AssociatedRoles": [], "DBSecurityGroups": [], "DomainMemberships": [],
        "ReadReplicaDBInstanceIdentifiers": [],
        "AutoMinorVersionUpgrade": true,
        "BackupRetentionPeriod": 1,
        "BackupTarget": "region",
        "CACertificateIdentifier": "rds-ca-rsa2048-g1",
        "CopyTagsToSnapshot": false,
        "CustomerOwnedIpEnabled": false,
        "DatabaseInsightsMode": "standard",
        "DbInstancePort": 0,
        "DedicatedLogVolume": false,
        "DeletionProtection": false,
        "IAMDatabaseAuthenticationEnabled": false,
        "LicenseModel": engine.licence,
        "MonitoringInterval": 0,
        "MultiAZ": false,
        "NetworkType": "IPV4",
        "PerformanceInsightsEnabled": false,
        "StorageThroughput": 0,
    }))
}

pub fn create(call: &mut Call) -> Result<Reply> {
    let id = call.new_id(Instance, "DBInstanceIdentifier")?;
    let engine = version::requested_engine(call)?;
    let mut instance = Resource::new(id, defaults(engine));
    let settings = &mut instance.settings;
    settings.set("DbiResourceId", database::new_resource_id(call, "db"));
    let endpoint = json!({
        "Address": call.account.address(&instance.id.name, ""),
        "HostedZoneId": call.account.hosted_zone(),
    });
    settings.set("Endpoint", endpoint);

    let password = match call.text("DBClusterIdentifier") {
        Some(cluster) => {
            member::join(call, settings, engine, cluster).map(|()| Password::Unchanged)
        }
        None => stand_alone(call, settings, engine),
    }?;
    if let Some(zone) = call.text("AvailabilityZone") {
        network::check_zone(call, zone)?;
        ensure(!call.is_on("MultiAZ"), || {
            Error::combination("A Multi-AZ instance cannot be given an AvailabilityZone.")
        })?;
        settings.set("AvailabilityZone", zone);
    }
    echo_one_of(call, settings, "BackupTarget", &["region", "local", "outposts"])?;
    let option_group = engine.default_option_group(settings.text("EngineVersion"));
    let membership = json!([{"OptionGroupName": option_group, "Status": "in-sync"}]);
    settings.set("OptionGroupMemberships", membership);
    options::apply(call, settings)?;

    password.store(&mut instance);
    tags::apply(call, &mut instance)?;
    plan_creation(call, &mut instance, &password);
    let reply = call.show(&instance);
    if !is_member(&instance.settings) {
        instance.settings.set("ActivityStreamStatus", "stopped");
    }
    call.writes.stored.push(instance);
    Ok(reply)
}

fn stand_alone<'a>(
    call: &mut Call<'a>,
    settings: &mut Settings,
    engine: &Engine,
) -> Result<Password<'a>> {
    ensure(!engine.is_aurora(), || {
        Error::combination(format!("An {} instance needs a DBClusterIdentifier.", engine.name))
    })?;
    version::initial(call, engine, settings)?;
    storage::initial(call, settings)?;
    settings["Endpoint"]["Port"] = network::port(call, "Port")?.unwrap_or(engine.port).into();

    let name = call.text("DBSubnetGroupName").unwrap_or("default");
    let group = subnet_group::resolve(call, name)?;
    settings.set("DBSubnetGroup", links::embedded(&group));
    settings.set("PubliclyAccessible", group.id.is_default());
    settings.set("AvailabilityZone", network::pick_zone(call, subnet_group::zones(&group)));

    match engine.product() {
        "oracle" => {
            settings.set("DBName", call.text("DBName").unwrap_or("ORCL").to_ascii_uppercase());
            settings.set("CharacterSetName", "AL32UTF8");
            settings.set("NcharCharacterSetName", "AL16UTF16");
        }
        "sqlserver" => settings.set("CharacterSetName", "SQL_Latin1_General_CP1_CI_AS"),
        _ => settings.set("DBName", call.text("DBName")),
    }
    ensure(engine.product() != "sqlserver" || call.text("DBName").is_none(), || {
        Error::value(format!("DBName must be null for engine: {}", engine.name))
    })?;
    echo(call, settings, &["CharacterSetName", "NcharCharacterSetName", "Timezone"]);
    credentials::initial(call, settings)
}

/// Takes out of the description what RDS shows only later, and lays out the statuses.
fn plan_creation(call: &mut Call, instance: &mut Resource, password: &Password) {
    let now = call.now;
    let mut later = |members: &[&str]| -> Settings {
        members.iter().filter_map(|member| instance.settings.remove_entry(*member)).collect()
    };
    let placed =
        if call.text("AvailabilityZone").is_some() { &[][..] } else { &["AvailabilityZone"] };
    let placed = later(placed);
    let mut created = later(&["Endpoint", "SecondaryAvailabilityZone"]);
    let monitored = later(&["EnhancedMonitoringResourceArn"]);

    let in_cluster = is_member(&instance.settings);
    let lasts = call.time_for(if in_cluster { "create-member" } else { "create-instance" });
    let mut certificate = instance.settings.at("CertificateDetails").clone();
    certificate["ValidTill"] = (now + lasts + CERTIFICATE_LIFE).to_string().into();
    created.set("CertificateDetails", certificate);
    created.set("InstanceCreateTime", (now + lasts).to_string());
    credentials::defer_secret(&mut instance.settings, &mut created);
    if matches!(password, Password::Set(_)) {
        created.insert(PASSWORD.to_owned(), Value::Null);
    }
    instance.then(now, "creating", lasts / 4, placed);
    instance.then(now, "creating", lasts - lasts / 4, created);

    if !monitored.is_empty() {
        instance.then(
            now,
            "configuring-enhanced-monitoring",
            call.time_for("configure"),
            monitored,
        );
    }
    if in_cluster {
        return;
    }
    if instance.settings.contains_key("EnabledCloudwatchLogsExports") {
        instance.then(now, "configuring-log-exports", call.time_for("configure"), Settings::new());
    }
    if instance.settings.number("BackupRetentionPeriod") > 0 {
        // The first `available` is not always the last (reported).
        if call.dice().one_in(3) {
            instance.then(now, "available", call.time_for("available-briefly"), Settings::new());
        }
        let lasts = call.time_for("first-backup");
        let restorable = (instance.busy_until().unwrap_or(now) + lasts).to_string();
        instance.then(
            now,
            "backing-up",
            lasts,
            settings(json!({"LatestRestorableTime": restorable})),
        );
    }
}
