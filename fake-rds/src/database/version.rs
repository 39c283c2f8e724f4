//! The engine, its version, and the parameter group that must fit them.

use crate::actions::{Call, parameter_group};
use crate::catalog::engines::{self, Engine, version_numbers};
use crate::error::{Error, Result, ensure};
use crate::state::{Read, ResourceType, Settings, Write};

pub fn requested_engine(call: &mut Call) -> Result<&'static Engine> {
    let name = call.required("Engine")?;
    let is_real = name.starts_with("custom-")
        || name.starts_with("sqlserver-dev-")
        || ["oracle-ee-cdb", "oracle-se2-cdb", "neptune", "docdb"].contains(&name);
    ensure(!is_real, || Error::not_implemented(format!("the engine {name}")))?;
    engines::find(name).ok_or_else(|| Error::value(format!("Invalid DB engine: {name}")))
}

pub fn engine_of(settings: &Settings) -> &'static Engine {
    engines::find(settings.text("Engine")).expect("databases are made with known engines only")
}

pub fn family_of(settings: &Settings) -> String {
    engine_of(settings).family(settings.text("EngineVersion"))
}

fn resolve(engine: &Engine, asked: &str) -> Result<String> {
    engine.resolve_version(asked).ok_or_else(|| {
        Error::combination(format!("Cannot find version {asked} for {}", engine.name))
    })
}

/// The engine's part of a new database's description.
pub fn initial(call: &mut Call, engine: &Engine, settings: &mut Settings) -> Result<()> {
    let asked = call.text("EngineVersion").unwrap_or(engine.default_version);
    settings.set("Engine", engine.name);
    settings.set("EngineVersion", resolve(engine, asked)?);
    if engine.extended_support {
        settings.set("EngineLifecycleSupport", "open-source-rds-extended-support");
    }
    Ok(())
}

pub fn upgrade(call: &mut Call, settings: &mut Settings, before: &Settings) -> Result<()> {
    let major_allowed = call.is_on("AllowMajorVersionUpgrade");
    let Some(asked) = call.text("EngineVersion") else { return Ok(()) };
    let (engine, current) = (engine_of(before), before.text("EngineVersion"));
    // The major version that it already has asks for nothing: a guess.
    let target =
        if asked == engine.major(current) { current.into() } else { resolve(engine, asked)? };
    ensure(version_numbers(&target) >= version_numbers(current), || {
        Error::combination(format!("Cannot upgrade {} from {current} to {target}", engine.name))
    })?;
    ensure(major_allowed || engine.major(&target) == engine.major(current), || {
        Error::combination("A new major version needs the AllowMajorVersionUpgrade flag.")
    })?;
    settings.set("EngineVersion", target);
    Ok(())
}

/// The group that the call names, or else the one that a new database gets. `None` keeps the group.
pub fn parameter_group(
    call: &mut Call,
    of: ResourceType,
    settings: &Settings,
) -> Result<Option<String>> {
    let family = family_of(settings);
    let default = format!("default.{family}");
    let upgrades = call.text("EngineVersion").is_some();
    let resolve = |call: &mut Call, name| parameter_group::resolve(call, of, name, &family);
    match (call.text(of.identifier_member()), parameter_group::attached(settings)) {
        (Some(asked), _) => resolve(call, asked).map(Some),
        (None, "") => resolve(call, &default).map(Some),
        (None, _) if !upgrades => Ok(None),
        // A default group follows a major upgrade when that runs. Any other must be replaced.
        (None, current) if current.starts_with("default.") => resolve(call, &default).map(|_| None),
        (None, current) => resolve(call, current).map(|_| None),
    }
}
