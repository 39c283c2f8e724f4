//! Subnet groups. Every subnet belongs to the region's one VPC.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::call::empty_reply;
use super::{Call, tags};
use crate::account::{is_ec2_id, scramble};
use crate::catalog::regions;
use crate::error::{Error, Result, ensure};
use crate::rds::Reply;
use crate::state::ResourceType::{Cluster, Instance, SubnetGroup};
use crate::state::{Read, Resource, ResourceId, Write, settings};

pub fn create(call: &mut Call) -> Result<Reply> {
    let id = call.new_id(SubnetGroup, "DBSubnetGroupName")?;
    let description = call.required("DBSubnetGroupDescription")?;
    let subnets = requested_subnets(call)?;
    let mut group = new_group(call, id, description, subnets);
    tags::apply(call, &mut group)?;
    Ok(call.store_and_show(group))
}

pub fn modify(call: &mut Call) -> Result<Reply> {
    let mut group = call.subject(SubnetGroup)?.clone();
    ensure(!group.id.is_default(), || {
        Error::value("The default subnet group cannot be modified.")
    })?;
    if let Some(description) = call.text("DBSubnetGroupDescription") {
        group.settings.set("DBSubnetGroupDescription", description);
    }
    group.settings.set("Subnets", requested_subnets(call)?);
    Ok(call.store_and_show(group))
}

pub fn delete(call: &mut Call) -> Result<Reply> {
    let group = call.subject(SubnetGroup)?;
    let uses_it = |database: &&Resource| {
        let used = database.settings.at("DBSubnetGroup");
        used.as_str().unwrap_or(used.text("DBSubnetGroupName")) == group.id.name
    };
    if let Some(user) = call.region.all(Instance).chain(call.region.all(Cluster)).find(uses_it) {
        return Err(Error::new(
            "InvalidDBSubnetGroupStateFault",
            format!("Cannot delete the subnet group {}: {} is using it.", group.id.name, user.id),
        ));
    }
    call.writes.removed.push(group.id.clone());
    Ok(empty_reply())
}

/// The group that a new database names. `default` comes into being on first use.
pub fn resolve<'a>(call: &mut Call<'a>, name: &str) -> Result<Cow<'a, Resource>> {
    if let Some(group) = call.region.get(SubnetGroup, name) {
        return Ok(Cow::Borrowed(group));
    }
    ensure(name.eq_ignore_ascii_case("default"), || SubnetGroup.not_found(name))?;
    let zones = regions::zones(call.account.region).into_iter();
    let subnets = zones.map(|zone| (call.account.ec2_id("subnet", &zone), zone)).collect();
    let subnets = describe_subnets(call, subnets);
    let group = new_group(call, call.id(SubnetGroup, name), "default", subnets);
    call.writes.stored.push(group.clone());
    Ok(Cow::Owned(group))
}

pub fn zones(group: &Resource) -> Vec<&str> {
    let subnets = group.settings.items("Subnets").iter();
    subnets.map(|subnet| subnet["SubnetAvailabilityZone"].text("Name")).collect()
}

fn new_group(call: &Call, id: ResourceId, description: &str, subnets: Value) -> Resource {
    let mut group = settings(json!({
        "DBSubnetGroupDescription": description,
        "VpcId": call.account.ec2_id("vpc", "default"),
        "SubnetGroupStatus": "Complete",
        "SupportedNetworkTypes": ["IPV4"],
    }));
    group.set("Subnets", subnets);
    Resource::new(id, group)
}

fn requested_subnets(call: &mut Call) -> Result<Value> {
    let ids = call.texts("SubnetIds").unwrap_or_default();
    let invalid: Vec<_> = ids.iter().copied().filter(|id| !is_ec2_id("subnet", id)).collect();
    ensure(invalid.is_empty(), || {
        Error::value(format!("Some input subnets are invalid: {}", invalid.join(", ")))
    })?;

    let known = &call.region.subnet_zones;
    let mut placed: BTreeMap<String, String> =
        ids.iter().filter_map(|id| Some((id.to_string(), known.get(*id)?.clone()))).collect();
    let zones = regions::zones(call.account.region);
    for id in ids {
        if !placed.contains_key(id) {
            let uses = |zone: &&String| placed.values().filter(|used| used == zone).count();
            let emptiest = zones.iter().min_by_key(uses).cloned().unwrap_or_default();
            placed.insert(id.to_owned(), emptiest);
        }
    }

    let covered: BTreeSet<_> = placed.values().collect();
    ensure(covered.len() >= 2, || {
        Error::new(
            "DBSubnetGroupDoesNotCoverEnoughAZs",
            format!("The subnets must cover at least 2 zones. They cover: {covered:?}"),
        )
    })?;
    Ok(describe_subnets(call, placed))
}

fn describe_subnets(call: &mut Call, placed: BTreeMap<String, String>) -> Value {
    let mut subnets: Vec<_> = placed.iter().collect();
    scramble(call.account.seed, &mut subnets, |(id, _)| id);
    let describe = |(id, zone)| {
        json!({
            "SubnetIdentifier": id,
            "SubnetAvailabilityZone": {"Name": zone},
            "SubnetOutpost": {},
            "SubnetStatus": "Active",
        })
    };
    let described = subnets.into_iter().map(describe).collect();
    call.writes.subnet_zones.extend(placed);
    described
}
