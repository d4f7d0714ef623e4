"""Marks for tests that one operating system cannot run."""

import os

import pytest

WINDOWS = os.name == "nt"


def posix(reason):
    """Skip on Windows, naming what the test needs: `@posix("fork")`."""
    return pytest.mark.skipif(WINDOWS, reason=f"needs POSIX: {reason}")
