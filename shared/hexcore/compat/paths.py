"""Where modules and names used to be. A laptop still imports them there."""

import functools
import importlib
import pkgutil
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from hexcore.compat import members

# The modules that the first release told games to import. They are the other files in this folder.
FIRST_API = ("board", "button", "dice", "game", "grid", "groups", "lights", "options", "wire")
MOVED = {
    **{f"hexcore.{name}": f"hexcore.compat.{name}" for name in FIRST_API},
    "hexcore.base.luck": "hexcore.base.recorded_dice",
    "hexcore.base.twins": "hexcore.base.cpython_fast_paths",
    "hexcore.cells": "hexcore.rules.cells",
    "hexcore.clock": "hexcore.base.clock",
    "hexcore.cluster.graves": "hexcore.cluster.reset_games",
    "hexcore.cluster.keeper": "hexcore.cluster.reconciler",
    "hexcore.cluster.survey": "hexcore.cluster.topology",
    "hexcore.hashing": "hexcore.base.hashing",
    "hexcore.hexes": "hexcore.base.hexes",
    "hexcore.laptop.moved": "hexcore.compat.paths",
    "hexcore.laptop.taps": "hexcore.laptop.instruments",
    "hexcore.link": "hexcore.comms.link",
    "hexcore.listener": "hexcore.cluster.listener",
    "hexcore.live.faces": "hexcore.live.links",
    "hexcore.live.stage": "hexcore.live.runner",
    "hexcore.menu": "hexcore.player.menu",
    "hexcore.movelog": "hexcore.cluster.movelog",
    "hexcore.native": "hexcore.base.native",
    "hexcore.node": "hexcore.cluster.node",
    "hexcore.opponent.mind": "hexcore.opponent.search",
    "hexcore.panel": "hexcore.player.panel",
    "hexcore.problems": "hexcore.rules.problems",
    "hexcore.replica": "hexcore.cluster.replica",
    "hexcore.rules.shelf": "hexcore.rules.registry",
    "hexcore.saving.memory": "hexcore.saving.autosave",
    "hexcore.saving.recall": "hexcore.saving.restore",
    "hexcore.sleep": "hexcore.cluster.sleep",
    "hexcore.snapshot": "hexcore.cluster.snapshot",
    "hexcore.speaker": "hexcore.cluster.speaker",
    "hexcore.spread": "hexcore.updates",
    "hexcore.spread.asker": "hexcore.updates.requester",
    "hexcore.spread.census": "hexcore.updates.tile_count",
    "hexcore.spread.courier": "hexcore.updates.transfers",
    "hexcore.spread.fetch": "hexcore.updates.fetch",
    "hexcore.spread.parcel": "hexcore.updates.bundle",
    "hexcore.spread.post": "hexcore.updates.advertiser",
    "hexcore.spread.terms": "hexcore.updates.terms",
    "hexcore.status": "hexcore.cluster.status",
    "hexcore.survey": "hexcore.cluster.topology",
    "hexdevice.assembled": "hexdevice.drivers.pio_programs",
    "hexdevice.chip": "hexdevice.drivers.chip",
    "hexdevice.choice": "hexdevice.storage.game_choice",
    "hexdevice.chores": "hexdevice.loop.idle_tasks",
    "hexdevice.console": "hexdevice.loop.console",
    "hexdevice.debounce": "hexdevice.drivers.debounce",
    "hexdevice.diagnosis": "hexdevice.selftest.diagnosis",
    "hexdevice.dimmer": "hexdevice.drivers.dimmer",
    "hexdevice.faces": "hexdevice.drivers.faces",
    "hexdevice.hardware": "hexdevice.drivers.hardware",
    "hexdevice.heap": "hexdevice.loop.heap",
    "hexdevice.library": "hexdevice.updates.bundle_store",
    "hexdevice.linkcheck": "hexdevice.selftest.link_check",
    "hexdevice.pins": "hexdevice.drivers.pins",
    "hexdevice.pixels": "hexdevice.drivers.pixels",
    "hexdevice.power": "hexdevice.drivers.power",
    "hexdevice.recovery": "hexdevice.loop.crash_report",
    "hexdevice.settings": "hexdevice.storage.settings",
    "hexdevice.shelf": "hexdevice.storage.registry",
    "hexdevice.shutdown": "hexdevice.loop.shutdown",
    "hexdevice.startup": "hexdevice.loop.startup",
    "hexdevice.tether": "hexdevice.loop.usb_faces",
    "hexdevice.trial": "hexdevice.updates.trial_boot",
    "hexdevice.uart_program": "hexdevice.drivers.uart_program",
    "hexdevice.unpacking": "hexdevice.updates.unpacking",
    "hexdevice.watchdog": "hexdevice.drivers.watchdog",
    "hexsim.agreement": "hexsim.world.agreement",
    "hexsim.air": "hexsim.world.infrared",
    "hexsim.catalogue": "hexsim.inputs.catalogue",
    "hexsim.dissect": "hexsim.reports.dissect",
    "hexsim.drawing": "hexsim.reports.drawing",
    "hexsim.errors": "hexsim.inputs.errors",
    "hexsim.gamefile": "hexsim.inputs.gamefile",
    "hexsim.layouts": "hexsim.inputs.layouts",
    "hexsim.loaded_dice": "hexsim.world.loaded_dice",
    "hexsim.menu_key": "hexsim.reports.menu_key",
    "hexsim.outcome": "hexsim.reports.outcome",
    "hexsim.rings": "hexsim.reports.rings",
    "hexsim.runner": "hexsim.playing.runner",
    "hexsim.scenario": "hexsim.inputs.scenario",
    "hexsim.simtile": "hexsim.world.simtile",
    "hexsim.site.gallery": "hexsim.web.session.table_session",
    "hexsim.soak.lessons": "hexsim.soak.deploys",
    "hexsim.soak.promises": "hexsim.soak.guarantees",
    "hexsim.soak.trial": "hexsim.soak.seed_run",
    "hexsim.solo": "hexsim.playing.solo",
    "hexsim.steps": "hexsim.inputs.steps",
    "hexsim.table": "hexsim.world.table",
    "hexsim.textfile": "hexsim.inputs.textfile",
    "hexsim.web.computer": "hexsim.web.opponent.computer",
    "hexsim.web.filing": "hexsim.web.session.scenario_files",
    "hexsim.web.guests": "hexsim.web.realtime.real_boards",
    "hexsim.web.live": "hexsim.web.realtime.simulation",
    "hexsim.web.narration": "hexsim.web.history.narration",
    "hexsim.web.pace": "hexsim.web.realtime.pace",
    "hexsim.web.reunion": "hexsim.web.history.merges",
    "hexsim.web.room": "hexsim.web.session.table_session",
    "hexsim.web.saving": "hexsim.web.history.saving",
    "hexsim.web.server": "hexsim.web.http.server",
    "hexsim.web.serving": "hexsim.web.http.serving",
    "hexsim.web.status": "hexsim.web.views.status",
    "hexsim.web.stream": "hexsim.web.session.frames",
    "hexsim.web.thinker": "hexsim.web.opponent.executors",
    "hexsim.web.view": "hexsim.web.views.table",
    "hexsim.web.visitor": "hexsim.web.session.client",
    "hexsim.web.watching": "hexsim.web.realtime.playback",
    "hexsim.web.wiretap": "hexsim.web.realtime.capture",
    "hexsim.web.words": "hexsim.web.views.goals",
    "hexsim.world.air": "hexsim.world.infrared",
    "hexsim.world.library": "hexsim.world.bundle_store",
    "hextools.bench.spreading": "hextools.bench.updates",
    "hextools.deploy.following": "hextools.deploy.waiting",
    "hextools.deploy.parcels": "hextools.deploy.bundles",
    "hextools.deploy.shrink": "hextools.deploy.inline_constants",
    "hextools.maker.trial": "hextools.maker.checker",
    "hextools.selftest.counters": "hextools.status.counters",
}
# For a module under its present path: each old name, and the present one or its "module:name".
RENAMED = {
    "hexcore.base.recorded_dice": {"Luck": "RecordedDice"},
    "hexcore.cluster.forwarder": {"NO_FACE": "hexcore.comms.arrivals:NO_FACE"},
    "hexcore.cluster.reconciler": {"Keeper": "Reconciler"},
    "hexcore.cluster.reset_games": {"heir_of": "restored_id", "Graves": "ResetGames"},
    "hexcore.cluster.topology": {"Survey": "Topology"},
    "hexcore.laptop.instruments": {"tap": "instrument", "age": "age_counters"},
    "hexcore.live.links": {"Faces": "LiveLinks"},
    "hexcore.live.runner": {"Stage": "LiveRunner"},
    "hexcore.opponent.search": {"Mind": "Search"},
    "hexcore.rules.registry": {"Shelf": "GameRegistry"},
    "hexcore.saving.autosave": {"Memory": "Autosave"},
    "hexcore.saving.restore": {"Recall": "PendingRestore"},
    "hexcore.updates.advertiser": {"Post": "Advertiser"},
    "hexcore.updates.requester": {"seal": "answer_tag", "Asker": "Requester"},
    "hexcore.updates.tile_count": {"Census": "TileCount"},
    "hexcore.updates.transfers": {"Courier": "Transfers"},
    "hexdevice.loop.status": {"Status": "StatusReport"},
    "hexdevice.loop.usb_faces": {"Tether": "UsbFaces", "Face": "UsbFace"},
    "hexdevice.storage": {
        "SavedGame": "hexdevice.storage.saves:SavedGame",
        "load_settings": "hexdevice.storage.files:load_settings",
        "save_settings": "hexdevice.storage.files:save_settings",
        "last_crash": "hexdevice.storage.files:last_crash",
        "record_crash": "hexdevice.storage.files:record_crash",
        "record_good_faces": "hexdevice.storage.files:record_good_faces",
        "live_slot": "hexdevice.storage.files:live_slot",
        "is_on_trial": "hexdevice.storage.files:is_on_trial",
        "listing": "hexdevice.storage.files:listing",
        "remove": "hexdevice.storage.files:remove",
        "read": "hexdevice.storage.files:read",
        "make_folder": "hexdevice.storage.files:make_folder",
        "replace": "hexdevice.storage.files:replace",
    },
    "hexdevice.storage.registry": {"Shelf": "FlashRegistry"},
    "hexdevice.updates.bundle_store": {"Library": "FlashBundleStore"},
    "hexsim.blinks.errors": {"Position": "SourcePosition", "Refusal": "TranslationError"},
    "hexsim.blinks.findings": {"Findings": "SketchFindings"},
    "hexsim.blinks.reader.libclang": {"Identity": "CursorKey"},
    "hexsim.blinks.reader.workspace": {"Workspace": "ClangWorkspace"},
    "hexsim.blinks.tree.nodes": {
        "Node": "SyntaxNode",
        "Loop": "LoopStatement",
        "Text": "StringLiteral",
    },
    "hexsim.blinks.tree.types": {"Array": "ArrayType"},
    "hexsim.inputs.packing": {"Lesson": "GameToTeach"},
    "hexsim.site.host": {"SiteStream": "SiteFrameLoop"},
    "hexsim.soak.deploys": {"Lessons": "Deploys"},
    "hexsim.soak.guarantees": {"Promises": "Guarantees"},
    "hexsim.soak.seed_run": {"Trial": "SeedRun", "Result": "SeedResult"},
    "hexsim.solver.odds": {"Odds": "OddsTable"},
    "hexsim.web.history.merges": {"Reunion": "MergeDetector"},
    "hexsim.web.opponent.executors": {
        "OnTheSpot": "InlineExecutor",
        "new_thinker": "new_solver_executor",
    },
    "hexsim.web.realtime.capture": {"Wiretap": "DatagramCapture", "spark": "describe_in_flight"},
    "hexsim.web.realtime.playback": {"Watching": "Playback"},
    "hexsim.web.realtime.real_boards": {"Guests": "RealBoards"},
    "hexsim.web.realtime.simulation": {"LiveTable": "Simulation"},
    "hexsim.web.session.client": {"Visitor": "Client"},
    "hexsim.web.session.frames": {"Outlet": "FrameSender", "Stream": "FrameLoop"},
    "hexsim.web.session.guard": {"stopping": "stop_on_error", "refusing": "refuse_on_error"},
    "hexsim.web.session.table_session": {"Room": "Session", "Gallery": "Session"},
    "hexsim.web.views.status": {"Status": "StatusLine"},
    "hexsim.world.bundle_store": {"OwnShelf": "SimRegistry", "Library": "SimBundleStore"},
    "hextools.bench.cluster": {"Match": "RandomPlay"},
    "hextools.bench.live": {"Bench": "LiveCluster", "Stopwatch": "TimingGame"},
    "hextools.bench.runtimes": {"Result": "CaseResult"},
    "hextools.bench.updates": {
        "SpreadResult": "UpdateResult",
        "lesson_of": "game_of_size",
        "measure_spreading": "measure_updates",
    },
    "hextools.deploy.board": {"Board": "BoardConnection", "Identity": "BoardIdentity"},
    "hextools.deploy.bundles": {"Parcels": "Bundles"},
    "hextools.deploy.firmware": {"shrunk_sources": "hextools.compat:shrunk_sources"},
    "hextools.deploy.waiting": {"follow": "hextools.compat:follow", "Result": "WaitResult"},
    "hextools.deploy.inline_constants": {
        "shrink_firmware": "rewrite_firmware",
        "shrink_game": "rewrite_game",
    },
    "hextools.maker.checker": {"Trial": "Checker", "Tally": "hextools.maker.coverage:Tally"},
    "hextools.maker.probe": {"Refusal": "FaultInGame"},
    "hextools.replay.launch": {
        "bundle": "prepare_folder",
        "play_bundle": "play_folder",
        "shrink_core": "rewrite_core",
    },
    "hextools.selftest.session": {"Findings": "SelfTestFindings"},
}


class _Alias(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # An import returns whatever is under its name afterwards, so both paths give one module.
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        members.add_old_members(module)
        module.__getattr__ = functools.partial(_renamed, module.__name__)  # type: ignore[method-assign]


def _renamed(module: str, name: str) -> object:
    if name not in RENAMED.get(module, ()):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    new = RENAMED[module][name]
    return pkgutil.resolve_name(new if ":" in new else f"{module}:{new}")


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _Alias())
        has_old_names = name in RENAMED or name in members.MODULES
        spec = PathFinder.find_spec(name, path) if has_old_names else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _WithOldNames(name, spec.loader.path)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
