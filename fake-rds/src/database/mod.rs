//! What instances and clusters have in common. Create and Modify share these rules: each checks
//! some members of the call and writes the outcome into a description.

pub mod changes;
pub mod credentials;
pub mod monitoring;
pub mod network;
pub mod version;
pub mod windows;

use std::ops::RangeInclusive;

use crate::actions::Call;
use crate::error::{Error, Result, ensure};
use crate::state::{Read, Resource, ResourceType, Settings, Write};

/// Copies members that read back as they were sent.
pub fn echo(call: &mut Call, settings: &mut Settings, members: &[&str]) {
    members.iter().for_each(|member| echo_as(call, settings, member, member));
}

pub fn echo_as(call: &mut Call, settings: &mut Settings, member: &str, reads_as: &str) {
    if let Some(value) = call.get(member) {
        settings.set(reads_as, value.clone());
    }
}

pub fn number_within(
    call: &mut Call,
    member: &str,
    range: RangeInclusive<i64>,
) -> Result<Option<i64>> {
    let number = call.number(member);
    ensure(number.is_none_or(|number| range.contains(&number)), || {
        Error::value(format!("{member} must be from {} to {}.", range.start(), range.end()))
    })?;
    Ok(number)
}

pub fn echo_within(
    call: &mut Call,
    settings: &mut Settings,
    member: &str,
    range: RangeInclusive<i64>,
) -> Result<()> {
    if let Some(number) = number_within(call, member, range)? {
        settings.set(member, number);
    }
    Ok(())
}

/// Case does not matter, and the value reads back as `choices` spell it.
pub fn echo_one_of(
    call: &mut Call,
    settings: &mut Settings,
    member: &str,
    choices: &[&str],
) -> Result<()> {
    let Some(asked) = call.text(member) else { return Ok(()) };
    let choice =
        choices.iter().find(|choice| choice.eq_ignore_ascii_case(asked)).ok_or_else(|| {
            Error::value(format!("{member} must be one of {}, not {asked}.", choices.join(", ")))
        })?;
    settings.set(member, *choice);
    Ok(())
}

/// The settings that every database takes in the same way.
pub fn apply_common(call: &mut Call, settings: &mut Settings) -> Result<()> {
    echo(call, settings, &["AutoMinorVersionUpgrade", "CopyTagsToSnapshot", "DeletionProtection"]);
    echo_as(call, settings, "EnableIAMDatabaseAuthentication", "IAMDatabaseAuthenticationEnabled");
    echo_one_of(call, settings, "NetworkType", &["IPV4", "DUAL"])?;
    let support = ["open-source-rds-extended-support", "open-source-rds-extended-support-disabled"];
    echo_one_of(call, settings, "EngineLifecycleSupport", &support)?;
    windows::apply(call, settings)?;
    network::apply_security_groups(call, settings)?;
    monitoring::apply(call, settings)
}

pub fn new_resource_id(call: &mut Call, prefix: &str) -> String {
    format!("{prefix}-{}", call.dice().text(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 26))
}

fn wrong_state(database: &Resource, why: &str) -> Error {
    let code = match database.id.resource_type {
        ResourceType::Cluster => "InvalidDBClusterStateFault",
        _ => "InvalidDBInstanceState",
    };
    Error::new(code, format!("{} {why}", database.id))
}

pub fn not_available(database: &Resource) -> Error {
    let status = if database.is_being_deleted() { "deleting" } else { database.status() };
    wrong_state(database, &format!("is not available: it is {status}. Try your request later."))
}

/// The checks that every deletion starts with.
pub fn check_deletable(call: &mut Call, database: &Resource) -> Result<()> {
    ensure(!database.is_being_deleted(), || wrong_state(database, "is already being deleted."))?;
    ensure(!database.settings.is_on("DeletionProtection"), || {
        Error::combination(format!(
            "Cannot delete protected {}, please disable deletion protection and try again.",
            database.id
        ))
    })?;
    ensure(call.flag("DeleteAutomatedBackups") != Some(false), || {
        Error::not_implemented("retained automated backups (DeleteAutomatedBackups false)")
    })
}
