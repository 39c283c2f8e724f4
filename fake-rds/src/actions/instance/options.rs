//! The settings that CreateDBInstance and ModifyDBInstance both take, apart from storage.

use serde_json::json;

use crate::account::ACCOUNT;
use crate::actions::{Call, parameter_group};
use crate::catalog::regions;
use crate::database::{self, echo, echo_one_of, echo_within, network, version};
use crate::error::{Error, Result, ensure};
use crate::state::ResourceType::ParameterGroup;
use crate::state::{Read, Settings, Write};

const AUTHORITIES: [&str; 4] =
    ["rds-ca-rsa2048-g1", "rds-ca-rsa4096-g1", "rds-ca-ecc384-g1", "rds-ca-2019"];

pub fn apply(call: &mut Call, settings: &mut Settings) -> Result<()> {
    database::apply_common(call, settings)?;
    echo(call, settings, &["DedicatedLogVolume", "MultiAZ", "PubliclyAccessible"]);
    echo_within(call, settings, "BackupRetentionPeriod", 0..=35)?;
    echo_within(call, settings, "PromotionTier", 0..=15)?;
    ensure(!call.is_on("EnableCustomerOwnedIp"), || Error::not_implemented("RDS on Outposts"))?;
    class_and_licence(call, settings)?;
    certificate(call, settings)?;
    groups(call, settings)?;
    derive(call, settings);
    Ok(())
}

fn class_and_licence(call: &mut Call, settings: &mut Settings) -> Result<()> {
    let engine = version::engine_of(settings);
    if let Some(class) = call.text("DBInstanceClass") {
        ensure(engine.offers_class(class), || {
            Error::value(format!("Invalid DB instance class for {}: {class}", engine.name))
        })?;
        settings.set("DBInstanceClass", class);
    }
    let licences = match engine.product() {
        "oracle" | "sqlserver" => &["bring-your-own-license", "license-included"][..],
        "db2" => &["bring-your-own-license", "marketplace-license"],
        _ => &[engine.licence],
    };
    echo_one_of(call, settings, "LicenseModel", licences)
}

fn certificate(call: &mut Call, settings: &mut Settings) -> Result<()> {
    echo_one_of(call, settings, "CACertificateIdentifier", &AUTHORITIES)
        .map_err(|error| Error::new("CertificateNotFound", error.message))?;
    let authority = settings.at("CACertificateIdentifier").clone();
    settings.entry("CertificateDetails").or_insert(json!({}))["CAIdentifier"] = authority;
    Ok(())
}

fn groups(call: &mut Call, settings: &mut Settings) -> Result<()> {
    let group = version::parameter_group(call, ParameterGroup, settings)?;
    let current = parameter_group::attached(settings);
    if let Some(name) = group.filter(|name| name != current) {
        let status = if current.is_empty() { "in-sync" } else { "pending-reboot" };
        let groups = json!([{"DBParameterGroupName": name, "ParameterApplyStatus": status}]);
        settings.set("DBParameterGroups", groups);
    }
    // Only the default option groups exist.
    if let Some(name) = call.text("OptionGroupName") {
        let default =
            version::engine_of(settings).default_option_group(settings.text("EngineVersion"));
        ensure(name.eq_ignore_ascii_case(&default), || {
            Error::not_implemented(format!("option groups other than the default ({name})"))
        })?;
    }
    Ok(())
}

/// Members that follow from others.
fn derive(call: &mut Call, settings: &mut Settings) {
    if !settings.is_on("MultiAZ") {
        settings.remove("SecondaryAvailabilityZone");
    } else if !settings.contains_key("SecondaryAvailabilityZone") {
        let zones = regions::zones(call.account.region);
        let others =
            zones.iter().map(String::as_str).filter(|z| *z != settings.text("AvailabilityZone"));
        let zone = network::pick_zone(call, others.collect());
        settings.set("SecondaryAvailabilityZone", zone);
    }
    let stream = (settings.number("MonitoringInterval") > 0).then(|| {
        let (region, id) = (call.account.region, settings.text("DbiResourceId"));
        format!("arn:aws:logs:{region}:{ACCOUNT}:log-group:RDSOSMetrics:log-stream:{id}")
    });
    settings.set("EnhancedMonitoringResourceArn", stream);
}
