//! What RDS does to a database of its own accord. Here it happens only when asked for.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Rds;
use crate::actions::power;
use crate::catalog::engines::version_numbers;
use crate::catalog::timings;
use crate::database::changes;
use crate::database::version::engine_of;
use crate::dice::Dice;
use crate::error::{Error, Result, ensure};
use crate::state::ResourceType::{Cluster, Instance};
use crate::state::{Effect, Read, Resource, ResourceId, Settings, settings};
use crate::time::Time;

/// Something that RDS does by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ServiceEvent {
    /// A database with `AutoMinorVersionUpgrade` gets a newer minor version.
    MinorUpgrade,
    /// An instance with `MaxAllocatedStorage` grows by 10 GiB or a tenth, whichever is more.
    StorageAutoscale,
    /// A Multi-AZ instance moves to its other zone, or a cluster gets another writer.
    Failover,
}

impl Rds {
    /// Makes the event happen to an instance or cluster, named by identifier or ARN. It is refused
    /// where real RDS would never do it.
    pub fn trigger(
        &mut self,
        region: &str,
        event: ServiceEvent,
        target: &str,
    ) -> Result<(), Error> {
        let mut database = self.target(region, event, target)?.clone();
        ensure(!database.is_being_deleted() && !database.is_stopped(), || {
            database.not_available()
        })?;
        let (now, mut dice) = (self.now, Dice::new(self.seed, self.streams_used));
        match event {
            ServiceEvent::MinorUpgrade => upgrade(&mut database, now, &mut dice)?,
            ServiceEvent::StorageAutoscale => grow(&mut database, now, &mut dice)?,
            ServiceEvent::Failover if database.id.resource_type == Cluster => {
                let region = self.regions.region(&database.id.region);
                power::begin_failover(region, &mut database, None, now, &mut dice)?;
            }
            ServiceEvent::Failover => {
                ensure(database.committed().is_on("MultiAZ"), || {
                    Error::combination(format!("{} is not Multi-AZ.", database.id))
                })?;
                database.then(
                    now,
                    "rebooting",
                    timings::draw(&mut dice, "failover"),
                    Settings::new(),
                );
                database.ending_in(Effect::ZoneSwap);
            }
        }
        self.streams_used += 1;
        self.store(database, true);
        Ok(())
    }

    /// A member's version and role are its cluster's business.
    fn target(&self, region: &str, event: ServiceEvent, target: &str) -> Result<&Resource> {
        let named = |of| self.regions.get(&ResourceId::new(region, of, target));
        let found = self.regions.by_arn(target).or(named(Instance)).or(named(Cluster));
        let found = found.filter(|it| it.id.resource_type.is_database()).ok_or_else(|| {
            Error::new(
                Instance.not_found_code(),
                format!("No instance or cluster is called {target}."),
            )
        })?;
        let cluster = found.id.beside(Cluster, found.settings.text("DBClusterIdentifier"));
        let cluster =
            self.regions.get(&cluster).filter(|_| event != ServiceEvent::StorageAutoscale);
        Ok(cluster.unwrap_or(found))
    }
}

fn upgrade(database: &mut Resource, now: Time, dice: &mut Dice) -> Result<()> {
    let before = database.committed();
    ensure(before.at("AutoMinorVersionUpgrade") != false, || {
        Error::combination(format!("{} has AutoMinorVersionUpgrade off.", database.id))
    })?;
    let (engine, version) = (engine_of(&before), before.text("EngineVersion"));
    let target = engine.automatic_upgrade(version).or_else(|| engine.next_minor(version));
    let target = target.ok_or_else(|| {
        Error::combination(format!("No minor version of {} is newer than {version}.", engine.name))
    })?;
    if version_numbers(database.queued.text("EngineVersion")) <= version_numbers(target) {
        database.queued.remove("EngineVersion");
    }
    changes::start(database, settings(json!({"EngineVersion": target})), now, dice);
    Ok(())
}

fn grow(instance: &mut Resource, now: Time, dice: &mut Dice) -> Result<()> {
    const SIZE: &str = "AllocatedStorage";
    let before = instance.committed();
    let (size, ceiling) = (before.number(SIZE), before.number("MaxAllocatedStorage"));
    ensure(ceiling > size, || {
        Error::combination(format!("{} has no MaxAllocatedStorage above its size.", instance.id))
    })?;
    let grown = ceiling.min(size + 10.max((size + 9) / 10));
    if instance.queued.number(SIZE) <= grown {
        instance.queued.remove(SIZE);
    }
    changes::start(instance, settings(json!({SIZE: grown})), now, dice);
    Ok(())
}
