import subprocess
import sys
from subprocess import PIPE

WINDOW = """
import time
import lifeapp
from lifeapp.scripting.messages import RunRequest, TabCopy
from lifeapp.scripting.process import start_script_process

child = "import time; time.sleep(120)"
script = f'''
import subprocess, sys
subprocess.Popen([sys.executable, "-c", {child!r}], stdout=sys.__stdout__)
print("running")
sum(range(10**11))
'''
process = start_script_process(lambda reply: print(reply[0], flush=True))
process.send(RunRequest(script, TabCopy(lifeapp.parse("o!"), None)))
time.sleep(120)
"""


def test_a_killed_window_leaves_no_process_even_if_the_script_holds_the_gil():
    with subprocess.Popen([sys.executable, "-c", WINDOW], stdout=PIPE, stderr=PIPE) as window:
        try:
            assert window.stdout.readline().strip() == b"running"
        finally:
            window.kill()
        # Every descendant holds the pipe for errors open, so it ends only when they all have.
        window.communicate(timeout=60)
