//! A refused call leaves the fake unchanged, whatever came before it.

use std::cell::Cell;
use std::time::Duration;

use fake_rds::Request;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::{Fake, REGION, cluster_input, instance_input, member_input, with};

/// Good and bad values, for members that instances and clusters share.
fn extras() -> impl Strategy<Value = Value> {
    let choices = vec![
        json!({"BackupRetentionPeriod": 0}),
        json!({"BackupRetentionPeriod": 9}),
        json!({"AllocatedStorage": 100}),
        json!({"StorageType": "gp3"}),
        json!({"Iops": 3000}),
        json!({"EngineVersion": "16.8"}),
        json!({"DeletionProtection": true}),
        json!({"DBSubnetGroupName": "net"}),
        json!({"EnablePerformanceInsights": true}),
        json!({"ManageMasterUserPassword": true}),
        json!({"MasterUserPassword": "second-password"}),
        json!({"MonitoringInterval": 7}),
        json!({"PreferredBackupWindow": "00:00-23:59"}),
        json!({"VpcSecurityGroupIds": ["sg-1", "sg-2"]}),
        json!({"Tags": [{"Key": "aws:mine"}]}),
        json!({"ApplyImmediately": true}),
        json!({"Domain": "d-1"}),
    ];
    subsequence(choices, 0..3).prop_map(|extras| extras.into_iter().fold(json!({}), with))
}

fn calls() -> impl Strategy<Value = (&'static str, Value)> {
    let (instance, cluster) =
        (json!({"DBInstanceIdentifier": "db"}), json!({"DBClusterIdentifier": "cluster"}));
    let skip = || json!({"SkipFinalSnapshot": true});
    let subnets = |ids| json!({"DBSubnetGroupName": "net", "DBSubnetGroupDescription": "d", "SubnetIds": ids});
    let parameters = |second: &str| {
        json!({"DBParameterGroupName": "pg", "Parameters": [
            {"ParameterName": "work_mem", "ParameterValue": "4096", "ApplyMethod": "immediate"},
            {"ParameterName": second, "ParameterValue": "1", "ApplyMethod": "immediate"},
        ]})
    };
    let arn = "arn:aws:rds:us-east-1:123456789012:db:db";
    let open = select(vec![
        ("CreateDBInstance", instance_input(json!({}))),
        ("CreateDBInstance", member_input("db")),
        ("CreateDBCluster", cluster_input(json!({}))),
        ("ModifyDBInstance", instance.clone()),
        ("ModifyDBCluster", cluster.clone()),
    ]);
    let fixed = select(vec![
        ("DeleteDBInstance", with(instance.clone(), skip())),
        ("DeleteDBInstance", with(instance, json!({"FinalDBSnapshotIdentifier": "last"}))),
        ("DeleteDBCluster", with(cluster, skip())),
        ("CreateDBSubnetGroup", subnets(json!(["subnet-1", "subnet-2"]))),
        ("ModifyDBSubnetGroup", subnets(json!(["subnet-3"]))),
        ("DeleteDBSubnetGroup", json!({"DBSubnetGroupName": "net"})),
        (
            "CreateDBParameterGroup",
            json!({"DBParameterGroupName": "pg", "DBParameterGroupFamily": "postgres18", "Description": "d"}),
        ),
        ("ModifyDBParameterGroup", parameters("jit")),
        ("ModifyDBParameterGroup", parameters("no_such_name")),
        (
            "AddTagsToResource",
            json!({"ResourceName": arn, "Tags": [{"Key": "good"}, {"Key": "rds:bad"}]}),
        ),
    ]);
    prop_oneof![
        2 => (open, extras()).prop_map(|((action, input), extra)| (action, with(input, extra))),
        1 => fixed,
    ]
}

#[test]
fn a_refused_call_changes_nothing() {
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let (accepted, refused) = (Cell::new(0), Cell::new(0));
    let history = prop::collection::vec((calls(), select(&[0, 20, 300, 700_000])), 1..40);
    let outcome = TestRunner::new(config).run(&(any::<u64>(), history), |(seed, history)| {
        let mut fake = Fake::new(seed);
        for ((action, input), seconds) in history {
            let Ok(request) = Request::new(action, input) else { continue };
            let before = fake.0.clone();
            if fake.0.call(REGION, &request).is_ok() {
                accepted.update(|count| count + 1);
            } else {
                refused.update(|count| count + 1);
                prop_assert_eq!(&fake.0, &before);
            }
            fake.wait(Duration::from_secs(seconds));
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(accepted.get() > 500 && refused.get() > 500, "{accepted:?} {refused:?}");
}
