//! Ports, security groups and zones.

use serde_json::{Value, json};

use super::number_within;
use crate::account::{is_ec2_id, scramble};
use crate::actions::Call;
use crate::catalog::regions;
use crate::error::{Error, Result, ensure};
use crate::state::{Settings, Write};

pub fn port(call: &mut Call, member: &str) -> Result<Option<i64>> {
    number_within(call, member, 1150..=65535)
}

pub fn apply_security_groups(call: &mut Call, settings: &mut Settings) -> Result<()> {
    let default;
    let mut ids = call.texts("VpcSecurityGroupIds").unwrap_or_default();
    if ids.is_empty() {
        if settings.contains_key("VpcSecurityGroups") {
            return Ok(());
        }
        default = call.account.ec2_id("sg", "default");
        ids = vec![&default];
    }
    if let Some(invalid) = ids.iter().find(|id| !is_ec2_id("sg", id)) {
        return Err(Error::value(format!("Invalid security group: {invalid}")));
    }
    scramble(call.account.seed, &mut ids, |id| id);
    ids.dedup();
    let groups = ids.into_iter().map(|id| json!({"VpcSecurityGroupId": id, "Status": "active"}));
    settings.set("VpcSecurityGroups", groups.collect::<Value>());
    Ok(())
}

pub fn check_zone(call: &Call, zone: &str) -> Result<()> {
    ensure(regions::zones(call.account.region).iter().any(|known| known == zone), || {
        Error::value(format!("{zone} is not an availability zone of {}.", call.account.region))
    })
}

pub fn pick_zone(call: &mut Call, mut zones: Vec<&str>) -> Value {
    call.dice().shuffle(&mut zones);
    zones.first().copied().into()
}
