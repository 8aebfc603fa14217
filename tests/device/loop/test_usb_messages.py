"""The messages in which a tile's faces, pixels and button cross USB."""

from hypothesis import given, strategies

from hexdevice.loop import usb_faces


@given(strategies.binary(max_size=40), strategies.binary(max_size=usb_faces.MOST_BYTES))
def test_any_bytes_cross_whole_after_any_noise_and_hold_no_ctrl_c(noise, data):
    message = bytearray(2 * len(data) + 3)
    del message[usb_faces.wrap(message, 3, data, len(data)) :]
    reader = usb_faces.Reader()
    kinds = [reader.take(byte) for byte in noise + message]
    assert (kinds[-1], reader.data[1 : 1 + reader.size]) == (3, data)
    assert 3 not in message
