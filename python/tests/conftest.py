import signal
from pathlib import Path

import pytest


@pytest.fixture(autouse=True, scope="session")
def ctrl_c():
    """A job that was started in the background inherits an ignored Ctrl-C."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def project():
    """The top of the Rust project, in a clone or in the source package."""
    return next(it for it in Path(__file__).parents if (it / "tests" / "cases").is_dir())


@pytest.fixture
def cases(project):
    return project / "tests" / "cases"
