// What g++ -fpermissive accepts and clang does not. Every file is compiled with this one first.
#pragma once

template <bool, class T> struct __Only;
template <class T> struct __Only<true, T> { using type = T; };

// reader/permissive.py wraps __loose() round a value that clang refuses to convert.
template <class From> struct __Loose {
  From value;
  template <class To, class = typename __Only<!__is_class(To) && !__is_union(To), To>::type>
  constexpr operator To() const { return (To)value; }
};
template <class From> constexpr __Loose<From> __loose(From value) { return {value}; }

// Compound assignment to an enum, such as `state += 1`. A sketch's own operator is preferred.
#define __IN_PLACE(op)        \
  template <class E, class V> \
  typename __Only<__is_enum(E) && !__is_class(V), E &>::type operator op(E &, V);
__IN_PLACE(+=) __IN_PLACE(-=) __IN_PLACE(*=) __IN_PLACE(/=) __IN_PLACE(%=)
__IN_PLACE(&=) __IN_PLACE(|=) __IN_PLACE(^=) __IN_PLACE(<<=) __IN_PLACE(>>=)

// avr-libc's other headers bring these with them.
#include <stddef.h>
