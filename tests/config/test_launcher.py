import signal
import subprocess
import sys

from config import launcher


def test_a_child_that_ignores_the_request_to_stop_is_killed():
    code = (
        "import signal, time; signal.signal(signal.SIGTERM, signal.SIG_IGN);"
        "print(flush=True); time.sleep(30)"
    )
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, stdout=subprocess.PIPE, process_group=0) as child:
        child.stdout.readline()
        launcher.stop([child], patience=0.1)
    assert child.returncode == -signal.SIGKILL
