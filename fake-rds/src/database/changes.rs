//! When a modification takes effect: at once, through a transition, or in the maintenance window.

use std::time::Duration;

use serde_json::{Value, json};

use super::credentials::Password;
use super::version::{engine_of, family_of};
use super::{not_available, windows};
use crate::actions::{Call, parameter_group};
use crate::catalog::timings;
use crate::dice::Dice;
use crate::error::{Error, Result, ensure};
use crate::state::ResourceType::{self, Cluster, Instance};
use crate::state::{PASSWORD, Read, Resource, Settings, Write};
use crate::time::Time;

#[derive(PartialEq)]
enum Timing {
    /// The reply already shows the new value.
    AtOnce,
    /// It starts by itself, whatever `ApplyImmediately` says.
    Soon,
    /// It waits for the window, unless `ApplyImmediately` is true.
    Window,
}

pub const STORAGE: [&str; 4] = ["AllocatedStorage", "Iops", "StorageThroughput", "StorageType"];

fn timing(of: ResourceType, member: &str, old: &Value, new: &Value) -> Timing {
    match member {
        "BackupRetentionPeriod" if of == Instance && (old == 0 || new == 0) => Timing::Window,
        "AutoMinorVersionUpgrade"
        | "BacktrackWindow"
        | "BackupRetentionPeriod"
        | "CopyTagsToSnapshot"
        | "DBClusterMembers"
        | "DBClusterParameterGroup"
        | "DeletionProtection"
        | "EngineLifecycleSupport"
        | "HttpEndpointEnabled"
        | "MaxAllocatedStorage"
        | "PreferredBackupWindow"
        | "PreferredMaintenanceWindow"
        | "PromotionTier" => Timing::AtOnce,
        "CACertificateIdentifier"
        | "CertificateDetails"
        | "DBInstanceClass"
        | "DedicatedLogVolume"
        | "EngineVersion"
        | "IAMDatabaseAuthenticationEnabled"
        | "LicenseModel"
        | "MultiAZ"
        | "NetworkType"
        | "SecondaryAvailabilityZone" => Timing::Window,
        _ if STORAGE.contains(&member) => Timing::Window,
        _ => Timing::Soon,
    }
}

/// Which other statuses refuse a modification is a guess.
pub fn check_modifiable(database: &Resource) -> Result<()> {
    let accepts = matches!(database.status(), "available" | "backing-up" | "storage-optimization");
    ensure(accepts && !database.is_being_deleted(), || not_available(database))
}

/// Sets the database on its way to `target`, which started as its planned settings. So sending the
/// current value withdraws a queued change, and `ApplyImmediately` releases all that is queued.
pub fn schedule(
    call: &mut Call,
    database: &mut Resource,
    target: &Settings,
    password: &Password,
) -> Result<()> {
    let of = database.id.resource_type;
    let immediately = call.is_on("ApplyImmediately");
    let is_setting = |member: &str| {
        ![of.identifier_member(), "ApplyImmediately", "AllowMajorVersionUpgrade"].contains(&member)
    };
    let names_a_setting = call.given().any(is_setting);
    ensure(names_a_setting || immediately, || {
        Error::combination("No modifications were requested")
    })?;

    let committed = database.committed().into_owned();
    let (mut starting, mut queued) = (Settings::new(), Settings::new());
    let members = target.keys().chain(committed.keys().filter(|old| !target.contains_key(*old)));
    for member in members.filter(|member| target.get(*member) != committed.get(*member)) {
        let new = target.at(member).clone();
        let is_moving = database.phases.iter().any(|phase| phase.settings.contains_key(member));
        match timing(of, member, committed.at(member), &new) {
            Timing::AtOnce if !is_moving => database.settings.set(member, new),
            Timing::Window if !immediately => drop(queued.insert(member.clone(), new)),
            _ => drop(starting.insert(member.clone(), new)),
        }
    }
    password.store(database);
    let resets = database.phases.iter().any(|phase| phase.settings.contains_key(PASSWORD));
    if matches!(password, Password::Set(_)) && !resets {
        starting.insert(PASSWORD.to_owned(), Value::Null);
    }
    database.window_opens =
        windows::next_maintenance(&database.settings, call.now).filter(|_| !queued.is_empty());
    database.queued = queued;

    // Even a modification that changes nothing takes an instance through `modifying` (reported).
    let is_idle = database.phases.is_empty();
    let is_needless = of == Instance && immediately && names_a_setting && *target == committed;
    if is_idle && (is_needless || !starting.is_empty()) {
        database.then(call.now, "available", call.time_for("before-modifying"), Settings::new());
        if starting.is_empty() {
            database.then(call.now, "modifying", call.time_for("modify"), Settings::new());
        }
    }
    start(database, starting, call.now, call.dice());
    Ok(())
}

pub fn open_window(database: &mut Resource, now: Time, dice: &mut Dice) {
    database.window_opens = None;
    let queued = std::mem::take(&mut database.queued);
    start(database, queued, now, dice);
}

/// The status under which a member changes, and the entry in the table of timings.
fn phase_of(of: ResourceType, member: &str) -> (&'static str, &'static str) {
    match member {
        PASSWORD | "MasterUserSecret" => ("resetting-master-credentials", "reset-password"),
        "EngineVersion" | "OptionGroupMemberships" => ("upgrading", "upgrade"),
        "IAMDatabaseAuthenticationEnabled" => ("configuring-iam-database-auth", "configure"),
        _ if of == Cluster => ("modifying", "modify"),
        "EnabledCloudwatchLogsExports" => ("configuring-log-exports", "configure"),
        _ if member.contains("Monitoring") => ("configuring-enhanced-monitoring", "configure"),
        _ if member.contains("Insights") => ("configuring-performance-insights", "configure"),
        "DBInstanceClass" | "MultiAZ" | "SecondaryAvailabilityZone" => {
            ("modifying", "modify-class")
        }
        _ if STORAGE.contains(&member) => ("modifying", "modify-storage"),
        _ => ("modifying", "modify"),
    }
}

fn start(database: &mut Resource, mut changes: Settings, now: Time, dice: &mut Dice) {
    let of = database.id.resource_type;
    follow_upgrade(database, &mut changes);
    let mut phases: Vec<((&str, &str), Settings)> = Vec::new();
    for (member, value) in changes {
        let phase = phase_of(of, &member);
        match phases.iter_mut().find(|(planned, _)| *planned == phase) {
            Some((_, settings)) => drop(settings.insert(member, value)),
            None => phases.push((phase, Settings::from_iter([(member, value)]))),
        }
    }
    if phases.iter().any(|((_, timing), _)| *timing == "modify-storage") {
        phases.push((("storage-optimization", "storage-optimization"), Settings::new()));
    }
    for ((status, timing), settings) in phases {
        let lasts = Duration::from_millis(dice.within(timings::millis(timing)));
        database.then(now, status, lasts, settings);
    }
}

/// A major upgrade moves a database from the old family's default groups to the new one's.
fn follow_upgrade(database: &Resource, changes: &mut Settings) {
    let Some(version) = changes.get("EngineVersion").and_then(Value::as_str) else { return };
    let before = database.committed();
    let engine = engine_of(&before);
    let (family, options) = (engine.family(version), engine.default_option_group(version));
    if family == family_of(&before) {
        return;
    }
    let default = format!("default.{family}");
    let follows = parameter_group::attached(&before).starts_with("default.")
        && parameter_group::attached(changes).is_empty();
    if database.id.resource_type == Instance {
        let membership = json!([{"OptionGroupName": options, "Status": "in-sync"}]);
        changes.set("OptionGroupMemberships", membership);
        let group = json!([{"DBParameterGroupName": default, "ParameterApplyStatus": "in-sync"}]);
        changes.extend(follows.then(|| ("DBParameterGroups".to_owned(), group)));
    } else if follows {
        changes.set("DBClusterParameterGroup", default);
    }
}
