import os
import pkgutil
import subprocess
import sys
import tempfile

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# Tests never see the settings, recovery files or library of whoever runs them.
# Each worker of a parallel run executes this too, and so has folders of its own.
_home = tempfile.TemporaryDirectory(prefix="lifeapp-tests-")
for _kind in ("CONFIG", "DATA", "STATE"):
    os.environ[f"LIFEAPP_{_kind}_DIR"] = os.path.join(_home.name, _kind.lower())

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(config):
    """Compiles the kernels before the workers start, so that no two write the same cache files."""
    folder = config.rootpath / "lifeapp/engines"
    packages = {module.name for module in pkgutil.iter_modules([folder]) if module.ispkg}
    program = "import sys; from lifeapp.engines.warmup import load; [*map(load, sys.argv[1:])]"
    # HashLife shares no kernel with the other engines, so it can be compiled beside them.
    compilers = [
        subprocess.Popen([sys.executable, "-c", program, *group], cwd=config.rootpath)
        for group in (["hashlife"], sorted(packages - {"hashlife"}))
    ]
    for compiler in compilers:
        compiler.wait()  # If it failed, the engine's own tests will say why.
