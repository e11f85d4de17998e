"""Work that is shared between processes looks, from outside, as if it had been done in order."""

import signal
import subprocess
import sys
import textwrap

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

# A fresh interpreter, since a test runner's own threads forbid a fork.
PREAMBLE = """
import os, signal, threading, time, joblib
from temporalmicro.errors import InputError, kept_notices, notice, status
from temporalmicro.runtime.parallel import progress, thread_map
from temporalmicro.runtime.processes import side_by_side
joblib.cpu_count, HOME = lambda: 2, os.getpid()
def is_home():
    return os.getpid() == HOME
"""


def command(script):
    return [sys.executable, "-W", "error", "-c", PREAMBLE + textwrap.dedent(script)]


def run(script):
    done = subprocess.run(command(script), capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done


def test_results_and_notices_come_in_order_and_point_to_what_was_shared():
    done = run("""
        study = ["shared"]
        def task(number):
            time.sleep(0.1 * (number == 0))
            status(f"at {number}"), notice("the same"), notice(f"of {number}")
            return number, study, is_home()
        for n_jobs in (1, 2):
            with kept_notices() as notes:
                results = side_by_side([lambda k=k: task(k) for k in range(4)], n_jobs, [study])
            assert [result[0] for result in results] == [0, 1, 2, 3] and all(one[1] is study for one in results)
            assert results[1][2] == (n_jobs == 1) and notes == ["the same", "of 0", "of 1", "of 2", "of 3"]
    """)
    assert done.stderr.splitlines() == 2 * ["at 0", "the same", "of 0", "at 1", "of 1", "at 2", "of 2", "at 3", "of 3"]


def test_the_first_error_is_raised_here_after_the_notices_before_it():
    done = run("""
        def fail(word):
            notice(word)
            raise InputError(f"{word} {is_home()}")
        try:
            side_by_side([lambda: notice("fine"), lambda: time.sleep(0.1) or fail("early"), lambda: fail("late")])
        except InputError as error:
            print(error)
    """)
    assert (done.stdout, done.stderr) == ("early True\n", "fine\nearly\n")


def test_what_a_fork_does_not_deliver_is_done_here():
    done = run("""
        assert side_by_side([is_home, lambda: is_home() or os.kill(os.getpid(), signal.SIGKILL)]) == [True, True]
        assert side_by_side([is_home, lambda: lambda: "no pickle"])[1]() == "no pickle"
        def refuse():
            raise BlockingIOError
        os.fork = refuse
        assert side_by_side([is_home] * 3) == [True] * 3
    """)
    assert not done.stderr


def test_nothing_is_forked_beside_a_thread_a_backend_or_too_little_memory():
    run("""
        os.environ.pop("TQDM_DISABLE", None), list(progress(range(3), "A bar")), thread_map(abs, range(4))
        assert side_by_side([is_home] * 2) == [True, False]
        assert side_by_side([is_home] * 2, task_bytes=1e15) == [True, True]
        assert side_by_side([lambda: side_by_side([is_home] * 2), list]) == [[True, True], []]
        with joblib.parallel_config(backend="loky"):
            assert side_by_side([is_home] * 2) == [True, True]
        threading.Thread(target=time.sleep, args=[60], daemon=True).start()
        assert side_by_side([is_home] * 2) == [True, True]
    """)


def test_the_last_task_gets_the_cores_that_the_others_leave():
    run("""
        outlet, inlet = os.pipe()
        def piece(number):
            if number == 3:
                os.write(inlet, b"go")
            time.sleep(0.02)
            return threading.current_thread() is threading.main_thread()
        inline = side_by_side([lambda: thread_map(piece, range(40)), lambda: os.read(outlet, 2)])[0]
        assert all(inline[:4]) and not inline[-1]
    """)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_fork_outlives_its_parent(ending):
    script = """
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            side_by_side([lambda: time.sleep(100), lambda: print(os.getpid(), flush=True) or time.sleep(100)])
        except KeyboardInterrupt:
            pass
    """
    with subprocess.Popen(command(script), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        fork = psutil.Process(int(parent.stdout.readline()))
        fork.send_signal(signal.SIGINT)  # as a terminal sends it to both
        parent.send_signal(ending)
        assert parent.communicate(timeout=30) == (b"", b"")  # the pipes close only when both have ended
