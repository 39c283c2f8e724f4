"""Starts `rds-sim serve` for real clients. RDS_SIM names the binary."""

import json
import os
import subprocess
import urllib.request

import pytest


class Server:
    def __init__(self, endpoint, home):
        self.endpoint = endpoint
        # All that a client inherits: no profile, proxy or metadata service of this machine.
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "AWS_ACCESS_KEY_ID": "dummy",
            "AWS_SECRET_ACCESS_KEY": "dummy",
            "AWS_REGION": "us-east-1",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_ENDPOINT_URL": endpoint,
        }

    def steer(self, route, body=None):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        data = body and json.dumps(body).encode()
        with opener.open(f"{self.endpoint}/_fake/{route}", data) as response:
            return json.load(response)

    def run(self, *command, status=0, **options):
        done = subprocess.run(
            command,
            check=False,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=900,
            **options,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + (done.stderr if status else "")


@pytest.fixture
def serve(tmp_path):
    processes = []

    def start(clock):
        command = [os.environ["RDS_SIM"], "serve", "--listen", "127.0.0.1:0", "--clock", clock]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        line = processes[-1].stdout.readline().strip()
        assert line.startswith("listening on http://127.0.0.1:")
        return Server(line.removeprefix("listening on "), tmp_path)

    yield start
    for process in processes:
        process.terminate()
        process.communicate()
