"""Runs a command, and prints its CPU seconds, wall seconds and peak megabytes.

It is a small process of its own, because a child's peak memory starts at its parent's.
"""

import os
import sys
import time

start = time.perf_counter()
silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence), 0)
peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, peak)
sys.exit(status != 0)
