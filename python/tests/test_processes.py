"""Iterators and long counts, among forks, signals, threads and a lack of memory."""

import gc
import subprocess
import sys
import weakref

import pytest

from chess_count import Board

PRELUDE = """
import itertools, os, random, signal, threading, time, chess_count
random.seed(1)
def dense(n, density=0.6):
    return chess_count.Board([[random.random() < density for _ in range(n)] for _ in range(n)])
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's processes")


def run(script):
    command = [sys.executable, "-c", PRELUDE + script]
    ended = subprocess.run(command, timeout=120, capture_output=True, text=True, check=False)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


@on_linux
def test_iterators_start_no_thread_and_survive_a_fork():
    printed = run("""
iterators = dense(12).draws(seed=1), dense(12).placements()
[next(iterator) for iterator in iterators]
assert len(os.listdir("/proc/self/task")) == 1
child = os.fork()
if child:
    os.waitpid(child, 0)
print([list(itertools.islice(iterator, 5000))[-1] for iterator in iterators])
""")
    in_child, in_parent = printed.splitlines()
    assert in_child == in_parent


@on_linux
def test_an_interrupted_iterator_goes_on():
    run("""
signal.signal(signal.SIGALRM, signal.default_int_handler)
for iterator in dense(14).draws(), dense(30).placements():
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    try:
        max(iterator)
    except KeyboardInterrupt:
        assert len(list(itertools.islice(iterator, 1000))) == 1000
""")


def test_a_bound_method_as_progress_does_not_leak():
    class Job:
        def __init__(self):
            self.draws = Board(["##", "##"]).draws(progress=self.report)

        def report(self, fraction):
            pass

    job = weakref.ref(Job())
    gc.collect()
    assert job() is None


def test_an_iterator_can_be_closed():
    draws = Board(["#"]).draws()
    draws.close()
    assert list(draws) == []


@pytest.mark.parametrize("wait", ["time.sleep(0.0001)", "pass"])
def test_the_interpreter_exits_during_a_progress_function(wait):
    run(f"""
inside = threading.Event()
def progress(fraction):
    inside.set()
    while True: {wait}
class SlowExit:
    def __del__(self, sleep=time.sleep): sleep(0.1)
time.slow_exit = SlowExit()
count = lambda: dense(45).rook_number(unlimited=True, progress=progress)
threading.Thread(target=count, daemon=True).start()
inside.wait()
""")


@pytest.mark.parametrize(
    "work",
    [
        "chess_count.permanent(strided)",
        "chess_count.Board.read(SlowFile())",
    ],
)
def test_the_interpreter_exits_during_a_call_back_into_python(work):
    run(f"""
import numpy
strided = numpy.full((2_000_000, 2, 4), 0.5)[:, :, ::2]
class SlowFile:
    def read(self, size):
        while True: time.sleep(0.0001)
class SlowExit:
    def __del__(self, sleep=time.sleep): sleep(0.3)
time.slow_exit = SlowExit()
def repeat():
    while True:
        try: {work}
        except ValueError: pass
threading.Thread(target=repeat, daemon=True).start()
time.sleep(0.1)
""")


@on_linux
@pytest.mark.parametrize("mebibytes", range(40, 400, 45))
def test_large_weights_never_abort_for_lack_of_memory(mebibytes):
    printed = run(f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, ({mebibytes} << 20, {mebibytes} << 20))
random.seed(1)
rows = [" ".join(f"{{random.randint(1, 9)}}e9998" for _ in range(120)) for _ in range(120)]
for cells in [[7 * 10**9998] * 220] * 220, "\\n".join(rows):
    try:
        chess_count.WeightedBoard(cells).rook_number()
    except (MemoryError, chess_count.TooMuchWork) as error:
        print(type(error).__name__)
""")
    assert printed.split()[0] == "MemoryError" and len(printed.split()) == 2


@on_linux
def test_a_lack_of_memory_is_a_memory_error():
    printed = run("""
import resource
digits = (format(random.getrandbits(4096), "04096b") for _ in range(4096))
board = chess_count.Board(list(digits))
resource.setrlimit(resource.RLIMIT_AS, (200_000 << 10, 200_000 << 10))
for k in 1, 2:
    try:
        board.cell_counts(k)
    except MemoryError as error:
        print(error)
""")
    assert printed.count("not enough memory") == 2


@on_linux
@pytest.mark.parametrize("mebibytes", [5, 45, 100, 400])
@pytest.mark.parametrize("weight", [1000, 2**60])
def test_a_long_stack_never_panics_for_lack_of_memory(mebibytes, weight):
    printed = run(f"""
import numpy, resource
stack = numpy.broadcast_to(numpy.full((2, 2), {weight}), (10**7, 2, 2))
used = int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
resource.setrlimit(resource.RLIMIT_AS, (used + ({mebibytes} << 20),) * 2)
try:
    print(chess_count.permanent(stack)[-1])
except MemoryError:
    print("MemoryError")
""")
    assert printed in ("MemoryError\n", f"{2 * weight**2}\n")


def test_other_threads_run_during_a_stack():
    # With this interval, the other thread runs only if the GIL is released on purpose.
    printed = run("""
import numpy, sys
stack = numpy.full((50000, 8, 8), 3)
chess_count.permanent(stack[:1])
sys.setswitchinterval(1000)
may_start, events = threading.Event(), []
other = threading.Thread(target=lambda: may_start.wait() and events.append("other"))
other.start()
may_start.set()
chess_count.permanent(stack)
events.append("main")
other.join()
print(*events)
""")
    assert printed == "other main\n"
