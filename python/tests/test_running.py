"""Progress, Ctrl-C, saving and other processes."""

import multiprocessing
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

import bmn
from bmn import _calls, _searches
from conftest import INSTALLED


def test_ctrl_c_saves_and_the_run_resumes(monkeypatch):
    # No machine is too slow for this.
    monkeypatch.setattr(_calls, "_GRACE", 300)

    def interrupt(progress):
        # This runs only if the search has let go of the GIL.
        if progress.longest:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt) as stopped:
        bmn.hunt(seed=1, dir="run", progress=interrupt)
    saved = bmn.report("run").games
    assert saved > 0 and bmn.report(stopped.value.work_so_far).games == saved
    goal = saved + 5000
    assert bmn.hunt(dir="run", games=goal).best == bmn.hunt(seed=1, games=goal).best


def test_progress_is_shown_on_request(capsys, monkeypatch):
    monkeypatch.setattr(_calls, "_QUIET_START", 0)
    bmn.stats(time=0.5)
    assert capsys.readouterr().err == ""
    bmn.stats(time=0.5, progress=True)
    assert " done" in capsys.readouterr().err


def test_devices_are_picked():
    assert bmn.hunt(games=10, devices=[]).kernel != "gpu"
    with pytest.raises(ValueError, match="there is no GPU 99"):
        bmn.hunt(games=10, devices=99)


def hunt_alone(_):
    return bmn.hunt(games=9000, threads=1)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_hunts_in_other_processes_pool_afterwards(method):
    bmn.report(hunt_alone(0))
    with multiprocessing.get_context(method).Pool(2) as processes:
        hunts = processes.map(hunt_alone, range(4))
    pool = bmn.report(hunts)
    assert (pool.games, len(pool.runs)) == (36_000, 4)
    assert pool.best[0].tricks == max(hunt.best[0].tricks for hunt in hunts)
    assert bmn.report(pool, hunts[0]).games == 36_000 and pool.svg().startswith("<svg")


def test_shards_merge_into_the_whole():
    shards = [bmn.census("12,2,2,0,0", shard=f"{index}/3") for index in range(3)]
    assert bmn.report(shards).to_dict() == {**bmn.census("12,2,2,0,0").to_dict(), "running": False}


def test_no_file_is_replaced_by_one_that_lacks_its_work():
    one, other = (bmn.hunt(seed=seed, games=1000) for seed in (1, 2))
    bmn.report(one, pack="one.bmn")
    with pytest.raises(ValueError, match="will not be replaced"):
        bmn.report(other, pack="one.bmn")
    with pytest.raises(ValueError, match="will not be replaced"):
        other.save_svg("one.bmn")
    assert bmn.report("one.bmn", other, pack="one.bmn").games == 2000


def test_a_search_that_is_too_large_to_pack_says_so_when_its_work_is_needed(monkeypatch):
    class TooLarge:
        def __init__(self, *how):
            self.call = _calls.start(*how)

        def __getattr__(self, name):
            return getattr(self.call, name)

        def pack(self):
            raise ValueError("the pack is over a pack's limit")

    monkeypatch.setattr(_searches, "start", TooLarge)
    hunt = bmn.hunt(games=1000)
    assert hunt.games == 1000
    for use in (bmn.report, bmn.verify):
        with pytest.raises(ValueError, match="over a pack's limit"):
            use(hunt)


def test_a_forecast_takes_hunts():
    hunt = bmn.hunt("camicia", seed=1, games=100_000)
    forecast = bmn.forecast(paths=hunt)
    assert (forecast.deck, forecast.longest_tricks) == (hunt.deck, 757)
    assert forecast.games_per_second == pytest.approx(hunt.games / hunt.seconds, abs=1)


def test_the_wheel_brings_the_command():
    def run(line):
        # With an empty PATH, `submit` finds no Slurm to ask.
        env = {**os.environ, "PATH": ""}
        return subprocess.run([INSTALLED, *line.split()], capture_output=True, text=True, env=env)

    assert "endless" in run("play -J-/J--").stdout + run("play J--/-J-").stdout
    assert (run("play Z/J").returncode, run("--version").stdout) == (2, f"bmn {bmn.__version__}\n")
    if os.name == "nt":
        # There is no Slurm there, and no Ctrl-C for one process alone.
        return
    assert f"{INSTALLED} hunt" in run("submit hunt --dir run --shards 2 --games 9 --dry-run").stdout

    with subprocess.Popen([INSTALLED, "hunt", "--dir", "live"], stderr=subprocess.PIPE) as hunt:
        while hunt.poll() is None and not any(Path("live").glob("*.journal")):
            time.sleep(0.05)
        hunt.send_signal(signal.SIGINT)
        assert b"the same command resumes" in hunt.communicate()[1] and hunt.returncode == 130
