"""The key of a maker's set of tiles. A tile takes code from a neighbour only if this signed it."""

import os
import re
import secrets
from pathlib import Path

import platformdirs

from hexsim.inputs.errors import InputError
from hexsim.inputs.textfile import read_text

KEY_BYTES = 32


def key_path() -> Path:
    named = os.environ.get("HEXTILES_KEY")
    return Path(named) if named else platformdirs.user_config_path("hextiles", False) / "key"


def load_key(may_create: bool = True) -> tuple[bytes, bool]:
    """The key, and whether it is new. Without `may_create`, a new key is not saved."""
    path = key_path()
    if not os.path.exists(path):
        key = secrets.token_bytes(KEY_BYTES)
        try:
            if may_create:
                path.parent.mkdir(parents=True, exist_ok=True)
                with open(
                    path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)
                ) as file:
                    file.write(key.hex() + "\n")
        except OSError as error:
            raise InputError(
                f"the key for your tiles cannot be written to {path}: {error.strerror}. Name "
                "another file in HEXTILES_KEY."
            ) from None
        return key, True
    digits = "".join(read_text(path).split())
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * KEY_BYTES}}}", digits):
        raise InputError(
            f"{path} should hold {2 * KEY_BYTES} hexadecimal digits. Copy it again from the "
            "computer that made it, or remove it and deploy to every tile."
        )
    return bytes.fromhex(digits), False
