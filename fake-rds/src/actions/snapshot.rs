//! Snapshots of instances and clusters: manual ones, and the final one that a deletion may take.

use std::time::Duration;

use serde_json::json;

use super::{Call, tags};
use crate::error::{Error, Result, ensure};
use crate::rds::Reply;
use crate::state::ResourceType::{self, Cluster, ClusterSnapshot, Instance, Snapshot};
use crate::state::{Read, Resource, Settings, Write, settings};

const FINAL: &str = "FinalDBSnapshotIdentifier";

/// Stages the snapshot that the call asks for. It must ask for one, or say that it wants none.
pub fn take_final(call: &mut Call, database: &Resource) -> Result<()> {
    let named = call.text(FINAL).is_some();
    if call.is_on("SkipFinalSnapshot") {
        return ensure(!named, || {
            Error::combination(format!("{FINAL} cannot be given along with SkipFinalSnapshot."))
        });
    }
    ensure(named, || {
        Error::combination(format!("{FINAL} is required unless SkipFinalSnapshot is given."))
    })?;
    ensure(database.status() != "creating", || crate::database::not_available(database))?;
    let snapshot = begin(call, database, FINAL)?;
    call.writes.stored.push(snapshot);
    Ok(())
}

pub fn create(call: &mut Call, of: ResourceType) -> Result<Reply> {
    let database = call.subject(if of == Snapshot { Instance } else { Cluster })?;
    let is_available = database.status() == "available" && !database.is_being_deleted();
    ensure(is_available, || crate::database::not_available(database))?;
    ensure(
        of == ClusterSnapshot || !database.settings.contains_key("DBClusterIdentifier"),
        || Error::value("A member of a cluster has no snapshots of its own."),
    )?;
    let snapshot = begin(call, database, of.identifier_member())?;
    Ok(call.store_and_show(snapshot))
}

pub fn delete(call: &mut Call, of: ResourceType) -> Result<Reply> {
    let snapshot = call.subject(of)?;
    ensure(snapshot.status() == "available", || {
        let code = if of == Snapshot {
            "InvalidDBSnapshotState"
        } else {
            "InvalidDBClusterSnapshotStateFault"
        };
        Error::new(code, format!("{} is not available.", snapshot.id))
    })?;
    call.writes.removed.push(snapshot.id.clone());
    let mut last = snapshot.clone();
    last.then(call.now, "deleted", Duration::ZERO, Settings::new());
    Ok(call.show(&last))
}

/// A new snapshot of the database, named by the call's `member`.
fn begin(call: &mut Call, database: &Resource, member: &str) -> Result<Resource> {
    let source = &database.settings;
    let mut copied = settings(json!({"SnapshotType": "manual", "PercentProgress": 0}));
    let common = ["AllocatedStorage", "Engine", "EngineVersion", "KmsKeyId", "MasterUsername"];
    for member in common.into_iter().chain([database.id.resource_type.identifier_member()]) {
        copied.set(member, source.at(member).clone());
    }
    let lasts = call.time_for("snapshot");
    let mut finished = settings(json!({"PercentProgress": 100}));
    let of = if database.id.resource_type == Instance {
        copied.set("Encrypted", source.is_on("StorageEncrypted"));
        copied.set("DbiResourceId", source.text("DbiResourceId"));
        finished.set("SnapshotCreateTime", (call.now + lasts).to_string());
        Snapshot
    } else {
        copied.set("StorageEncrypted", source.is_on("StorageEncrypted"));
        copied.set("SnapshotCreateTime", call.now.to_string());
        ClusterSnapshot
    };
    let mut snapshot = Resource::new(call.new_id(of, member)?, copied);
    tags::apply(call, &mut snapshot)?;
    if snapshot.tags.is_empty() && source.is_on("CopyTagsToSnapshot") {
        snapshot.tags = database.tags.clone();
    }
    snapshot.then(call.now, "creating", lasts, finished);
    Ok(snapshot)
}
