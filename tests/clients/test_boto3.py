"""boto3 against the fake."""

import os

import boto3
import pytest
from botocore.config import Config

PASSWORD = "not-a-real-password"


@pytest.fixture
def server(serve):
    return serve("manual")


@pytest.fixture
def client(server, monkeypatch):
    endpoint = server.endpoint
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_ENDPOINT_URL", endpoint)
    monkeypatch.setenv("AWS_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", os.devnull)
    session = boto3.Session("dummy", "dummy", region_name="eu-west-3")
    return lambda name: session.client(name, endpoint_url=endpoint, config=Config(proxies={}))


@pytest.fixture
def half_an_hour(server):
    return lambda: server.steer("clock", {"advance": "30m"})


def exercise_tags(rds, arn):
    rds.add_tags_to_resource(ResourceName=arn, Tags=[{"Key": "tier", "Value": "gold + é"}])
    rds.remove_tags_from_resource(ResourceName=arn, TagKeys=["team"])
    listed = rds.list_tags_for_resource(ResourceName=arn)["TagList"]
    assert listed == [{"Key": "tier", "Value": "gold + é"}]


def test_sts_names_the_account(client):
    assert client("sts").get_caller_identity()["Account"] == "123456789012"


def test_life_cycle_of_an_instance(client, half_an_hour):
    rds = client("rds")
    name = {"DBInstanceIdentifier": "orders"}

    def describe():
        return rds.describe_db_instances(**name)["DBInstances"][0]

    created = rds.create_db_instance(
        **name,
        DBInstanceClass="db.t4g.small",
        Engine="postgres",
        AllocatedStorage=20,
        MasterUsername="owner",
        MasterUserPassword=PASSWORD,
        Tags=[{"Key": "team", "Value": "checkout"}],
    )["DBInstance"]
    assert created["DBInstanceStatus"] == "creating"
    assert created["DBInstanceArn"] == "arn:aws:rds:eu-west-3:123456789012:db:orders"
    half_an_hour()
    assert describe()["DBInstanceStatus"] == "available"
    assert describe()["Endpoint"]["Port"] == 5432
    assert describe()["InstanceCreateTime"].year == 2026

    exercise_tags(rds, created["DBInstanceArn"])
    reply = rds.modify_db_instance(**name, DBInstanceClass="db.m6g.large", ApplyImmediately=True)
    assert reply["DBInstance"]["PendingModifiedValues"] == {"DBInstanceClass": "db.m6g.large"}
    half_an_hour()
    assert describe()["DBInstanceClass"] == "db.m6g.large"

    rds.delete_db_instance(**name, SkipFinalSnapshot=True)
    assert describe()["DBInstanceStatus"] == "deleting"
    half_an_hour()
    with pytest.raises(rds.exceptions.DBInstanceNotFoundFault):
        describe()


def test_life_cycle_of_a_cluster(client, half_an_hour):
    rds = client("rds")
    name = {"DBClusterIdentifier": "ledger"}

    def describe():
        return rds.describe_db_clusters(**name)["DBClusters"][0]

    created = rds.create_db_cluster(
        **name,
        Engine="aurora-mysql",
        MasterUsername="owner",
        MasterUserPassword=PASSWORD,
        AvailabilityZones=["eu-west-3a", "eu-west-3c"],
        Tags=[{"Key": "team", "Value": "checkout"}],
    )["DBCluster"]
    assert sorted(created["AvailabilityZones"]) == ["eu-west-3a", "eu-west-3b", "eu-west-3c"]
    half_an_hour()
    assert describe()["Status"] == "available"

    exercise_tags(rds, created["DBClusterArn"])
    scaling = {"MinCapacity": 0.5, "MaxCapacity": 8}
    rds.modify_db_cluster(**name, BackupRetentionPeriod=7, ServerlessV2ScalingConfiguration=scaling)
    assert describe()["BackupRetentionPeriod"] == 7
    half_an_hour()
    assert describe()["ServerlessV2ScalingConfiguration"] == scaling

    rds.delete_db_cluster(**name, SkipFinalSnapshot=True)
    half_an_hour()
    with pytest.raises(rds.exceptions.DBClusterNotFoundFault):
        describe()
