import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
HANG = ".entrypoint slime\n@again:\n    Jump @again\n"


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Each test runs in a folder of its own, with the example scenes."""
    shutil.copytree(ROOT / "scenes", tmp_path / "scenes")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def rom() -> str:
    if not (path := os.environ.get("FAXANADU_ROM")):
        pytest.skip("needs FAXANADU_ROM")
    return shutil.copy(path, "Faxanadu.nes")


def command(*arguments: str, status: int = 0) -> str:
    """The output of the installed `faxsprite` command."""
    program = Path(sysconfig.get_path("scripts"), "faxsprite")
    environment = {name: it for name, it in os.environ.items() if name != "FAXANADU_ROM"}
    done = subprocess.run([program, *arguments], capture_output=True, text=True, env=environment)
    assert done.returncode == status, done.stderr
    return done.stdout
