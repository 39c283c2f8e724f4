//! DB instances, alone or as members of an Aurora cluster.

mod create;
mod member;
mod options;
mod storage;

pub use create::create;

use super::{Call, snapshot, subnet_group};
use crate::database::{self, changes, credentials, network, version};
use crate::error::{Error, Result, ensure};
use crate::rds::Reply;
use crate::state::ResourceType::Instance;
use crate::state::{Read, Settings};

fn is_member(instance: &Settings) -> bool {
    instance.contains_key("DBClusterIdentifier")
}

pub fn modify(call: &mut Call) -> Result<Reply> {
    let current = call.subject(Instance)?;
    changes::check_modifiable(current)?;
    let before = current.committed();
    let mut target = current.planned().into_owned();

    if let Some(engine) = call.text("Engine") {
        ensure(engine.eq_ignore_ascii_case(before.text("Engine")), || {
            Error::combination(format!("The engine cannot be changed to {engine}."))
        })?;
    }
    if let Some(name) = call.text("DBSubnetGroupName") {
        subnet_group::resolve(call, name)?;
        return Err(Error::new(
            "InvalidVPCNetworkStateFault",
            format!("{} is already in the VPC of the subnet group {name}.", current.id),
        ));
    }
    if is_member(&before) {
        member::refuse_cluster_settings(call, &before)?;
    } else {
        storage::modify(call, &mut target, current)?;
    }
    version::upgrade(call, &mut target, &before)?;
    if let Some(port) = network::port(call, "DBPortNumber")? {
        target["Endpoint"]["Port"] = port.into();
    }
    call.flag("CertificateRotationRestart");
    let password = credentials::apply(call, &mut target)?;
    options::apply(call, &mut target)?;

    let mut instance = current.clone();
    changes::schedule(call, &mut instance, &target, &password)?;
    Ok(call.store_and_show(instance))
}

pub fn delete(call: &mut Call) -> Result<Reply> {
    let current = call.subject(Instance)?;
    database::check_deletable(call, current)?;
    if is_member(&current.settings) {
        call.flag("SkipFinalSnapshot");
        ensure(call.text("FinalDBSnapshotIdentifier").is_none(), || {
            Error::combination("A member of a cluster takes no final snapshot.")
        })?;
    } else {
        snapshot::take_final(call, current)?;
    }
    let mut instance = current.clone();
    instance.abandon_changes();
    instance.then(call.now, "deleting", call.time_for("delete-instance"), Settings::new());
    Ok(call.store_and_show(instance))
}
