// A simple, independent blinklib for the AVR, which shares no code with hexcore.blinks.
// It has only what our own sketches call. reference.h defines it.
#pragma once
#include <limits.h>
#include <stdint.h>

typedef uint8_t byte;
typedef unsigned int word;
typedef bool boolean;

#define FACE_COUNT 6
#define FOREACH_FACE(f) for (byte f = 0; f < FACE_COUNT; f++)
#define COUNT_OF(a) (sizeof(a) / sizeof(a[0]))

union Color {
  struct { byte reserved : 1, r : 5, g : 5, b : 5; };
  uint16_t as_uint16;
  Color() {}
  Color(byte red, byte green, byte blue, byte spare = 0) { r = red, g = green, b = blue, reserved = spare; }
};
#define OFF Color(0, 0, 0, 1)
#define RED Color(31, 0, 0, 1)
#define GREEN Color(0, 31, 0, 1)
#define BLUE Color(0, 0, 31, 1)
#define WHITE Color(31, 31, 31, 1)

Color makeColorRGB(byte, byte, byte), makeColorHSB(byte, byte, byte);
Color dim(Color, byte), lighten(Color, byte);
void setColor(Color), setColorOnFace(Color, byte);
bool buttonPressed(), buttonSingleClicked(), buttonDoubleClicked(), buttonLongPressed(), isAlone();
void setValueSentOnAllFaces(byte), sendDatagramOnFace(const void *, byte, byte);
byte getLastValueReceivedOnFace(byte), isValueReceivedOnFaceExpired(byte), didValueOnFaceChange(byte);
bool isDatagramReadyOnFace(byte);
byte getDatagramLengthOnFace(byte), sin8_C(byte);
const byte *getDatagramOnFace(byte);
void markDatagramReadOnFace(byte), randomize(), setup(), loop();
unsigned long millis();
word random(word), randomWord(), map(word, word, word, word, word);

class Timer {
  uint32_t end;

 public:
  Timer() {}
  bool isExpired() { return millis() > end; }
  uint32_t getRemaining() { return millis() < end ? end - millis() : 0; }
  void set(uint32_t wait) { end = millis() + wait; }
  void add(uint16_t more) { end = end + more < end ? ULONG_MAX : end + more; }
  void never() { end = ULONG_MAX; }
};
