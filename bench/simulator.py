"""The simulator beside its first release, and how it scales with threads, seeds and objects."""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from servers import RDS_SIM, RELEASED

ROUNDS = 5
ADOPTION = f"{RELEASED}/scenarios/reports/adopt-after-retain.yaml"


@dataclass
class Cost:
    seconds: float
    mebibytes: float
    reconciles: int


def run(scenario: str, seeds: int, jobs: int, rds_sim: str = RDS_SIM) -> Cost:
    """One whole process, start-up included."""
    options = ["--controller=reference", f"--seeds={seeds}", f"--jobs={jobs}", "--format=json"]
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        process = subprocess.Popen([rds_sim, "run", scenario, *options], stdout=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        assert process.returncode == 0
        output.seek(0)
        return Cost(seconds, usage.ru_maxrss / 1024, json.load(output)["results"][0]["reconciles"])


def instance(number: int, team: str) -> object:
    spec = {
        "dbInstanceIdentifier": f"db-{number}",
        "dbInstanceClass": "db.t4g.small",
        "engine": "postgres",
        "allocatedStorage": 20,
        "masterUsername": "owner",
        "manageMasterUserPassword": True,
        "tags": [{"key": "team", "value": team}],
    }
    kind = {"apiVersion": "rds.services.k8s.aws/v1alpha1", "kind": "DBInstance"}
    return kind | {"metadata": {"name": f"db-{number}"}, "spec": spec}


def fleet(folder: str, size: int) -> str:
    """Instances that are created, tagged and deleted together."""

    steps: list[object] = []
    for team in ("search", "billing"):
        steps += [{"apply": [instance(number, team) for number in range(size)]}, "settle"]
    steps.append({"delete": [f"DBInstance/db-{number}" for number in range(size)]})
    file = Path(folder, f"fleet-{size}.yaml")
    file.write_text(json.dumps({"version": 1, "steps": steps}))
    return str(file)


def main() -> None:
    seeds, cores = 3000, os.cpu_count() or 1
    builds = (f"{RELEASED}/{RDS_SIM}", RDS_SIM)
    pairs = [[run(ADOPTION, seeds, 1, build) for build in builds] for _ in range(ROUNDS)]
    whole = median(now.seconds for _, now in pairs)
    speed = median(before.seconds / now.seconds for before, now in pairs)
    work = pairs[0][1].reconciles / pairs[0][0].reconciles
    print("| Measure | Result |\n|---|---|")
    print(f"| Runs a second, on one thread | {seeds / whole:,.0f}, {speed:.2f} times 0.1.0's |")
    print(f"| Reconciles in a run | {work:.2f} times 0.1.0's |")

    threaded = median(run(ADOPTION, seeds, cores).seconds for _ in range(ROUNDS))
    print(f"| {cores} threads | {whole / threaded:.2f} times the rate of one |")
    few, many = (run(ADOPTION, count, cores).mebibytes for count in (1_000, 30_000))
    print(f"| Peak memory, 1,000 and 30,000 seeds | {few:.0f} and {many:.0f} MiB |")

    with tempfile.TemporaryDirectory() as folder:
        small, large = fleet(folder, 100), fleet(folder, 1000)
        growth = median(run(large, 3, 1).seconds / run(small, 3, 1).seconds for _ in range(ROUNDS))
    print(f"| 1,000 objects against 100 | {growth:.1f} times the time |")


if __name__ == "__main__":
    main()
