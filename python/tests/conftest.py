from pathlib import Path

import pytest


@pytest.fixture
def project():
    """The top of the Rust project, in a clone or in the source package."""
    return next(it for it in Path(__file__).parents if (it / "tests" / "cases").is_dir())


@pytest.fixture
def cases(project):
    return project / "tests" / "cases"
