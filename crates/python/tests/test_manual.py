import doctest
import inspect
import re
import shutil

import faxsprite
import faxsprite.gym
import pytest
from conftest import ROOT

MANUAL = (ROOT / "docs/python.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^```python\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(example: str, request: pytest.FixtureRequest) -> None:
    if ".nes" in example:
        shutil.copy(request.getfixturevalue("rom"), "Seed.nes")
    exec(example, {})


def test_docstrings() -> None:
    results = [doctest.testmod(it) for it in (faxsprite, faxsprite._session, faxsprite.gym)]
    assert all(result.attempted and not result.failed for result in results)


def test_the_stubs_of_the_native_half_have_its_names_and_parameters() -> None:
    stubs: dict[str, object] = {}
    text = (ROOT / "crates/python/python/faxsprite/_native.pyi").read_text()
    text = text.replace("from . ", "from faxsprite ").replace("@overload\n", "")
    exec(f"from __future__ import annotations\n{text}", stubs)

    def calls(name: str, it: object) -> dict[str, list[str]]:
        members = vars(it).items() if isinstance(it, type) else [(name, it)]
        public = {name: it for name, it in members if callable(it) and name[0] != "_"}
        return {name: list(inspect.signature(it).parameters) for name, it in public.items()}

    for name in faxsprite._native.__all__:
        if name != "VERSION":
            assert calls(name, stubs[name]) == calls(name, getattr(faxsprite._native, name))
