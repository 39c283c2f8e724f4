//! Random calls, service events and clock jumps, with what must hold after each.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::Duration;

use fake_rds::{Rds, Request, ServiceEvent};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::catalogue::{OTHER_REGION, everything, values_for, writes};
use crate::{Fake, REGION};

#[derive(Clone, Debug)]
enum Transition {
    Call(&'static str, Request),
    Event(ServiceEvent, &'static str),
    Jump(Duration),
}

/// A call from the catalogue, with some members added or changed.
fn call(catalogue: Vec<(&'static str, Value)>) -> impl Strategy<Value = Transition> {
    let edits = prop::collection::vec(any::<(bool, Index, Index)>(), 0..4);
    let region = prop_oneof![9 => Just(REGION), 1 => Just(OTHER_REGION)];
    // Most can go wrong with the databases, whose actions are those with many members.
    let weight = |action| 1 + Request::members(action).count() / 12;
    let weighted = catalogue.into_iter().flat_map(|it| vec![it.clone(); weight(it.0)]);
    (region, select(weighted.collect::<Vec<_>>()), edits).prop_map(
        |(region, (action, mut input), edits)| {
            for (links, member, value) in edits {
                let is_link = |it: &&str| it.ends_with("Identifier") || it.ends_with("Name");
                let members = Request::members(action).filter(|it| !links || is_link(it));
                let members: Vec<_> = members.chain(Request::members(action).take(1)).collect();
                let member = *member.get(&members);
                let fits = |value: &Value| {
                    Request::new(action, crate::with(input.clone(), json!({member: value}))).is_ok()
                };
                let values: Vec<_> = values_for(member).into_iter().filter(fits).collect();
                if !values.is_empty() {
                    input[member] = value.get(&values).clone();
                }
            }
            Transition::Call(region, Request::new(action, input).unwrap())
        },
    )
}

fn transitions(catalogue: Vec<(&'static str, Value)>) -> impl Strategy<Value = Vec<Transition>> {
    use ServiceEvent::*;
    let event =
        (select(&[MinorUpgrade, StorageAutoscale, Failover]), select(&["db", "old", "cluster"]));
    let transition = prop_oneof![
        20 => call(catalogue),
        1 => event.prop_map(|(event, target)| Transition::Event(event, target)),
        7 => select(&[20, 120, 900, 4000, 700_000]).prop_map(|it| Transition::Jump(Duration::from_secs(it))),
    ];
    prop::collection::vec(transition, 20..80)
}

fn texts<'a>(value: &'a Value, path: &[&str]) -> Vec<&'a str> {
    match (value, path) {
        (Value::Array(items), _) => items.iter().flat_map(|item| texts(item, path)).collect(),
        (Value::Object(_), [first, rest @ ..]) => texts(&value[first], rest),
        (Value::String(text), _) => vec![text],
        _ => Vec::new(),
    }
}

/// The listing that holds a reference, its path, the kind of ARN that it stands for, and the path of
/// the reference that must point back.
const REFERENCES: &str = "
    DBInstances DBClusterIdentifier cluster DBClusterMembers.DBInstanceIdentifier
    DBInstances DBParameterGroups.DBParameterGroupName pg
    DBInstances OptionGroupMemberships.OptionGroupName og
    DBInstances DBSubnetGroup.DBSubnetGroupName subgrp
    DBInstances ReadReplicaSourceDBInstanceIdentifier db ReadReplicaDBInstanceIdentifiers
    DBInstances ReadReplicaDBInstanceIdentifiers db ReadReplicaSourceDBInstanceIdentifier
    DBInstances ReadReplicaDBClusterIdentifiers cluster ReplicationSourceIdentifier
    DBClusters DBClusterMembers.DBInstanceIdentifier db DBClusterIdentifier
    DBClusters DBClusterParameterGroup cluster-pg
    DBClusters DBSubnetGroup subgrp
    DBClusters ReplicationSourceIdentifier cluster
    DBClusters ReadReplicaIdentifiers cluster ReplicationSourceIdentifier
    DBClusters GlobalClusterIdentifier global-cluster GlobalClusterMembers.DBClusterArn
    GlobalClusters GlobalClusterMembers.DBClusterArn cluster GlobalClusterIdentifier
    DBClusterEndpoints DBClusterIdentifier cluster
    DBClusterEndpoints StaticMembers db
    DBClusterEndpoints ExcludedMembers db";

fn check_references(rds: &Rds) -> Result<(), String> {
    let described = |id| Value::from(rds.truth(id).unwrap().current_settings().clone());
    for id in rds.resources() {
        let rows = REFERENCES.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
        let rows: Vec<_> =
            rows.filter(|row| row.first() == Some(&id.resource_type.plural())).collect();
        let shown = if rows.is_empty() { continue } else { described(id) };
        for row in rows {
            for name in texts(&shown, &row[1].split('.').collect::<Vec<_>>()) {
                let region = if row[2] == "global-cluster" { "" } else { &id.region };
                let local = format!("arn:aws:rds:{region}:123456789012:{}:{name}", row[2]);
                let other = rds.resources().find(|it| it.arn() == name || it.arn() == local);
                let other = other.ok_or(format!("{id}: {} names {name}, which is gone", row[1]))?;
                let points_back = |path: &&str| {
                    let other = described(other);
                    let names = texts(&other, &path.split('.').collect::<Vec<_>>());
                    names.iter().any(|it| *it == id.name || *it == id.arn())
                };
                if !row.get(3).is_none_or(points_back) {
                    return Err(format!("{id}: {} names {name}, which does not know", row[1]));
                }
            }
        }
        let members = shown["DBClusterMembers"].as_array().filter(|it| !it.is_empty());
        if members
            .is_some_and(|it| it.iter().filter(|it| it["IsClusterWriter"] == true).count() != 1)
        {
            return Err(format!("{id} has no single writer"));
        }
    }
    Ok(())
}

fn take(rds: &mut Rds, transition: &Transition) -> Result<Value, fake_rds::Error> {
    match transition {
        Transition::Call(region, request) => rds.call(region, request).map(|it| (*it).clone()),
        Transition::Event(event, target) => {
            rds.trigger(REGION, *event, target).map(|()| Value::Null)
        }
        Transition::Jump(time) => {
            rds.advance_to(rds.now() + *time);
            Ok(Value::Null)
        }
    }
}

/// `PROPTEST_CASES` makes the search longer.
#[test]
fn any_history_keeps_the_account_whole() {
    let cases = std::env::var("PROPTEST_CASES").map_or(60, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    };
    let mut furnished = Fake::furnished(1);
    let (history, accepted) = (transitions(writes(&mut furnished)), RefCell::new(BTreeSet::new()));
    let outcome = TestRunner::new(config).run(&(history, any::<Index>()), |(history, saved_at)| {
        let (mut rds, mut loaded) = (furnished.0.clone(), None);
        for (place, transition) in history.iter().enumerate() {
            if place == saved_at.index(history.len()) {
                loaded = Some(Rds::load(&rds.save()).unwrap());
            }
            let before = rds.clone();
            let outcome = take(&mut rds, transition);
            if let Some(loaded) = &mut loaded {
                prop_assert_eq!(&take(loaded, transition), &outcome);
            }
            match (outcome, transition) {
                (Err(_), _) => prop_assert!(rds == before, "a refusal changed something"),
                (Ok(_), Transition::Call(_, it)) => drop(accepted.borrow_mut().insert(it.action())),
                _ => {}
            }
            check_references(&rds).map_err(TestCaseError::fail)?;
        }
        prop_assert!(everything(&mut loaded.unwrap()) == everything(&mut rds));

        rds.advance_to(rds.now() + Duration::from_hours(16 * 24));
        prop_assert!(!rds.is_busy());
        for id in rds.resources() {
            let status = rds.truth(id).unwrap().status();
            prop_assert!(["available", "active", "retained"].contains(&status), "{id} is {status}");
        }
        check_references(&rds).map_err(TestCaseError::fail)
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(accepted.borrow().len() > 70, "{}", accepted.borrow().len());
}
