//! One call in progress. It can read the region but only stage writes, so a refusal at any point
//! leaves the state as it was.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use crate::account::Account;
use crate::catalog::timings;
use crate::dice::Dice;
use crate::error::{Error, Result, ensure};
use crate::rds::Reply;
use crate::request::Request;
use crate::state::{Region, Resource, ResourceId, ResourceType, Settings};
use crate::time::Time;

pub struct Call<'a> {
    pub account: Account<'a>,
    pub region: &'a Region,
    pub now: Time,
    pub writes: Writes,
    request: &'a Request,
    members_read: Vec<&'a str>,
    stream: u64,
    dice: Option<Dice>,
}

#[derive(Default)]
pub struct Writes {
    pub stored: Vec<Resource>,
    pub removed: Vec<ResourceId>,
    pub subnet_zones: BTreeMap<String, String>,
}

impl<'a> Call<'a> {
    pub fn new(
        account: Account<'a>,
        region: &'a Region,
        now: Time,
        stream: u64,
        request: &'a Request,
    ) -> Self {
        let writes = Writes::default();
        Self { account, region, now, writes, request, members_read: Vec::new(), stream, dice: None }
    }

    /// Refuses a call with a member that its action never looked at, so none is dropped silently.
    pub fn finish(self) -> Result<Writes> {
        match self.given().find(|member| !self.members_read.contains(member)) {
            Some(member) => Err(Error::not_implemented(format!("{member} in {}", self.action()))),
            None => Ok(self.writes),
        }
    }

    pub fn action(&self) -> &'static str {
        self.request.action()
    }

    /// The names of the members in the input.
    pub fn given(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.request.input().as_object().into_iter().flatten().map(|(name, _)| name.as_str())
    }

    pub fn get(&mut self, member: &str) -> Option<&'a Value> {
        let (name, value) = self.request.input().as_object()?.get_key_value(member)?;
        self.members_read.push(name);
        Some(value)
    }

    pub fn text(&mut self, member: &str) -> Option<&'a str> {
        self.get(member)?.as_str()
    }

    pub fn number(&mut self, member: &str) -> Option<i64> {
        self.get(member)?.as_i64()
    }

    pub fn flag(&mut self, member: &str) -> Option<bool> {
        self.get(member)?.as_bool()
    }

    pub fn is_on(&mut self, member: &str) -> bool {
        self.flag(member) == Some(true)
    }

    pub fn items(&mut self, member: &str) -> Option<&'a [Value]> {
        self.get(member)?.as_array().map(Vec::as_slice)
    }

    pub fn texts(&mut self, member: &str) -> Option<Vec<&'a str>> {
        Some(self.items(member)?.iter().filter_map(Value::as_str).collect())
    }

    pub fn required(&mut self, member: &str) -> Result<&'a str> {
        self.text(member).filter(|text| !text.trim().is_empty()).ok_or_else(|| {
            Error::value(format!("The parameter {member} must be provided and must not be blank."))
        })
    }

    /// The resource that the call is about.
    pub fn subject(&mut self, of: ResourceType) -> Result<&'a Resource> {
        let name = self.required(of.identifier_member())?;
        self.region.get(of, name).ok_or_else(|| of.not_found(name))
    }

    /// The id of a resource to be made, named by `member`.
    pub fn new_id(&mut self, of: ResourceType, member: &str) -> Result<ResourceId> {
        let name = self.required(member)?;
        ensure(is_valid_name(of, name), || {
            Error::value(format!("The parameter {member} is not a valid identifier: {name}"))
        })?;
        ensure(self.region.get(of, name).is_none(), || of.already_exists(name))?;
        Ok(self.id(of, name))
    }

    pub fn id(&self, of: ResourceType, name: &str) -> ResourceId {
        ResourceId::new(self.account.region, of, name)
    }

    pub fn dice(&mut self) -> &mut Dice {
        self.dice.get_or_insert_with(|| Dice::new(self.account.seed, self.stream))
    }

    pub fn time_for(&mut self, phase: &str) -> Duration {
        Duration::from_millis(self.dice().within(timings::millis(phase)))
    }

    /// Stages the resource, and answers with its description.
    pub fn store_and_show(&mut self, resource: Resource) -> Reply {
        let reply = self.show(&resource);
        self.writes.stored.push(resource);
        reply
    }

    pub fn show(&self, resource: &Resource) -> Reply {
        reply(resource.id.resource_type.noun(), resource.describe(self.account.seed))
    }
}

pub fn reply(member: &str, value: impl Into<Value>) -> Reply {
    Arc::new(Value::from_iter([(member, value.into())]))
}

pub fn empty_reply() -> Reply {
    Arc::new(Settings::new().into())
}

fn is_valid_name(of: ResourceType, name: &str) -> bool {
    let only = |extra: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || extra.contains(c));
    if of == ResourceType::SubnetGroup {
        let name = name.to_ascii_lowercase();
        return name.len() <= 255
            && only("-_. ")
            && name != "default"
            && !name.starts_with("default.");
    }
    let longest =
        if matches!(of, ResourceType::Instance | ResourceType::Cluster) { 63 } else { 255 };
    name.len() <= longest
        && only("-")
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !name.ends_with('-')
        && !name.contains("--")
}
