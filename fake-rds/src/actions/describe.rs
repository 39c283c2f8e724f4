//! Listing resources: by identifier, by filter, and a page at a time.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::Call;
use crate::error::{Error, Result, ensure};
use crate::rds::Reply;
use crate::state::ResourceType::{self, *};
use crate::state::{Read, Resource, ResourceId, Settings, Write};

/// A filter's name, and the member that it matches.
type Filterable = (&'static str, &'static str);

fn filterable(of: ResourceType) -> &'static [Filterable] {
    const INSTANCE: Filterable = ("db-instance-id", "DBInstanceIdentifier");
    const CLUSTER: Filterable = ("db-cluster-id", "DBClusterIdentifier");
    const RESOURCE: Filterable = ("dbi-resource-id", "DbiResourceId");
    const ENGINE: Filterable = ("engine", "Engine");
    const DOMAIN: Filterable = ("domain", "Domain");
    const TYPE: Filterable = ("snapshot-type", "SnapshotType");
    match of {
        Instance => &[INSTANCE, CLUSTER, RESOURCE, ENGINE, DOMAIN],
        Cluster => &[
            CLUSTER,
            ("db-cluster-resource-id", "DbClusterResourceId"),
            ("clone-group-id", "CloneGroupId"),
            ENGINE,
            DOMAIN,
        ],
        Snapshot => &[INSTANCE, ("db-snapshot-id", "DBSnapshotIdentifier"), RESOURCE, TYPE, ENGINE],
        ClusterSnapshot => {
            &[CLUSTER, ("db-cluster-snapshot-id", "DBClusterSnapshotIdentifier"), TYPE, ENGINE]
        }
        ParameterGroup | ClusterParameterGroup | SubnetGroup => &[],
    }
}

/// An identifier, or the identifier in an ARN.
fn name_in(text: &str) -> &str {
    let is_arn = text.starts_with("arn:") && ResourceId::from_arn(text).is_some();
    if is_arn { text.splitn(7, ':').last().unwrap_or(text) } else { text }
}

/// Each filter's member, with the values of which one must match.
pub fn filters<'a>(
    call: &mut Call<'a>,
    known: &[Filterable],
) -> Result<Vec<(&'static str, Vec<&'a str>)>> {
    let read = |filter: &'a Value| {
        let name = filter.text("Name");
        let (_, member) = known
            .iter()
            .find(|(known, _)| *known == name)
            .ok_or_else(|| Error::value(format!("Unrecognized filter name: {name}")))?;
        let values = filter.items("Values").iter().filter_map(Value::as_str);
        Ok((*member, values.map(name_in).collect()))
    };
    call.items("Filters").unwrap_or_default().iter().map(read).collect()
}

pub fn resources(call: &mut Call, of: ResourceType) -> Result<Reply> {
    let mut filters = filters(call, filterable(of))?;
    if matches!(of, Snapshot | ClusterSnapshot) {
        for member in ["DBInstanceIdentifier", "DBClusterIdentifier", "SnapshotType"] {
            filters.extend(call.text(member).map(|value| (member, vec![value])));
        }
    }
    let seed = call.account.seed;
    if let Some(name) = call.text(of.identifier_member()).filter(|name| !name.is_empty()) {
        let resource = call.region.get(of, name_in(name)).ok_or_else(|| of.not_found(name))?;
        if call.given().count() == 1 {
            return Ok(resource.describe_alone(seed));
        }
        filters.push((of.identifier_member(), vec![&resource.id.name]));
    }
    let matches = |resource: &&Resource| {
        filters.iter().all(|(member, values)| {
            let actual = resource.settings.at(member).as_str();
            actual.is_some_and(|actual| values.iter().any(|v| v.eq_ignore_ascii_case(actual)))
        })
    };
    let found = call.region.all(of).filter(matches).map(|found| (found.id.name.as_str(), found));
    Ok(Arc::new(page(call, of.plural(), found, |found| found.describe(seed))?.into()))
}

/// The page that `Marker` and `MaxRecords` ask for. `items` come in order of their names.
pub fn page<'i, T>(
    call: &mut Call,
    member: &str,
    items: impl Iterator<Item = (&'i str, T)>,
    show: impl Fn(T) -> Value,
) -> Result<Settings> {
    let size = call.number("MaxRecords").unwrap_or(100);
    ensure((20..=100).contains(&size), || Error::value("MaxRecords must be from 20 to 100."))?;
    let after = BASE64_STANDARD
        .decode(call.text("Marker").unwrap_or_default())
        .map_err(|_| Error::value("The Marker is not valid."))?;

    let mut rest = items.skip_while(|(name, _)| name.as_bytes() <= after.as_slice());
    let (names, shown): (Vec<_>, Vec<_>) =
        rest.by_ref().take(size as usize).map(|(name, item)| (name, show(item))).unzip();
    let mut page = Settings::new();
    page.set(member, shown);
    page.set("Marker", rest.next().and(names.last()).map(|last| BASE64_STANDARD.encode(last)));
    Ok(page)
}
