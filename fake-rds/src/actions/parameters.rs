//! The parameters inside a group.

use std::sync::Arc;

use serde_json::{Value, json};

use super::call::reply;
use super::describe::{filters, page};
use super::{Call, parameter_group};
use crate::catalog::parameters::{self, Family, Listing, Parameter};
use crate::error::{Error, Result, ensure};
use crate::rds::Reply;
use crate::state::ResourceType::{self, ClusterParameterGroup};
use crate::state::{Override, Read, Resource, Settings, Write, links, settings};

const MOST_PER_CALL: usize = 20;

pub fn family_of(group: &Resource) -> Option<&'static Family> {
    let listing = match group.id.resource_type {
        ClusterParameterGroup => Listing::ClusterGroup,
        _ => Listing::InstanceGroup,
    };
    parameters::family(group.settings.text("DBParameterGroupFamily"), listing)
}

fn family(group: &Resource) -> Result<&'static Family> {
    family_of(group)
        .ok_or_else(|| Error::not_implemented(format!("the parameters of {}", group.id)))
}

fn show(parameter: &Parameter, overridden: Option<&Override>) -> Value {
    let mut shown = settings(json!({
        "ParameterName": parameter.name,
        "DataType": parameter.data_type,
        "ApplyType": parameter.apply_type,
        "IsModifiable": parameter.modifiable,
        "Source": if overridden.is_some() { "user" } else { parameter.source },
        // Untouched entries say so even when they are dynamic.
        "ApplyMethod": overridden.map_or("pending-reboot", |entry| &entry.apply_method),
    }));
    shown.set("ParameterValue", overridden.map(|entry| entry.value.as_str()).or(parameter.preset));
    shown.set("AllowedValues", Some(parameter.allowed).filter(|allowed| !allowed.is_empty()));
    shown.into()
}

fn list<'p>(
    call: &mut Call,
    entries: impl Iterator<Item = (&'p Parameter, Option<&'p Override>)>,
) -> Result<Settings> {
    let filters = filters(call, &[("parameter-name", "ParameterName")])?;
    let named = entries
        .map(|entry| (entry.0.name, entry))
        .filter(|(name, _)| filters.iter().all(|(_, names)| names.contains(name)));
    page(call, "Parameters", named, |(parameter, overridden)| show(parameter, overridden))
}

pub fn describe(call: &mut Call, of: ResourceType) -> Result<Reply> {
    let group = call.subject(of)?;
    let family = family(group)?;
    let page = match call.text("Source") {
        Some("user") => {
            let overrides = group.overrides.iter();
            list(call, overrides.filter_map(|(n, entry)| Some((family.get(&**n)?, Some(entry)))))
        }
        source @ (None | Some("system" | "engine-default")) => {
            let entries = family.values().map(|found| (found, group.overrides.get(found.name)));
            let from_source = |(found, overridden): &(&Parameter, Option<_>)| {
                source.is_none_or(|source| overridden.is_none() && found.source == source)
            };
            list(call, entries.filter(from_source))
        }
        Some(other) => Err(Error::value(format!("{other} is not a source of parameters."))),
    };
    Ok(Arc::new(page?.into()))
}

pub fn describe_defaults(call: &mut Call, of: ResourceType) -> Result<Reply> {
    let name = call.required("DBParameterGroupFamily")?.to_ascii_lowercase();
    let listing =
        if of == ClusterParameterGroup { Listing::ClusterDefaults } else { Listing::InstanceGroup };
    let family =
        parameters::family(&name, listing).ok_or_else(|| parameter_group::unknown_family(&name))?;
    let mut defaults = list(call, family.values().map(|parameter| (parameter, None)))?;
    defaults.set("DBParameterGroupFamily", name);
    Ok(reply("EngineDefaults", defaults))
}

pub fn modify(call: &mut Call, of: ResourceType) -> Result<Reply> {
    let mut group = editable(call, of)?;
    let mut needs_reboot = false;
    for (parameter, method, entry) in requested(call, &group)? {
        let asked = entry["ParameterValue"].as_str();
        let value = asked.and_then(|value| parameter.stored_form(value)).ok_or_else(|| {
            let (value, name) = (asked.unwrap_or_default(), parameter.name);
            Error::value(format!("Invalid parameter value: {value} for: {name}"))
        })?;
        // The value that an entry already has changes neither its source nor its method.
        let current = group.overrides.get(parameter.name).map(|entry| entry.value.as_str());
        if current.or(parameter.preset) != Some(&value) {
            needs_reboot |= method != "immediate";
            let entry = Override { value, apply_method: method.to_owned() };
            group.overrides.insert(parameter.name.to_owned(), entry);
        }
    }
    Ok(store(call, group, needs_reboot))
}

pub fn reset(call: &mut Call, of: ResourceType) -> Result<Reply> {
    let mut group = editable(call, of)?;
    let mut needs_reboot = false;
    if call.is_on("ResetAllParameters") {
        ensure(call.items("Parameters").is_none_or(<[_]>::is_empty), || {
            Error::combination("Name parameters or set ResetAllParameters, but not both.")
        })?;
        let family = family(&group)?;
        let is_static = |name: &String| family.get(name.as_str()).is_some_and(Parameter::is_static);
        needs_reboot = std::mem::take(&mut group.overrides).keys().any(is_static);
    } else {
        for (parameter, method, _) in requested(call, &group)? {
            needs_reboot |=
                group.overrides.remove(parameter.name).is_some() && method != "immediate";
        }
    }
    Ok(store(call, group, needs_reboot))
}

fn editable(call: &mut Call, of: ResourceType) -> Result<Resource> {
    let group = call.subject(of)?;
    ensure(!group.id.is_default(), || {
        Error::value("Default parameter groups cannot be modified.")
    })?;
    Ok(group.clone())
}

/// Each parameter that the call names, with its apply method and its entry in the request.
fn requested<'a>(
    call: &mut Call<'a>,
    group: &Resource,
) -> Result<Vec<(&'static Parameter, &'a str, &'a Value)>> {
    let entries = call.items("Parameters").unwrap_or_default();
    ensure((1..=MOST_PER_CALL).contains(&entries.len()), || {
        Error::combination(format!("A request must name from 1 to {MOST_PER_CALL} parameters."))
    })?;
    let family = family(group)?;
    let check = |entry: &'a Value| {
        let (name, method) = (entry.text("ParameterName"), entry.text("ApplyMethod"));
        let parameter = family
            .get(name)
            .ok_or_else(|| Error::value(format!("Could not find parameter with name: {name}")))?;
        ensure(parameter.modifiable, || {
            Error::value(format!("The parameter {name} cannot be modified."))
        })?;
        ensure(matches!(method, "immediate" | "pending-reboot"), || {
            Error::value(format!("The ApplyMethod of {name} must be immediate or pending-reboot."))
        })?;
        ensure(method != "immediate" || !parameter.is_static(), || {
            Error::combination(format!(
                "cannot use immediate apply method for static parameter {name}"
            ))
        })?;
        Ok((parameter, method, entry))
    };
    entries.iter().map(check).collect()
}

fn store(call: &mut Call, group: Resource, needs_reboot: bool) -> Reply {
    if needs_reboot {
        let mut users: Vec<_> = parameter_group::users(call, &group).cloned().collect();
        for user in &mut users {
            links::members_await_reboot(&mut user.settings);
            if let Some(groups) = user.settings.get_mut("DBParameterGroups") {
                groups[0]["ParameterApplyStatus"] = "pending-reboot".into();
            }
        }
        call.writes.stored.extend(users);
    }
    let answer = reply(group.id.resource_type.identifier_member(), group.id.name.as_str());
    call.writes.stored.push(group);
    answer
}
