"""A slot's archives keep both an update and the firmware's share of the flash small."""

from hextools.deploy import archives, firmware
from hextools.deploy.firmware import RP2040_MPY
from hextools.deploy.flash import BLOCK_BYTES, Flash
from tests.tools.deploy.unix_board import PICO_FLASH_BLOCKS

# Release 0.1.0 unpacks a file whole, on a heap that its own modules have fragmented.
LARGEST_ARCHIVE_BYTES = 24 * 1024


def test_a_new_field_in_one_class_of_the_core_changes_one_file(monkeypatch):
    before = firmware.slot_files(RP2040_MPY)
    sources = dict(firmware.sources())
    path = "hexcore/cluster/peer.py"
    sources[path] = sources[path].replace("self.link = link", "self.link = link; self.new = 0")
    monkeypatch.setattr(firmware, "sources", lambda: iter(sources.items()))
    after = firmware.slot_files(RP2040_MPY)
    assert len([name for name in after if after[name] != before.get(name)]) == 1


def test_the_archives_hold_every_module_in_a_quarter_of_a_picos_flash():
    files = firmware.slot_files(RP2040_MPY)
    assert set(firmware.compile_firmware(RP2040_MPY)) <= set(archives.expand(files))
    assert max(map(len, files.values())) < LARGEST_ARCHIVE_BYTES
    assert Flash.room_for(files) - Flash.room_for({}) <= PICO_FLASH_BLOCKS // 4 * BLOCK_BYTES
