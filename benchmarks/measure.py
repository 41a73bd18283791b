"""Runs a command, and prints its seconds and peak megabytes.

A child's peak starts from its parent's size, so this parent is kept as small as it can be.
"""

import os
import sys
import time

silence = [(os.POSIX_SPAWN_OPEN, 1, os.environ.get("PRINT_TO", os.devnull), os.O_WRONLY, 0)]
started = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence)
_, status, usage = os.wait4(child, 0)
per_megabyte = 1024 * 1024 if sys.platform == "darwin" else 1024
print(time.perf_counter() - started, usage.ru_maxrss / per_megabyte)
sys.exit(os.waitstatus_to_exitcode(status))
