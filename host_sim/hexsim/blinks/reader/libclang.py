"""The parts of libclang's C interface that its Python package leaves out."""

import ctypes
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_longlong, c_uint, c_void_p
from typing import Any

from clang import cindex
from clang.cindex import Cursor, SourceLocation

# In the order of the enums in clang-c/Index.h.
_BINARY = (
    *("", ".*", "->*", "*", "/", "%", "+", "-", "<<", ">>"),
    *("<=>", "<", ">", "<=", ">=", "==", "!="),
    *("&", "^", "|", "&&", "||", "=", "*=", "/=", "%=", "+=", "-=", "<<=", ">>=", "&=", "^=", "|="),
    ",",
)
_UNARY = ("", "x++", "x--", "++x", "--x", "&", "*", "+", "-", "~", "!", "real", "imag", "extension")
_INTEGER_RESULT, _FLOAT_RESULT = 1, 2
_SUPPRESS_INITIALIZERS = 6


class _String(ctypes.Structure):
    _fields_ = (("data", c_void_p), ("flags", c_uint))


def _bind(name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *arguments)((f"clang_{name}", cindex.conf.lib))


_binary_kind = _bind("getCursorBinaryOperatorKind", c_int, Cursor)
_unary_kind = _bind("getCursorUnaryOperatorKind", c_int, Cursor)
_evaluate = _bind("Cursor_Evaluate", c_void_p, Cursor)
_result_kind = _bind("EvalResult_getKind", c_int, c_void_p)
_as_integer = _bind("EvalResult_getAsLongLong", c_longlong, c_void_p)
_as_float = _bind("EvalResult_getAsDouble", c_double, c_void_p)
_dispose_result = _bind("EvalResult_dispose", None, c_void_p)
_initialiser = _bind("Cursor_getVarDeclInitializer", Cursor, Cursor)
_template = _bind("getSpecializedCursorTemplate", Cursor, Cursor)
_is_null = _bind("Cursor_isNull", c_int, Cursor)
_overridden = _bind("getOverriddenCursors", None, Cursor, c_void_p, POINTER(c_uint))
_dispose_overridden = _bind("disposeOverriddenCursors", None, c_void_p)
_file_location = _bind("getFileLocation", None, SourceLocation, *[c_void_p] * 4)
_policy = _bind("getCursorPrintingPolicy", c_void_p, Cursor)
_set_policy = _bind("PrintingPolicy_setProperty", None, c_void_p, c_int, c_uint)
_dispose_policy = _bind("PrintingPolicy_dispose", None, c_void_p)
_pretty = _bind("getCursorPrettyPrinted", _String, Cursor, c_void_p)
_file_name = _bind("getFileName", _String, c_void_p)
_c_string = _bind("getCString", c_char_p, _String)
_dispose_string = _bind("disposeString", None, _String)

is_dynamic_call = _bind("Cursor_isDynamicCall", c_int, Cursor)
is_anonymous_member = _bind("Cursor_isAnonymousRecordDecl", c_uint, Cursor)
has_global_storage = _bind("Cursor_hasVarDeclGlobalStorage", c_int, Cursor)
is_virtual_base = _bind("isVirtualBase", c_uint, Cursor)


class CursorKey:
    """Wraps a cursor so that it can be the key of a dict."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor

    def __hash__(self) -> int:
        return int(self._cursor.hash)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CursorKey) and bool(self._cursor == other._cursor)


def binary_operator(cursor: Cursor) -> str:
    return _BINARY[int(_binary_kind(cursor))]


def unary_operator(cursor: Cursor) -> str:
    return _UNARY[int(_unary_kind(cursor))]


def operands(cursor: Cursor) -> list[Cursor]:
    """The children that are expressions."""
    return [child for child in cursor.get_children() if child.kind.is_expression()]


def evaluate(cursor: Cursor) -> int | float | None:
    """The value of a constant expression. An integer comes as a signed one of 64 bits."""
    result = _evaluate(cursor)
    if not result:
        return None
    read = {_INTEGER_RESULT: _as_integer, _FLOAT_RESULT: _as_float}.get(_result_kind(result))
    value = read(result) if read else None
    _dispose_result(result)
    return value


def initialiser(declaration: Cursor) -> Cursor | None:
    """Return the initialiser of a variable or a field, or the default of a parameter."""
    if declaration.kind != cindex.CursorKind.FIELD_DECL:
        return _adopt(_initialiser(declaration), declaration)
    # A field's last child may also be its width, or the length of its array.
    found = operands(declaration)
    has_one = found and pretty(declaration) != pretty(declaration, initialisers=False)
    return found[-1] if has_one else None


def template_of(cursor: Cursor) -> Cursor | None:
    return _adopt(_template(cursor), cursor)


def overridden(method: Cursor) -> Cursor | None:
    cursors, count = POINTER(Cursor)(), c_uint()
    _overridden(method, byref(cursors), byref(count))
    if not count.value:
        return None
    first = Cursor.from_buffer_copy(cursors[0])
    _dispose_overridden(cursors)
    return _adopt(first, method)


def written_at(location: SourceLocation) -> tuple[int, int]:
    """Return a handle of the file, and a byte offset in it.

    For a location inside a macro, this is where the macro was used.
    """
    file, offset = c_void_p(), c_uint()
    _file_location(location, byref(file), None, None, byref(offset))
    return file.value or 0, offset.value


def file_name(handle: int) -> str:
    return _text(_file_name(handle))


def pretty(declaration: Cursor, initialisers: bool = True) -> str:
    """Return the declaration's source, with every macro expanded."""
    policy = _policy(declaration)
    _set_policy(policy, _SUPPRESS_INITIALIZERS, not initialisers)
    text = _text(_pretty(declaration, policy))
    _dispose_policy(policy)
    return text


def _text(string: _String) -> str:
    data: bytes = _c_string(string) or b""
    _dispose_string(string)
    return data.decode(errors="replace")


def _adopt(cursor: Cursor, relative: Cursor) -> Cursor | None:
    """Tie a cursor from the C interface to its translation unit, or return None if it is null.

    The Python package needs each cursor to keep its translation unit alive.
    """
    if _is_null(cursor):
        return None
    cursor._tu = relative._tu
    return cursor
