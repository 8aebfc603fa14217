"""Reading layouts from names, pictures and files."""

import pytest

from hexsim.inputs.errors import InputError
from hexsim.inputs.layouts import draw_layout, load_layout, parse_layout, pieces
from tests.shapes import snake

HEX7 = " O O\nO O O\n O O\n"


def shape(layout):
    return [(q - layout[0][0], r - layout[0][1]) for q, r in layout]


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("3x2", "O O O\n O O O"),
        ("hex7", " O O\nO O O\n O O"),
        ("tri6", "  O\n O O\nO O O"),
        ("1x1", "O"),
    ],
)
def test_a_name_is_its_picture_in_reading_order(name, picture):
    assert draw_layout(parse_layout(name)) == picture
    assert shape(parse_layout(picture)) == shape(parse_layout(name))


@pytest.mark.parametrize("name", ["hex19", "hex217", "tri10", "tri253", " HEX 37 "])
def test_a_figure_has_as_many_tiles_as_its_name_says(name):
    layout = parse_layout(name)
    assert len(set(layout)) == int(name.strip()[3:])
    assert len(pieces(layout)) == 1


def test_the_largest_picture_reads_back():
    assert shape(parse_layout(draw_layout(snake(255)))) == shape(snake(255))


@pytest.mark.parametrize(
    "data",
    [
        HEX7.replace("\n", "\r\n").encode(),
        HEX7.replace("\n", "\r").encode(),
        HEX7.encode("utf-8-sig"),
        HEX7.encode("utf-16"),
        HEX7.replace("\n", "  \t\n").encode(),
        HEX7.replace("\n", "\n\n").encode(),
        ("\n \n" + HEX7).encode(),
        HEX7.lower().encode(),
        HEX7.replace("O", "0").encode(),
        HEX7.replace(" ", ".").encode(),
        HEX7.replace(" ", "\t").encode(),
        HEX7.replace(" ", "\N{NO-BREAK SPACE}").encode("cp1252"),
        b"\t O O\n\tO O O\n\t O O",
        b"\tO O\n       O O O\n\tO O",
        b"\tO O\n   O O O\n\tO O",
        b"Hex7\r\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data, tmp_path):
    (tmp_path / "flower.txt").write_bytes(data)
    assert shape(load_layout("flower.txt", tmp_path)) == shape(parse_layout("hex7"))


@pytest.mark.parametrize(
    "grid", ["O O O\nO O O", "O O O\n  O O O", "OOO\nOOO", "OOO\n OOO", "O\tO\tO\nO\tO\tO", "3 X 2"]
)
def test_a_grid_with_no_offsets_is_a_parallelogram(grid):
    assert parse_layout(grid) == parse_layout("3x2")


@pytest.mark.parametrize("picture", ["O O O\nO O", "O O O\nO . O\nO O O", "OOO\nO.O\nOOO"])
def test_any_other_grid_is_refused_with_an_example_that_works(picture):
    with pytest.raises(InputError, match=r"line \d, column \d: this tile is out of step") as error:
        parse_layout(picture)
    example = str(error.value).split("\n\n")[1]
    assert len(parse_layout(example)) == picture.count("O")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("O O . O", "2 pieces: the tile at line 1, column 7"),
        ("O O\n . .\nO O", "2 pieces: the tile at line 3, column 1"),
        ("O O\n O X", 'line 2, column 4: "X" is neither'),
        ("O O O O O\n\t O", "how wide a tab is"),
        ("16x16", "256 tiles, and the limit is 255"),
        ("999999999x999999999", "the limit is 255"),
        ("31x1", "31 tiles across, and the limit is 30"),
        ("30x2", "31 tiles across"),
        ("O " * 31, "31 tiles across"),
        ("hex271", "The limit is 255"),
        ("hex20", "hex7, hex19"),
        ("0x3", "no tiles"),
        (". .", "no tiles"),
        ("hexagon", "not a layout and no such file"),
    ],
)
def test_a_bad_layout_is_refused_with_its_cause_and_place(text, message):
    with pytest.raises(InputError, match=message):
        load_layout(text)
