"""The AWS SDK for Go v2, through the program in `go/`."""

import subprocess
from pathlib import Path


def test_errors_are_typed_and_throttling_is_retried(serve, tmp_path):
    program = tmp_path / "client"
    subprocess.run(["go", "build", "-o", program], cwd=Path(__file__).parent / "go", check=True)
    server = serve("manual")
    server.steer("faults", {"kind": "throttle", "action": "CreateDBInstance", "times": 2})
    assert server.run(program, server.endpoint).splitlines() == [
        "describe: *types.DBInstanceNotFoundFault",
        "create: creating",
        "create again: *types.DBInstanceAlreadyExistsFault",
        "reboot: *types.InvalidDBInstanceStateFault",
        "export tasks: *smithy.GenericAPIError",
    ]
    assert [call["outcome"] for call in server.steer("calls")["calls"]] == [
        "DBInstanceNotFound",
        "Throttling",
        "Throttling",
        "ok",
        "DBInstanceAlreadyExists",
        "InvalidDBInstanceState",
        "NotImplemented",
    ]
