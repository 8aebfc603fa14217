"""What has no faithful translation is refused, with its line and the reason."""

import pytest

from hexsim.blinks.errors import SourcePosition, TranslationError
from tests.blinks.harness import python_of


def refusal(source, **files):
    with pytest.raises(TranslationError) as raised:
        python_of(source, **files)
    return raised.value


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("void f() { PORTB = 1; }", "PORTB is a register"),
        ("void f() { *(volatile byte *)0x25 = 1; }", "a number that is used as an address"),
        ("#include <avr/io.h>", "avr/io.h reaches into a Blink's own hardware"),
        ('#include "shared/blinkbios_shared_button.h"', "own hardware"),
        ("ISR(TIMER0_OVF_vect) {}", "an interrupt handler"),
        ('void f() { asm volatile("nop"); }', "assembly cannot be translated"),
        ('asm("nop");', "assembly cannot be translated"),
        ("__attribute__((constructor)) void f() {}", "the attribute constructor"),
        ('#include "blinkstate.h"', "older API"),
        ("void f() { getNeighborState(1); }", "getNeighborState belongs to Blinks' older API"),
        ("void f() { delay(5); }", "Use a Timer"),
        ("void f() { int x = ; }", "expected expression"),
        ("void f() { Color c = 5; }", "no viable conversion"),
        ("enum E { A }; void f() { E e = 1.5; }", "wrong type"),
        ("void missing(); void f() { missing(); }", "missing is declared, but no file defines it"),
        ("int *f() { return new int; }", "new cannot be translated"),
        ("void f(int, ...) {}", "a function with ..."),
        ("byte b; word f() { return (word)&b; }", "an address cannot be used as a number"),
        ("struct A { ~A() { setColor(RED); } };", "a destructor"),
        ("struct A { A() {} A(const A &) {} };", "a copy constructor"),
        ("struct A {}; struct B {}; struct C : A, B {};", "multiple or virtual inheritance"),
        ("struct A { int x; }; int A::*member = &A::x;", "cannot be translated"),
        ("void f(int n) { byte a[2]; a[0] = n; if (n) f(a[0] - 1); }", "f() calls itself"),
        ("void f(int n) { switch (n) { case 0: if (n) { case 1: n++; } } }", "a case inside"),
        ("void f() { if (f(); 1) {} }", "initialization statements"),
        (
            "struct A { virtual void m() {} } a; void f() { sendDatagramOnFace(&a, 1, 0); }",
            "virtual",
        ),
        ("void f() { ((void (*)(int))f)(1); }", "a pointer to a function cannot be cast"),
        (
            "struct A { A() { m(); } virtual void m() {} }; struct B : A { void m() {} };",
            "virtual m()",
        ),
        ("struct { word c : 9; } s; long f(bool b) { return b ? -1 : s.c; }", "bit-field c"),
        ("struct { word c : 9; } s; int f() { return min(s.c, 4) - 9 < 0; }", "bit-field c"),
        ("byte huge[9000];", "over 8,192 bytes. Make huge smaller"),
        ("void f() {" + "while (isAlone()) {" * 25 + "}" * 26, "nested too deeply"),
    ],
)
def test_untranslatable_code_is_refused_with_its_line_and_reason(line, words):
    found = refusal(f"// The first line.\nbyte fine;\n{line}\n")
    assert (found.position, words in found.reason) == (SourcePosition("test.ino", 3), True), (
        found.reason
    )


def test_an_error_in_another_file_names_that_file():
    found = refusal(
        '#include "util.h"\n', util_h="\nint f();", util_cpp="\n\nint f() { return x; }"
    )
    assert found.position == SourcePosition("util.cpp", 3)
    assert refusal('#include "util.h"\n', util_h="\nint f() { DDRB; }").position.file == "util.h"


def test_an_error_is_worded_as_it_was_before_casts_were_added():
    found = refusal("struct A {} a;\nvoid f() { int x = 1; x = a; }")
    assert (found.position.line, "__" in found.reason) == (2, False), found.reason


def test_what_two_files_both_define_is_refused():
    assert "also defined in test.ino" in refusal("int f() { return 1; }", a_cpp="int f() {}").reason
    assert "also defined in test.ino" in refusal("int x;", a_cpp="int x;").reason


@pytest.mark.parametrize("include", ['"{}"', "<{}>", '"../../../../../../..{}"', "BY_MACRO"])
def test_no_file_outside_the_sketch_can_be_included(include, tmp_path):
    outside = tmp_path / "outside.h"
    outside.write_text("byte secret;")
    found = refusal(f'#define BY_MACRO "{outside}"\n#include {include.format(outside)}\n')
    assert (found.position.line, "is outside the sketch's folder" in found.reason) == (2, True)
