"""The AWS CLI's waiters and paginators."""

import json
import shlex


def aws(server, arguments, status=0):
    command = ["aws", "--endpoint-url", server.endpoint, "rds", *shlex.split(arguments)]
    return server.run(*command, status=status)


def actions(server):
    return [call["action"] for call in server.steer("calls")["calls"]]


def test_waiters_poll_until_the_state_arrives(serve):
    # The waiters poll every 30 s, which is then 10 minutes.
    server, name = serve("20x"), "--db-instance-identifier orders"
    aws(
        server,
        f"create-db-instance {name} --engine postgres --db-instance-class db.t4g.small "
        "--allocated-storage 20 --master-username owner --manage-master-user-password",
    )
    aws(server, f"wait db-instance-available {name}")
    assert actions(server).count("DescribeDBInstances") >= 2

    aws(server, f"delete-db-instance {name} --final-db-snapshot-identifier last")
    server.steer("clock", {"advance": "10m"})
    aws(server, "wait db-snapshot-available --db-snapshot-identifier last")
    aws(server, f"wait db-instance-deleted {name}")
    assert "DBInstanceNotFound" in aws(server, f"describe-db-instances {name}", status=254)


def test_paginators_get_every_page(serve):
    server, names = serve("manual"), [f"db-{number:03}" for number in range(250)]
    instances = [{"DBInstanceIdentifier": name, "Engine": "mysql"} for name in names]
    server.steer("import", {"DBInstances": instances})
    listed = aws(server, "describe-db-instances --query DBInstances[].DBInstanceIdentifier")
    assert json.loads(listed) == names
    assert actions(server) == ["DescribeDBInstances"] * 3

    defaults = "describe-engine-default-parameters --db-parameter-group-family postgres17"
    parameters = json.loads(aws(server, defaults))["EngineDefaults"]["Parameters"]
    assert len({entry["ParameterName"] for entry in parameters}) == len(parameters) > 300


def test_what_it_prints_can_be_imported(serve):
    first, second = serve("instant"), serve("manual")
    aws(
        first,
        "create-db-cluster --db-cluster-identifier ledger --engine aurora-mysql "
        "--master-username owner --manage-master-user-password --tags Key=team,Value=a",
    )
    printed = json.loads(aws(first, "describe-db-clusters"))
    second.steer("import", printed)
    assert json.loads(aws(second, "describe-db-clusters")) == printed
