"""Draws docs/img/performance.svg from a run of `hextiles bench --save FILE`.

Usage: python docs/generate/performance_chart.py FILE
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt

from hextools.commands.bench import load_run

BARS = (
    ("A move, 9 tiles, CPython", "cpython", "move", "_walk", 9),
    ("A move, 169 tiles, CPython", "cpython", "move", "_walk", 169),
    ("A move, 9 tiles, MicroPython", "micropython", "move", "_walk", 9),
    ("A move, 169 tiles, MicroPython", "micropython", "move", "_walk", 169),
    ("CRC, MicroPython", "micropython", "crc", "_plain", 9),
    ("Encode, MicroPython", "micropython", "encode", "_plain", 9),
    ("Decode, MicroPython", "micropython", "decode", "_plain", 9),
)
BASELINES = {
    "_walk": ("against a plain walk", "#2a7ab9"),
    "_plain": ("against plain bytecode", "#d9822b"),
}


def main(path):
    ns = load_run(Path(path))
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "hextiles"})
    figure, axes = plt.subplots(figsize=(7.5, 3.2), layout="constrained")
    figure.get_layout_engine().set(w_pad=0.15)  # A reader's font may be wider.
    legend = {}
    for label, runtime, name, suffix, tiles in BARS:
        against, colour = BASELINES[suffix]
        ratio = ns[runtime, name + suffix, tiles] / ns[runtime, name, tiles]
        legend[against] = axes.barh(label, ratio, color=colour)
        axes.bar_label(legend[against], fmt="%.1f", padding=3)
    axes.invert_yaxis()
    axes.set_xlabel("times as fast")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(legend.values(), legend, frameon=False, loc="upper right")
    figure.savefig(Path(__file__).parents[1] / "img" / "performance.svg", metadata={"Date": None})


if __name__ == "__main__":
    main(sys.argv[1])
