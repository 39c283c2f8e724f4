"""Runs a second on each family's real binary, beside the binary's own start-up."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from servers import RDS_SIM

ROUNDS = 3
RUNS = 20
# Each creates a database and edits it.
SCENARIOS = {
    "RDS_SIM_ACK_1_11_1": "scenarios/behaviour/password-rotation.yaml",
    "RDS_SIM_CROSSPLANE_0_58_0": "scenarios/crossplane/instance-tag-is-added.yaml",
    "RDS_SIM_UPJET_2_6_0": "scenarios/upjet/instance-life-cycle.yaml",
}


def seconds(scenario: str, release: Path, seeds: int) -> float:
    """One whole command on one thread. A violation is a result like any other."""
    options = [f"--exec={release}/controller", f"--crds={release}/crds", f"--seeds={seeds}"]
    began = time.perf_counter()
    ran = subprocess.run(
        [RDS_SIM, "run", scenario, "--jobs=1", *options], capture_output=True, check=False
    )
    assert ran.returncode in (0, 1), ran.stderr.decode()
    return time.perf_counter() - began


def start_up(scenario: str, release: Path) -> float:
    """A failed assertion ends the run at its first `settle`, before the controller has any work."""
    stop = "\nsteps:\n  - assert: {calls: CreateDBSnapshot, at-least: 1}\n  - settle\n"
    text = Path(scenario).read_text().split("\nexpect:")[0].replace("\nsteps:\n", stop)
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        file.write(text)
        file.flush()
        return median(seconds(file.name, release, 1) for _ in range(ROUNDS))


def main() -> None:
    print("| Binary | Scenario | Start-up | Runs a second | A run, in start-ups |")
    print("|---|---|---|---|---|")
    for variable, scenario in SCENARIOS.items():
        if variable not in os.environ:
            print(f"| Skipped, because {variable} is not set | | | | |")
            continue
        release = Path(os.environ[variable]).resolve()
        floor = start_up(scenario, release)
        each = seconds(scenario, release, RUNS) / RUNS
        figures = f"{floor:.2f} s | {1 / each:.1f} | {each / floor:.2f}"
        print(f"| `{variable}` | `{Path(scenario).stem}` | {figures} |")


if __name__ == "__main__":
    main()
