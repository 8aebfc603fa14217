"""The two imports that users are told to use keep their names and arguments."""

import json
import re
from pathlib import Path

import hexcore.api
import hexsim
from tests.release.surface import describe

ROOT = Path(__file__).parents[2]
PINNED = Path(__file__).with_name("front_door.json")


def surface():
    found = {}
    for module in (hexcore.api, hexsim):
        for name in module.__all__:
            found |= describe(f"{module.__name__}:{name}", getattr(module, name))
    return found


def test_the_front_doors_are_as_pinned():
    advice = "A name or an optional argument may be added, here and there. Nothing may go."
    assert surface() == json.loads(PINNED.read_text()), advice


def test_the_manual_the_examples_and_the_templates_use_no_other_door():
    pages = [*ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.py")]
    pages += ROOT.glob("tools/hextools/maker/*template.py")
    pattern = re.compile(r"^\s*(?:from|import) (hex(?:core|sim)[\w.]*)", re.M)
    used = {name for page in pages for name in pattern.findall(page.read_text("utf-8"))}
    assert used == {"hexcore.api", "hexsim"}
