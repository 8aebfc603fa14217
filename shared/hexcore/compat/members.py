"""What methods, attributes and arguments were called in earlier releases.

`paths` calls `add_old_members` for each of these modules as it is imported on a laptop.
"""

import functools
from collections.abc import Callable
from types import ModuleType

# For each class, as "module:name": each old name of a member, and the present one.
MEMBERS = {
    "hexcore.cluster.gaps:Gaps": {"shut_out": "is_left_out"},
    "hexcore.cluster.journal:Journal": {"kept_luck": "kept_draws"},
    "hexcore.cluster.node:Node": {
        "ask_for_revival": "request_reset_undo",
        "carrier": "updates",
        "follow_shelf": "follow_registry",
        "retune": "rekey",
        "revive": "undo_reset",
        "survey": "topology",
        "tend_moves": "dirty_after_moves",
        "tended": "note_reconciled",
        "untended": "dirty",
        "use_carrier": "use_updates",
    },
    "hexcore.cluster.peer:Peer": {
        "fall_out_of_tune": "lose_sync",
        "hear_foreigner": "hear_incompatible",
        "hear_stranger": "hear_unlinked",
        "prove_alike": "prove_synced",
    },
    "hexcore.cluster.reconciler:Reconciler": {"tend": "reconcile"},
    "hexcore.cluster.replica:Replica": {
        "can_revive": "can_undo_reset",
        "demote": "lower_weight",
        "equip": "load_game",
        "graves": "reset_games",
        "revive": "undo_reset",
        "shelf": "registry",
        "start_again": "replay_on_present_tiles",
    },
    "hexcore.cluster.reset_games:ResetGames": {"bury": "add"},
    "hexcore.cluster.snapshot:Download": {"lend": "as_scratch", "whole_from": "completed_by"},
    "hexcore.cluster.status:Status": {
        "buried": "reset_id",
        "home": "anchor",
        "home_tiles": "anchored_tiles",
        "past_chunks": "journal_chunks",
    },
    "hexcore.cluster.status:Version": {"demote": "lower_weight"},
    "hexcore.cluster.topology:Topology": {
        "away": "displaced",
        "go_home": "return_to_anchor",
        "home": "anchor",
        "home_tiles": "anchored_tiles",
        "set_home": "set_anchor",
        "settle_in": "anchor_all",
    },
    "hexcore.laptop.insight:Insight": {"survey": "topology"},
    "hexcore.live.channel:Channel": {
        "greet": "mark_seen",
        "has_news": "is_dirty",
        "is_chatty": "is_streaming",
    },
    "hexcore.live.runner:LiveRunner": {"faces": "links"},
    "hexcore.opponent.seat:Seat": {"mind": "search"},
    "hexcore.saving.autosave:Autosave": {
        "recall": "pending_restore",
        "tend_recall": "step_restore",
    },
    "hexcore.tile:Tile": {"keeper": "reconciler", "memory": "autosave", "post": "advertiser"},
    "hexcore.updates.advertiser:Advertiser": {
        "courier": "transfers",
        "unseen_face": "take_unread_face",
    },
    "hexcore.updates.bundle:Label": {"share": "summary_part"},
    "hexsim.site.host:Host": {"room": "session"},
    "hexsim.soak.chaos:Chaos": {"rage": "inject_faults"},
    "hexsim.soak.watch:WatchedTile": {"demoted": "lowered_weight"},
    "hexsim.web.realtime.real_boards:RealBoards": {"attend": "update", "seat": "attach"},
    "hexsim.web.realtime.simulation:Simulation": {"booked": "scheduled"},
    "hexsim.web.session.client:Client": {"sparks": "shows_datagrams"},
    "hexsim.web.session.frames:FrameLoop": {"outlets": "senders", "room": "session"},
    "hexsim.web.session.frames:FrameSender": {"visitor": "client"},
    "hexsim.web.session.table_session:Session": {
        "guests": "real_boards",
        "live": "sim",
        "stop_watching": "stop_playback",
        "watching": "playback",
        "wiretap": "capture",
    },
    "hexsim.world.bundle_store:SimBundleStore": {"parcels": "bundles", "shelf": "registry"},
    "hexsim.world.simtile:SimTile": {"library": "store"},
}
# For each function or method: each old name of an argument, and the present one.
ARGUMENTS = {
    "hexcore.cluster.gaps:Gaps.__init__": {"survey": "topology"},
    "hexcore.cluster.journal:Journal.record": {"luck": "draws"},
    "hexcore.cluster.node:Node.__init__": {"shelf": "registry"},
    "hexcore.cluster.node:Node.note_reconciled": {"tend_moves": "reconcile_moves"},
    "hexcore.cluster.node:Node.play": {"luck": "draws"},
    "hexcore.cluster.node:Node.use_updates": {"carrier": "updates"},
    "hexcore.cluster.replica:Replica.__init__": {"shelf": "registry", "survey": "topology"},
    "hexcore.cluster.replica:Replica.play": {"luck": "draws"},
    "hexcore.updates.fetch:Fetch.__init__": {"asker": "requester"},
    "hexcore.updates.tile_count:TileCount.__init__": {"tally": "report"},
    "hexcore.updates.transfers:Transfers.__init__": {"post": "owner"},
    "hexdevice.loop.usb_faces:UsbFace.__init__": {"tether": "usb_faces"},
    "hexdevice.storage.game_choice:setup_for": {"shelf": "registry"},
    "hexdevice.storage.game_choice:store": {"shelf": "registry"},
    "hexdevice.storage.game_choice:stored_setup": {"shelf": "registry"},
    "hexsim.reports.outcome:spot_of": {"witness": "observer"},
    "hexsim.site.host:SiteFrameLoop.__init__": {"room": "session"},
    "hexsim.web.history.recorder:History.__init__": {"live": "sim"},
    "hexsim.web.http.server:Server.__init__": {"stream": "frame_loop"},
    "hexsim.web.http.serving:serve_until_stopped": {"stream": "frame_loop"},
    "hexsim.web.http.serving:serving": {"stream": "frame_loop"},
    "hexsim.web.realtime.pace:Pace.run": {"live": "sim"},
    "hexsim.web.realtime.pace:Pace.shown_ms": {"live": "sim"},
    "hexsim.web.realtime.pace:Pace.step": {"live": "sim"},
    "hexsim.web.realtime.playback:Playback.__init__": {"live": "sim"},
    "hexsim.web.realtime.real_boards:RealBoards.attach": {"live": "sim"},
    "hexsim.web.session.client:Client.__init__": {"room": "session"},
    "hexsim.web.session.frames:FrameLoop.__init__": {"room": "session"},
    "hexsim.web.session.frames:FrameSender.__init__": {"visitor": "client"},
    "hexsim.web.session.scenario_files:open_scenario": {"aside": "executor", "room": "session"},
    "hexsim.web.session.scenario_files:save_table": {"aside": "executor", "room": "session"},
    "hexsim.web.views.table:describe_game": {"witness": "observer"},
    "hexsim.web.views.table:describe_tiles": {"live": "sim"},
    "hexsim.web.views.table:prompt": {"witness": "observer"},
}
MODULES = {path.partition(":")[0] for path in (*MEMBERS, *ARGUMENTS)}


def add_old_members(module: ModuleType) -> None:
    prefix = f"{module.__name__}:"
    for path, names in ARGUMENTS.items():
        if path.startswith(prefix):
            class_name, _, name = path.removeprefix(prefix).rpartition(".")
            owner = getattr(module, class_name) if class_name else module
            setattr(owner, name, _taking_old_arguments(getattr(owner, name), names))
    for path, names in MEMBERS.items():
        if path.startswith(prefix):
            owner = getattr(module, path.removeprefix(prefix))
            for old, new in names.items():
                member = getattr(owner, new, None)
                setattr(owner, old, member if callable(member) else _attribute_alias(new))


def _attribute_alias(name: str) -> property:
    return property(lambda self: getattr(self, name), lambda self, new: setattr(self, name, new))


def _taking_old_arguments(
    function: Callable[..., object], names: dict[str, str]
) -> Callable[..., object]:
    @functools.wraps(function)
    def wrapper(*arguments: object, **named: object) -> object:
        return function(*arguments, **{names.get(name, name): named[name] for name in named})

    return wrapper
