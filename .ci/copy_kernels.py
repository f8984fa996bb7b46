"""Gives a fresh install the kernels that the tests compiled, so that it need not compile them.

Run it with the install's Python. Its arguments are the Python that ran the tests, and the folder
that the install will be given as NUMBA_CACHE_DIR.
"""

import os
import pkgutil
import shutil
import subprocess
import sys
from pathlib import Path

from numba.core.caching import UserProvidedCacheLocator

from lifeapp.engines import warmup

CHECKOUT = Path(__file__).resolve().parent.parent
INSTALLED = Path(warmup.__file__).parent


def sources(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.py")}


def copy_kernels(engine):
    program = f"from lifeapp.engines import warmup; print(warmup.cache_folder({engine!r}))"
    compiled = subprocess.check_output(
        [tests_python, "-c", program], cwd=CHECKOUT, env=tests_environment, text=True
    ).strip()
    # numba names the innermost folder after the path of the source, which differs in an install.
    innermost = UserProvidedCacheLocator.get_suitable_cache_subpath(INSTALLED / engine / "any.py")
    for folder in Path(compiled).glob(f"{engine}_*"):
        shutil.copytree(folder, warmup.cache_folder(engine) / innermost, dirs_exist_ok=True)


tests_python, tests_environment = sys.argv[1], dict(os.environ)
os.environ["NUMBA_CACHE_DIR"] = sys.argv[2]
# An install from git lacks any uncommitted changes, and must then compile its own kernels.
if sources(INSTALLED) == sources(CHECKOUT / "lifeapp/engines"):
    for module in pkgutil.iter_modules([INSTALLED]):
        if module.ispkg:
            copy_kernels(module.name)
