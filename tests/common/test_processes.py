import os
import signal
import time
from contextlib import closing

import psutil
import pytest

from greyling.common.errors import TooLarge
from greyling.common.processes import Processes, WorkerDied
from tests.portal import eventually


def test_an_idle_worker_leaves_and_another_comes_when_needed():
    with closing(Processes(1, idle_seconds=1)) as processes:
        first = processes.run(os.getpid, timeout=60)
        assert processes.run(os.getpid, timeout=60) == first
        eventually(lambda: not psutil.pid_exists(first), timeout=30)
        assert processes.run(os.getpid, timeout=60) != first


def test_a_worker_that_hangs_swells_or_dies_harms_no_later_task():
    with closing(Processes(1, memory_bytes=2**30)) as processes:
        with pytest.raises(TooLarge, match="memory"):
            processes.run(bytearray, 2**31, timeout=60)
        with pytest.raises(TooLarge, match="longer than"):
            processes.run(time.sleep, 60, timeout=0.1)
        with pytest.raises(WorkerDied):
            processes.run(os._exit, 3, timeout=60)
        idle = processes.run(os.getpid, timeout=60)
        os.kill(idle, signal.SIGKILL)
        time.sleep(1)  # the pool looks at its process ten times a second
        assert processes.run(os.getpid, timeout=60) not in (idle, os.getpid())
