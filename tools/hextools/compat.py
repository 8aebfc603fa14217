"""Functions of an earlier release, whose replacements take or return something different.

`hexcore.compat.paths` maps their old names to this module.
"""

from collections.abc import Callable

from hextools.deploy import firmware, waiting
from hextools.deploy.display import Display


def follow(port: str, display: Display, is_overtaken: Callable[[], bool] = lambda: False) -> bool:
    return waiting.wait_for_cluster(port, {}, display, is_overtaken) is waiting.WaitResult.DONE


def shrunk_sources() -> dict[str, str]:
    return dict(firmware.sources())
