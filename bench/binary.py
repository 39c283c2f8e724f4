"""ACK's real binary under this build, and under rds-sim's first release."""

import os
import subprocess
import time
from pathlib import Path
from statistics import median

from servers import RDS_SIM, RELEASED

ACK = Path(os.environ["RDS_SIM_ACK_1_11_1"]).resolve()
ROUNDS = 3


def seconds(rds_sim: str, scenarios: str, release: Path, *options: str) -> float:
    """One whole command. A violation is a result like any other."""
    options = (f"--exec={release}/controller", f"--crds={release}/crds", *options)
    began = time.perf_counter()
    ran = subprocess.run([rds_sim, "run", scenarios, *options], capture_output=True, check=False)
    assert ran.returncode in (0, 1), ran.stderr.decode()
    return time.perf_counter() - began


def ack_seconds(rds_sim: str, scenarios: str) -> float:
    return seconds(rds_sim, scenarios, ACK, "--controller=ack@1.11.1")


def main() -> None:
    print("| Scenarios | 0.1.0 | Now | Times as fast |\n|---|---|---|---|")
    # Both builds get the release's own scenarios.
    for name, path, rounds in [
        ("`adopt-after-retain`", "scenarios/reports/adopt-after-retain.yaml", ROUNDS),
        ("`adopt-existing`", "scenarios/behaviour/adopt-existing.yaml", ROUNDS),
        ("All", "scenarios", 1),
    ]:
        builds = (f"{RELEASED}/{RDS_SIM}", RDS_SIM)
        scenarios = f"{RELEASED}/{path}"
        pairs = [[ack_seconds(build, scenarios) for build in builds] for _ in range(rounds)]
        before, now = (median(column) for column in zip(*pairs, strict=True))
        print(f"| {name} | {before:.1f} s | {now:.2f} s | {before / now:.1f} |")


if __name__ == "__main__":
    main()
