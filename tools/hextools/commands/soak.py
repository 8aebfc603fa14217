"""Play random games under faults, heal the faults, and demand that the tiles agree."""

import argparse
import functools
import json
import os
import signal
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexsim.inputs.catalogue import Choice, choose
from hexsim.inputs.errors import InputError
from hexsim.inputs.shell import shell_word
from hexsim.inputs.stuck import watch_for_stuck_games
from hextools import numbers
from hextools.game_flags import add_game_flag, only_game
from hextools.progress import progress

if TYPE_CHECKING:
    from hexsim.soak.seed_run import SeedResult

_BATCH = 2000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=numbers.seed, default=0, metavar="N", help="the first seed (0)"
    )
    parser.add_argument(
        "--runs", type=numbers.at_most(10**9), default=200, metavar="N", help="how many seeds (200)"
    )
    parser.add_argument(
        "--jobs", type=numbers.at_most(256), metavar="N", help="processes (one for each core)"
    )
    add_game_flag(parser, "play only this game, or .py file, with options drawn at random")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    from hexsim.soak.seed_run import healing_bound_ms

    for flag in ("runs", "jobs"):
        if getattr(args, flag) is not None and getattr(args, flag) < 1:
            raise InputError(f"--{flag} cannot be {getattr(args, flag)}. Give 1 or more.")
    game = only_game(args)
    flag = f" --game {shell_word(game)}" if game else ""
    _choice.cache_clear()
    _choice(game)  # A game that does not load is reported before any process starts.
    failures = []
    states = 0
    worst = (0.0, 0.0, 0, args.seed)  # The share of the bound that was used, ms, hops and seed.
    with progress("Soaking", args.runs) as advance:
        for result in _results(range(args.seed, args.seed + args.runs), args.jobs, game):
            advance()
            states += result.states
            took_ms, hops = result.worst_healing
            worst = max(worst, (took_ms / healing_bound_ms(hops), took_ms, hops, result.seed))
            if result.failure:
                replay = f"hextiles soak --seed {result.seed} --runs 1{flag}"
                failures.append({"seed": result.seed, "reason": result.failure, "replay": replay})
                if not args.json:
                    print(f"Seed {result.seed}: {result.failure}\n  Replay: {replay}", flush=True)

    _, took_ms, hops, seed = worst
    slowest = {"seed": seed, "ms": round(took_ms), "hops": hops, "bound_ms": healing_bound_ms(hops)}
    if args.json:
        report = {"runs": args.runs, "failures": failures, "states": states}
        print(json.dumps({**report, "slowest_healing": slowest}))
    else:
        print(f"{args.runs - len(failures)} of {args.runs} runs passed, through {states} states.")
        print(
            "Slowest healing: {ms} ms of {bound_ms} allowed for {hops} hops (seed {seed}).".format(
                **slowest
            )
        )
    return 1 if failures else 0


@functools.cache
def _choice(game: str | None) -> Choice | None:
    return choose(game) if game else None


def _run_seed(game: str | None, seed: int) -> "SeedResult":
    from hexsim.soak.seed_run import run_seed

    watch_for_stuck_games()  # A forked process has none of its parent's threads.
    return run_seed(seed, _choice(game))


def _results(seeds: range, jobs: int | None, game: str | None) -> Iterator["SeedResult"]:
    import multiprocessing

    run_seed = functools.partial(_run_seed, game)
    jobs = min(jobs or os.cpu_count() or 1, len(seeds))
    if jobs == 1:
        yield from map(run_seed, seeds)
        return
    # Ctrl-C is for this process alone, which then ends the others.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        for first in range(0, len(seeds), _BATCH):  # A pool would queue every seed at once.
            yield from pool.imap(run_seed, seeds[first : first + _BATCH])
