"""Times each way into bmn beside a release, at two sizes. docs/speed.md has the figures.

It builds both under target/paths, and needs Linux, to keep each program to one core. Any arguments
are words, one of which a row's name must have.
"""

import json
import os
import random
import shlex
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

RELEASE = "aea49e4"
ROUNDS = 3
CHECKOUT = Path(__file__).resolve().parent.parent
WORK = CHECKOUT / "target" / "paths"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
CORES = os.sched_getaffinity(0)


def run(*words: str | Path, cwd: Path = WORK) -> str:
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{shlex.join(map(str, words))} failed:\n{done.stderr}")
    return done.stdout


@dataclass(frozen=True)
class Build:
    program: Path
    python: Path


def build(name: str, source: Path) -> Build:
    print(f"building {name}", file=sys.stderr)
    home = WORK / name
    os.environ["CARGO_TARGET_DIR"] = str(home / "target")
    os.environ["MATURIN_PEP517_ARGS"] = "--no-default-features"
    run(sys.executable, "-m", "venv", home / "venv")
    run(home / "venv/bin/pip", "install", "--force-reinstall", source)
    run("cargo", "build", "--release", "--no-default-features", cwd=source)
    return Build(home / "target/release/bmn", home / "venv/bin/python")


def released_source() -> Path:
    source = WORK / RELEASE / "source"
    if not source.exists():
        run("git", "archive", "--prefix=source/", "-o", WORK / "source.tar", RELEASE, cwd=CHECKOUT)
        source.parent.mkdir(exist_ok=True)
        run("tar", "xf", WORK / "source.tar", cwd=source.parent)
    return source


# The seconds that a build takes over so many things, and an answer that both builds must share.
Timer = Callable[[Build, int], tuple[float, str]]


@cache
def deals(count: int) -> Path:
    shuffler, pack = random.Random(count), "-" * 36 + "JQKA" * 4
    decks = ("".join(shuffler.sample(pack, 52)) for _ in range(count))
    path = WORK / f"deals-{count}.txt"
    path.write_text("".join(f"{deck[:26]}/{deck[26:]}\n" for deck in decks))
    return path


@cache
def claims(count: int, form: str) -> Path:
    path = WORK / f"claims-{count}{form}"
    path.write_text(run(old.program, "play", "--file", deals(count), *form.split()))
    return path


@cache
def pool(count: int) -> Path:
    folder = WORK / f"pool-{count}"
    hunts = f"for seed in range({count}): bmn.hunt(seed=seed, games=2e4, dir=f'{folder}/{{seed}}')"
    run(new.python, "-c", f"import bmn\n{hunts}")
    return folder


def command(words: str, last: Callable[[int], object] = str, *, is_same: bool = True) -> Timer:
    def timer(bmn: Build, size: int) -> tuple[float, str]:
        arguments = [*words.split(), str(last(size))]
        began = time.perf_counter()
        answer = run(bmn.program, *arguments)
        return time.perf_counter() - began, answer if is_same else ""

    return timer


def python(work: str, before: str = "") -> Timer:
    def timer(bmn: Build, size: int) -> tuple[float, str]:
        script = f"""
import bmn, numpy, time
size, deals = {size}, open({str(deals(size))!r}).read().split()
{before}
start = time.perf_counter()
answer = {work}
print(time.perf_counter() - start, answer)"""
        seconds, answer = run(bmn.python, "-c", script).split(maxsplit=1)
        return float(seconds), answer

    return timer


def served(route: str, bodies: Callable[[int], list[object]], watch: bool = False) -> Timer:
    """All the requests but the first, which may read what the others need not."""

    def timer(bmn: Build, size: int) -> tuple[float, str]:
        words = [str(bmn.program), "serve", "--port=0"]
        words += [f"--dir={pool(size)}"] if watch else []
        with subprocess.Popen(
            words, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as server:
            try:
                assert server.stdout
                address, ends = server.stdout.readline().strip().rstrip("/"), []
                for body in bodies(size):
                    kind, data = {"Content-Type": "application/json"}, json.dumps(body).encode()
                    request = urllib.request.Request(f"{address}/api/{route}", data, kind)
                    with DIRECT.open(request) as reply:
                        assert json.load(reply).get("error") is None
                    ends.append(time.perf_counter())
            finally:
                server.kill()
        return ends[-1] - ends[0], ""

    return timer


@dataclass(frozen=True)
class Row:
    name: str
    size: int
    timer: Timer
    # What the release does in its place, if it cannot do this.
    baseline: Timer | None = None
    every_core: bool = False


def stats(deck: str) -> Timer:
    return command(f"stats --csv --seed 1 --deck {deck} --games")


def hunt(deck: str) -> Timer:
    return command(f"hunt --csv --seed 1 --deck {deck} --games")


def start(deck: str) -> Timer:
    """With the forecast, which a table leaves out."""
    return command(f"hunt --seed 1 --deck {deck} --games", is_same=False)


def verify(form: str) -> Timer:
    return command("verify", lambda size: claims(size, form))


def widths(_: int) -> list[object]:
    return [{"run": "pool/36,4,4,4,4", "width": width} for width in (900, 400)]


def some_deals(size: int) -> list[object]:
    return [{"deal": deal} for deal in deals(size + 1).read_text().split()]


ARRAY = """
letters = ''.join(deals).encode().translate(bytes.maketrans(b'-JQKA', bytes(range(5))), b'/')
debts = numpy.frombuffer(letters, numpy.uint8).reshape(-1, 52)"""
ROWS = [
    Row("stats, 52 cards", 1_000_000, stats("standard")),
    Row("stats, 64 cards", 50_000, stats("48,4,4,4,4")),
    Row("stats, 104 cards", 50_000, stats("double")),
    Row("stats, 54,6,0,0,0", 100_000, stats("54,6,0,0,0")),
    Row("hunt, 52 cards", 10_000_000, hunt("standard")),
    Row("hunt, 54,6,0,0,0", 500_000, hunt("54,6,0,0,0")),
    Row("hunt, 104 cards, beside stats", 1_000_000, hunt("double"), stats("double")),
    Row("starting a hunt", 100, start("standard")),
    Row("starting a hunt, 54,6,0,0,0", 100, start("54,6,0,0,0")),
    Row("play --file", 30_000, command("play --file", deals)),
    Row("play --file, every core", 30_000, command("play --file", deals), every_core=True),
    Row("verify, text", 30_000, verify("")),
    Row("verify, CSV", 30_000, verify("--csv")),
    Row("verify, JSON", 30_000, verify("--json")),
    Row("verify, text, every core", 30_000, verify(""), every_core=True),
    Row("family --file", 100, command("family --file", deals, is_same=False)),
    Row("report, a pool of hunts", 200, command("report", pool, is_same=False)),
    Row("Python, play", 3_000, python("sum(bmn.play(it).tricks for it in deals)")),
    Row(
        "Python, play_many of one",
        3_000,
        python("sum(bmn.play_many([it])['tricks'][0] for it in deals)"),
    ),
    Row("Python, play_many of strings", 100_000, python("bmn.play_many(deals)['tricks'].sum()")),
    Row(
        "Python, play_many of an array",
        100_000,
        python("bmn.play_many(debts)['tricks'].sum()", ARRAY),
    ),
    Row(
        "Python, starting a later hunt",
        1,
        python(
            "[bmn.hunt(games=1, seed=it).best[0].deal for it in range(size)]", "bmn.hunt(games=1)"
        ),
    ),
    Row("server, play", 100, served("play", some_deals)),
    Row("server, a pool at a new width", 200, served("runs", widths, watch=True)),
]


def measure(row: Row, size: int) -> str:
    """The median time, and the median of its ratio to the release's in the same round."""
    times, ratios = [], []
    for _ in range(ROUNDS):
        # The release's rate needs no long run, where it does something else.
        share = 20 if row.baseline else 1
        theirs, their_answer = (row.baseline or row.timer)(old, size // share)
        ours, our_answer = row.timer(new, size)
        if our_answer != their_answer and not row.baseline:
            sys.exit(f"{row.name}: the two builds give different answers")
        times.append(ours)
        ratios.append(theirs * share / ours)
    return f"{size:12,} {statistics.median(times) * 1e3:9.1f} {statistics.median(ratios):7.1f}"


def is_wanted(name: str) -> bool:
    return not sys.argv[1:] or any(word in name for word in sys.argv[1:])


WORK.mkdir(parents=True, exist_ok=True)
old, new = build(RELEASE, released_source()), build("today", CHECKOUT)
print(f"{'':32}" + f" {'size':>12} {'ms':>9} {'gain':>7}" * 2)
for row in ROWS:
    if is_wanted(row.name):
        os.sched_setaffinity(0, CORES if row.every_core else {min(CORES)})
        print(f"{row.name:32}", measure(row, row.size), measure(row, 10 * row.size), flush=True)
os.sched_setaffinity(0, CORES)
if is_wanted("kernels"):
    bench = ["cargo", "bench", "--no-default-features", "--bench=speed", "--"]
    print(
        "\nkernels", run(*bench, f"--against={old.program}", "--rounds=5", cwd=CHECKOUT), sep="\n"
    )
