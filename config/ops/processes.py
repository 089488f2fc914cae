"""The processes of a full site. `up`, the systemd units and the compose file all run these."""

import sys

# Each has a worker to itself, so that slow work never stands before urgent work.
WORKERS = {"timers": "timers", "bots": "bots", "chores": "chores", "slow": "reviews,ladder"}
ROLES = (*WORKERS, "beat")


def celery_arguments(role: str, concurrency: int = 1) -> list[str]:
    if role == "beat":
        return ["beat"]
    options = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    return ["worker", "-Q", WORKERS[role], "-n", f"{role}@%h", "-c", str(concurrency), *options]


def commands(host: str, first_port: int, webs: int) -> dict[str, list[str]]:
    getaway = [sys.executable, "-m", "config.cli"]
    serving = {
        f"web-{port}": [*getaway, "serve", "--host", host, "--port", str(port)]
        for port in range(first_port, first_port + webs)
    }
    return serving | {role: [*getaway, "work", role] for role in ROLES}
