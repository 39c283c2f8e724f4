//! Parameter groups of instances and of clusters.

use serde_json::json;

use super::call::empty_reply;
use super::{Call, tags};
use crate::catalog::engines;
use crate::error::{Error, Result, ensure};
use crate::rds::Reply;
use crate::state::ResourceType::{self, Cluster, ClusterParameterGroup, Instance};
use crate::state::{Read, Resource, ResourceId, Settings, settings};

fn new_group(id: ResourceId, family: &str, description: &str) -> Resource {
    Resource::new(
        id,
        settings(json!({"DBParameterGroupFamily": family, "Description": description})),
    )
}

pub fn create(call: &mut Call, of: ResourceType) -> Result<Reply> {
    let id = call.new_id(of, of.identifier_member())?;
    let family = call.required("DBParameterGroupFamily")?.to_ascii_lowercase();
    ensure(engines::of_family(&family).is_some(), || unknown_family(&family))?;
    let mut group = new_group(id, &family, call.required("Description")?);
    tags::apply(call, &mut group)?;
    Ok(call.store_and_show(group))
}

pub fn unknown_family(family: &str) -> Error {
    Error::value(format!("{family} is not a valid parameter group family."))
}

pub fn delete(call: &mut Call, of: ResourceType) -> Result<Reply> {
    let group = call.subject(of)?;
    let refuse = |why: String| {
        let message = format!("The parameter group {} cannot be deleted: {why}.", group.id.name);
        Err(Error::new("InvalidDBParameterGroupState", message))
    };
    if group.id.is_default() {
        return refuse("it is a default group".to_owned());
    }
    if let Some(user) = users(call, group).next() {
        return refuse(format!("{} is still a member", user.id));
    }
    call.writes.removed.push(group.id.clone());
    Ok(empty_reply())
}

/// The name of the group that an instance or a cluster has.
pub fn attached(database: &Settings) -> &str {
    let of_instance = database.at("DBParameterGroups")[0].text("DBParameterGroupName");
    database.at("DBClusterParameterGroup").as_str().unwrap_or(of_instance)
}

/// The databases that have the group, or are about to.
pub fn users<'a>(
    call: &Call<'a>,
    group: &'a Resource,
) -> impl Iterator<Item = &'a Resource> + use<'a> {
    let of = if group.id.resource_type == ClusterParameterGroup { Cluster } else { Instance };
    call.region.all(of).filter(|database| {
        let upcoming = database.phases.iter().map(|phase| &phase.settings);
        upcoming.chain([&database.settings]).any(|settings| attached(settings) == group.id.name)
    })
}

/// Checks the group that a database of `family` names, and returns its name as stored. The
/// family's default group comes into being on first use.
pub fn resolve(call: &mut Call, of: ResourceType, name: &str, family: &str) -> Result<String> {
    let id = call.id(of, name);
    match call.region.get(of, name) {
        Some(group) => {
            let has = group.settings.text("DBParameterGroupFamily");
            ensure(has == family, || {
                Error::combination(format!(
                    "The parameter group {name} has the family {has}, but {family} is needed."
                ))
            })?;
        }
        None if id.name == format!("default.{family}") => {
            let description = format!("Default parameter group for {family}");
            call.writes.stored.push(new_group(id.clone(), family, &description));
        }
        // Actions on clusters use another code than the group's own actions do.
        None if of == ClusterParameterGroup => {
            return Err(Error::new("DBClusterParameterGroupNotFound", of.not_found(name).message));
        }
        None => return Err(of.not_found(name)),
    }
    Ok(id.name)
}
