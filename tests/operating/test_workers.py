"""A worker that hangs, falls behind or is merely busy, as an operator and an admin see it."""

import threading
from concurrent.futures import wait as wait_for
from types import SimpleNamespace

import pytest
from celery import Celery
from redis import RedisError

from config.beat import Scheduler
from config.ops.processes import WORKERS
from games.bots import helper
from games.live import background, backlogs, capacity, counts, overdue, workers
from tests.support.processes import Redis
from tests.support.staff import make_admin
from tests.support.tables import signed_in

QUEUES = [queue for queues in workers.QUEUES_OF.values() for queue in queues]


@pytest.fixture(autouse=True)
def _fresh_workers(monkeypatch):
    for module, name in ((workers, "_noted_at"), (workers, "_at_work"), (background, "_pools")):
        monkeypatch.setattr(module, name, {})


def those_down():
    return [worker.name for worker in workers.states() if not worker.is_up]


def start_task(name):
    workers._note_start(SimpleNamespace(name=name, request=SimpleNamespace(is_eager=True)))


def test_every_queue_has_a_regular_task_to_show_life_by(settings):
    regular = {background.queue_of(task) for task in settings.CELERY_BEAT_SCHEDULE}
    routed = {route["queue"] for route in settings.CELERY_TASK_ROUTES.values()}
    assert regular == routed | {"chores"} == set(QUEUES)
    assert {name: tuple(served.split(",")) for name, served in WORKERS.items()} == workers.QUEUES_OF


@pytest.mark.django_db(transaction=True)
def test_a_stuck_task_shows_everywhere_and_takes_no_process_from_the_balancer(client, wait):
    def statuses():
        workers.note_alive(QUEUES)
        overdue.sweep()
        return [client.get(f"/health/{name}").status_code for name in ("ready", "live", "all")]

    admin = signed_in(make_admin("Meher"))
    start_task("games.tasks.rate_finished_games")
    assert statuses() == [200, 200, 200]
    assert "Stopped" not in admin.get("/mod/site/").text
    wait(31)
    assert statuses() == [200, 200, 503]
    assert client.get("/health/ready").json() == {
        "ok": True,
        "checks": dict.fromkeys(["database", "disk", "sweep", "timers", "bots", "slow"], "up")
        | {"chores": "down"},
    }
    assert 'getaway_worker_up{worker="chores"} 0.0' in admin.get("/metrics").text
    assert admin.get("/mod/site/").text.count("Stopped") == 1
    wait(15 * 60)
    assert statuses() == [200, 503, 503]
    workers._note_end()
    assert statuses() == [200, 200, 200]


def test_a_worker_that_waits_for_its_search_is_busy_and_not_down(wait):
    start_task("games.tasks.review_games")
    wait(61)
    workers.note_alive(QUEUES)
    assert those_down() == ["slow"]
    next(helper._slices_of(300))
    assert those_down() == []


def test_a_stuck_pool_holds_one_copy_of_each_task(monkeypatch):
    release, started, ran = threading.Event(), threading.Semaphore(0), []

    def run(name, args):
        started.release()
        release.wait(60)
        ran.append(args)

    monkeypatch.setattr(background, "_hand_over", run)
    futures = [background.run_task("games.tasks.send_pushes", thread) for thread in "ab"]
    assert all(started.acquire(timeout=60) for _ in futures)
    futures += [background.run_task("games.tasks.send_pushes", n % 3) for n in range(300)]
    assert backlogs.of("chores").length == 3
    release.set()
    wait_for(futures, 60)
    assert (len(ran), backlogs.of("chores")) == (5, (0, 0))


def test_beat_drops_what_expires_behind_a_hung_worker(tmp_path, settings, wait, request):
    redis = Redis(tmp_path)
    request.addfinalizer(redis.kill)
    settings.EMBEDDED, settings.REDIS_URL = False, redis.url
    app = Celery(set_as_current=False, fixups=[])
    options = {"transport_options": settings.CELERY_BROKER_TRANSPORT_OPTIONS}
    with app.connection_for_write(redis.url, **options) as connection:
        app.send_task("first", queue="chores", expires=5, connection=connection)
        app.send_task("hourly", queue="chores", expires=3600, connection=connection)
        for _ in range(40):
            wait(1)
            app.send_task("regular", queue="chores", expires=5, connection=connection)
    assert backlogs.of("chores") == (42, 40)
    assert "beat" in those_down()
    beat = Scheduler(app, lazy=True, schedule_filename=str(tmp_path / "schedule"))
    beat._store = {"entries": {}}
    beat.tick()
    assert backlogs.of("chores") == (8, 40)
    assert "beat" not in those_down()


def test_what_is_shed_is_counted_for_the_site_and_for_the_last_hour(db, wait):
    counts.add_what_was_shed()
    before = counts.total(counts.SHED)
    wait(2 * 3600)
    capacity.SHED.labels("pages").inc(3)
    counts.add_what_was_shed()
    counts.add_what_was_shed()
    counts.add(counts.SHED, 2)  # As another process would.
    admin = signed_in(make_admin("Meher"))
    assert f"getaway_site_shed_total {before + 5}.0" in admin.get("/metrics").text
    assert "the site was full: 5" in admin.get("/mod/site/").text


def test_without_redis_the_metrics_and_the_page_say_so(db, monkeypatch):
    def refuse(queue):
        raise RedisError

    monkeypatch.setattr(backlogs, "of", refuse)
    admin = signed_in(make_admin("Meher"))
    assert 'getaway_worker_up{worker="bots"} 0.0' in admin.get("/metrics").text
    assert "Redis is not answering" in admin.get("/mod/site/").text
