//! Size, type, performance and autoscaling of the storage of an instance or a Multi-AZ DB cluster.

use std::time::Duration;

use super::changes::STORAGE;
use super::input::{echo, echo_one_of};
use super::version;
use crate::base::error::{Error, Result, ensure};
use crate::base::time::Time;
use crate::call::Call;
use crate::catalog::storage::{self, StorageType};
use crate::state::{ReadMembers, Resource, Settings, WriteMembers, hidden};

const SIZE: &str = "AllocatedStorage";
const CEILING: &str = "MaxAllocatedStorage";
const LARGEST: i64 = 65_536;
const MOST_CHANGES_A_DAY: usize = 4;

pub fn initial(call: &mut Call, settings: &mut Settings) -> Result<()> {
    ensure(call.number(SIZE).is_some() || settings.contains_key(SIZE), || {
        Error::value(format!("The parameter {SIZE} must be provided."))
    })?;
    if call.number("Iops").is_some() && !settings.contains_key("Iops") {
        settings.set("StorageType", "io1");
    }
    settings.entry("StorageType").or_insert("gp2".into());
    apply(call, settings)
}

pub fn modify(call: &mut Call, settings: &mut Settings, instance: &Resource) -> Result<()> {
    let before = instance.committed();
    if leaves_provisioned_iops(call, settings) {
        // Which type it gets when the call names none is a guess: that of a new instance.
        settings.set("StorageType", "gp2");
        settings.remove("Iops");
    }
    apply(call, settings)?;
    let old = before.number(SIZE);
    let new = settings.number(SIZE);
    ensure(new >= old, || {
        Error::combination(format!("Invalid storage size {new}: {old} cannot shrink."))
    })?;
    // The API's model says that a smaller step is rounded up, and the guide that it is refused.
    ensure(new == old || is_a_tenth_more(new, old), || {
        Error::combination(format!(
            "Invalid storage size {new}: {old} can only grow, by 10% or more."
        ))
    })?;
    let is_unchanged = |member: &&str| settings.get(*member) == before.get(*member);
    if STORAGE.iter().all(is_unchanged) || !call.concerns(&STORAGE.join(" ")) {
        return Ok(());
    }
    ensure(instance.phases.iter().all(|phase| phase.status != "storage-optimization"), || {
        Error::combination(
            "Storage cannot be modified while the previous storage change is being optimized.",
        )
    })?;

    let changes = instance.hidden.texts(hidden::STORAGE_CHANGES).filter_map(Time::parse);
    let today = changes.filter(|at| call.now - *at < Duration::from_hours(24));
    ensure(today.count() < MOST_CHANGES_A_DAY, || {
        Error::combination(format!("Storage can change {MOST_CHANGES_A_DAY} times in 24 hours."))
    })?;
    let has_only_one = call.number(SIZE).is_some() != call.number("Iops").is_some();
    ensure(!(has_only_one && settings.text("StorageType").starts_with("io")), || {
        Error::combination(format!("Provisioned IOPS storage needs both {SIZE} and Iops."))
    })
}

/// An `Iops` of 0 asks for storage without provisioned IOPS.
fn leaves_provisioned_iops(call: &mut Call, settings: &Settings) -> bool {
    call.number("Iops") == Some(0) && settings.text("StorageType").starts_with("io")
}

fn is_a_tenth_more(new: i64, old: i64) -> bool {
    new * 10 >= old * 11
}

fn apply(call: &mut Call, settings: &mut Settings) -> Result<()> {
    if call.concerns(&STORAGE.join(" ")) {
        size_and_type(call, settings)?;
    }
    let size = settings.number(SIZE);
    if let Some(ceiling) = call.number(CEILING) {
        ensure(ceiling == size || (is_a_tenth_more(ceiling, size) && ceiling <= LARGEST), || {
            Error::combination(format!("{CEILING} must be at least 10% above the storage size."))
        })?;
        // A ceiling equal to the size switches autoscaling off.
        if ceiling == size {
            settings.remove(CEILING);
        } else {
            settings.set(CEILING, ceiling);
        }
    }
    Ok(())
}

fn size_and_type(call: &mut Call, settings: &mut Settings) -> Result<()> {
    let engine = version::engine_of(settings);
    let names: Vec<_> = storage::types(engine).map(|kind| kind.name).collect();
    echo(call, settings, &[SIZE]);
    echo_one_of(call, settings, "StorageType", &names)?;
    let size = settings.number(SIZE);
    let name = settings.text("StorageType");
    let is_small_sqlserver = engine.product() == "sqlserver" && (20..100).contains(&size);
    let fits = |kind: &&StorageType| {
        is_small_sqlserver || kind.size.as_ref().is_some_and(|sizes| sizes.contains(&size))
    };
    let kind =
        storage::types(engine).find(|kind| kind.name == name).filter(fits).ok_or_else(|| {
            Error::combination(format!(
                "Invalid storage size for engine {} and type {name}: {size}",
                engine.name
            ))
        })?;

    performance(call, settings, kind.name, size)?;
    let per_gib = settings.number("Iops") as f64 / size as f64;
    let allowed = kind.least_iops_per_gib.unwrap_or(0.0)..=kind.most_iops_per_gib.unwrap_or(0.0);
    ensure(allowed.contains(&per_gib), || {
        Error::combination(format!(
            "Invalid ratio of Iops to storage for {}: {per_gib:.2}",
            kind.name
        ))
    })
}

/// Sets `Iops` and `StorageThroughput`, as far as this type of storage has them.
fn performance(call: &mut Call, settings: &mut Settings, kind: &str, size: i64) -> Result<()> {
    // Storage that has no IOPS yet takes an `Iops` of 0 for none. gp3 that has them refuses it.
    let had_iops = call.is_creation() || settings.contains_key("Iops");
    let asked = Performance {
        iops: call.number("Iops").filter(|iops| *iops != 0 || had_iops),
        // Descriptions say 0 for "no throughput", and clients send that back.
        throughput: call.number("StorageThroughput").filter(|rate| *rate != 0),
    };
    let granted = match kind {
        "gp3" => gp3_performance(settings, asked, size)?,
        _ if asked.throughput.is_some() => {
            return Err(Error::combination("StorageThroughput needs gp3 storage."));
        }
        "io1" | "io2" => {
            let iops = asked.iops.unwrap_or(settings.number("Iops"));
            ensure((1000..=256_000).contains(&iops), || {
                Error::combination(format!("{kind} storage needs Iops from 1000 to 256000."))
            })?;
            Performance { iops: Some(iops), throughput: None }
        }
        _ if matches!(asked.iops, None | Some(0)) => Performance { iops: None, throughput: None },
        _ => return Err(Error::combination(format!("Iops cannot be given for {kind} storage."))),
    };
    settings.set("Iops", granted.iops);
    settings.set("StorageThroughput", granted.throughput.unwrap_or(0));
    Ok(())
}

struct Performance {
    iops: Option<i64>,
    throughput: Option<i64>,
}

/// Under the engine's threshold, gp3 has a fixed performance.
fn gp3_performance(settings: &Settings, asked: Performance, size: i64) -> Result<Performance> {
    let engine = version::engine_of(settings);
    if size < engine.gp3_threshold {
        ensure(asked.iops.is_none() && asked.throughput.is_none(), || {
            Error::combination(format!(
                "Iops and StorageThroughput cannot be given for {} under {} GiB.",
                engine.name, engine.gp3_threshold
            ))
        })?;
        return Ok(Performance { iops: Some(3000), throughput: Some(125) });
    }

    let least_iops = if engine.gp3_threshold == 0 { 3000 } else { 12_000 };
    let least_throughput = if engine.gp3_threshold == 0 { 125 } else { 500 };
    let iops = asked.iops.unwrap_or(settings.number("Iops").clamp(least_iops, 64_000));
    let throughput =
        asked.throughput.unwrap_or(settings.number("StorageThroughput").max(least_throughput));
    let is_offered =
        (least_iops..=64_000).contains(&iops) && (least_throughput..=4000).contains(&throughput);
    ensure(is_offered, || {
        Error::combination(format!(
            "Invalid Iops or StorageThroughput for gp3: {iops}, {throughput}"
        ))
    })?;
    Ok(Performance { iops: Some(iops), throughput: Some(throughput) })
}
