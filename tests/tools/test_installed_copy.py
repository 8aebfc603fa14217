"""Installed outside the checkout, the command works and brings its files with it."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = (
    "shared",
    "device",
    "host_sim",
    "tools",
    "docs",
    "pyproject.toml",
    "README.md",
    "LICENSE",
)


def call(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, committed or not, as a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    for name in (*SOURCES, ".gitignore"):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    call("git", "init", cwd=folder)
    call("git", "add", ".", cwd=folder)
    call("git", "-c", "user.name=x", "-c", "user.email=x@x", "commit", "-m", "x", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository):
    call(sys.executable, "-m", "build", "--no-isolation", cwd=repository)
    return next(repository.glob("dist/*.whl"))


def test_the_wheel_installs_no_generic_name(wheel):
    names = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in names if "-" not in name} == {
        "hexcore",
        "hexdevice",
        "hexsim",
        "hextools",
    }


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_run_works_from_an_installed_copy(source, wheel, repository, tmp_path):
    venv.create(tmp_path / "venv")
    python = tmp_path / "venv" / "bin" / "python"
    target = str(wheel) if source == "wheel" else f"git+{repository.as_uri()}"
    call(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        target,
        cwd=tmp_path,
    )
    # The dependencies are borrowed. A path added this way does not bring the editable checkout.
    site = next((tmp_path / "venv").glob("lib/*/site-packages"))
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    shutil.copy(ROOT / "examples" / "texas3step.toml", tmp_path)

    command = (python.with_name("hextiles"), "run", "texas3step.toml")
    assert json.loads(call(*command, "--json", cwd=tmp_path))["winner"] == 1
    assert "wins" in call(*command, cwd=tmp_path)
    assert str(site) in call(python, "-c", "import hexcore; print(hexcore)", cwd=tmp_path)
