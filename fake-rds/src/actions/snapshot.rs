//! The final snapshot that a deletion may take.

use serde_json::json;

use super::Call;
use crate::error::{Error, Result, ensure};
use crate::state::ResourceType::{ClusterSnapshot, Instance, Snapshot};
use crate::state::{Read, Resource, Write, settings};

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
    let mut snapshot = Resource::new(call.new_id(of, FINAL)?, copied);
    if source.is_on("CopyTagsToSnapshot") {
        snapshot.tags = database.tags.clone();
    }
    snapshot.then(call.now, "creating", lasts, finished);
    call.writes.stored.push(snapshot);
    Ok(())
}
