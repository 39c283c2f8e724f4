"""Starts the servers that the benchmarks compare, and puts a bounded load on one."""

import http.client
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

RDS_SIM = "target/release/rds-sim"
RELEASED = "target/released"
COMMANDS = {
    "rds-sim": [RDS_SIM, "serve", "--listen", "127.0.0.1:{port}"],
    "winterbaume": ["target/peer/release/winterbaume-peer", "{port}"],
    "fixed": ["target/peer/release/fixed-reply", "{port}"],
    "moto": ["target/moto/bin/moto_server", "--host", "127.0.0.1", "--port", "{port}"],
}
ENVIRONMENT = {
    "AWS_ACCESS_KEY_ID": "dummy",
    "AWS_SECRET_ACCESS_KEY": "dummy",
    "AWS_EC2_METADATA_DISABLED": "true",
}
HEADERS = {
    "Content-Type": "application/x-www-form-urlencoded",
    "Authorization": "AWS4-HMAC-SHA256 Credential=dummy/20260601/us-east-1/rds/aws4_request, "
    "SignedHeaders=host, Signature=0",
}
PAGE = "Action=DescribeDBInstances&Version=2014-10-31"
ONE = f"{PAGE}&DBInstanceIdentifier=db-50"
CREATE = (
    "Action=CreateDBInstance&Version=2014-10-31&Engine=postgres&DBInstanceClass=db.t3.small"
    "&AllocatedStorage=20&MasterUsername=owner&MasterUserPassword=not-a-secret"
)


@dataclass
class Server:
    port: int
    pid: int
    start_up: float = 0.0

    def post(self, body: str, path: str = "/") -> str:
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("POST", path, body, HEADERS)
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        assert response.status == 200, text
        return text

    def store(self, numbers: range) -> None:
        for number in numbers:
            self.post(f"{CREATE}&DBInstanceIdentifier=db-{number}")

    def mebibytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024

    def rate(self, body: str, seconds: int = 3) -> float:
        """Replies a second, on 16 connections."""
        with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
            script.write(f'wrk.method = "POST"\nwrk.body = "{body}"\n')
            script.writelines(f'wrk.headers["{key}"] = "{it}"\n' for key, it in HEADERS.items())
            script.flush()
            load = ["-t1", "-c16", f"-d{seconds}s", "--timeout", "10s", "-s", script.name]
            report = subprocess.check_output(
                ["wrk", *load, f"http://127.0.0.1:{self.port}/"], text=True
            )
        assert "Non-2xx" not in report, report
        return float(re.findall(r"Requests/sec:\s*([\d.]+)", report)[0])


@contextmanager
def started(name: str, options: Sequence[str] = ()) -> Iterator[Server]:
    """Start-up lasts until the first Describe has been answered."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [word.format(port=port) for word in COMMANDS[name]] + list(options)
    environment = ENVIRONMENT | {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}"}
    began = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet) as process:
        try:
            server = Server(port, process.pid)
            while not server.start_up:
                assert time.perf_counter() - began < 60, f"{name} did not start"
                try:
                    server.post(PAGE)
                    server.start_up = time.perf_counter() - began
                except ConnectionError:
                    time.sleep(0.001)
            yield server
        finally:
            process.terminate()
