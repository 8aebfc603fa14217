// blinklib's declarations. hexcore.blinks defines each under the same name.
// A function marked `pure` changes nothing, so the translator need not keep its calls in order.
#pragma once
#include <limits.h>
#include <ArduinoTypes.h>

#define FACE_COUNT 6
#define PIXEL_COUNT 6
#define IR_DATA_VALUE_MAX 63
#define IR_DATAGRAM_LEN 16
#define SERIAL_NUMBER_LEN 9
#define MAX_BRIGHTNESS 255
#define BRIGHTNESS_LEVELS_5BIT 32
#define MAX_BRIGHTNESS_5BIT 31
#define START_STATE_POWER_UP 0
#define START_STATE_WE_ARE_ROOT 1
#define START_STATE_DOWNLOAD_SUCCESS 2

// The translation imports a constant named __NAME from hexcore.blinks, as NAME.
const int __FACE_COUNT = FACE_COUNT;
#define FOREACH_FACE(face) for (uint8_t face = 0; face < __FACE_COUNT; ++face)
#define COUNT_OF(array) (sizeof(array) / sizeof(array[0]))

// The translator treats this type as one 16-bit number.
union pixelColor_t {
  struct {
    uint8_t reserved : 1, r : 5, g : 5, b : 5;
  };
  uint16_t as_uint16;
  pixelColor_t();
  pixelColor_t(uint8_t red, uint8_t green, uint8_t blue);
  pixelColor_t(uint8_t red, uint8_t green, uint8_t blue, uint8_t spare);
};
using Color = pixelColor_t;

extern const Color __OFF, __RED, __ORANGE, __YELLOW, __GREEN, __CYAN, __BLUE, __MAGENTA, __WHITE;
#define OFF __OFF
#define RED __RED
#define ORANGE __ORANGE
#define YELLOW __YELLOW
#define GREEN __GREEN
#define CYAN __CYAN
#define BLUE __BLUE
#define MAGENTA __MAGENTA
#define WHITE __WHITE
#define MAKECOLOR_5BIT_RGB(red, green, blue) (pixelColor_t(red, green, blue, 1))
#define GET_5BIT_R(colour) (colour.r)
#define GET_5BIT_G(colour) (colour.g)
#define GET_5BIT_B(colour) (colour.b)

[[gnu::pure]] Color makeColorRGB(byte red, byte green, byte blue);
[[gnu::pure]] Color makeColorHSB(byte hue, byte saturation, byte brightness);
[[gnu::pure]] Color dim(Color colour, byte brightness);
[[gnu::pure]] Color lighten(Color colour, byte amount);
void setColor(Color colour);
void setColorOnFace(Color colour, byte face);
void setFaceColor(byte face, Color colour);

[[gnu::pure]] bool buttonDown();
bool buttonPressed();
bool buttonReleased();
bool buttonSingleClicked();
bool buttonDoubleClicked();
bool buttonMultiClicked();
[[gnu::pure]] byte buttonClickCount();
bool buttonLongPressed();
bool buttonLongLongPressed();
byte hasWoken();

void setValueSentOnFace(byte value, byte face);
void setValueSentOnAllFaces(byte value);
[[gnu::pure]] byte getLastValueReceivedOnFace(byte face);
byte didValueOnFaceChange(byte face);
[[gnu::pure]] byte isValueReceivedOnFaceExpired(byte face);
[[gnu::pure]] bool isAlone();

void sendDatagramOnFace(const void *data, byte length, byte face);
bool isDatagramReadyOnFace(byte face);
byte getDatagramLengthOnFace(byte face);
[[gnu::pure]] const byte *getDatagramOnFace(byte face);
void markDatagramReadOnFace(byte face);

[[gnu::pure]] unsigned long millis();

class Timer {
  uint32_t m_expireTime;

 public:
  Timer();
  [[gnu::pure]] bool isExpired();
  [[gnu::pure]] uint32_t getRemaining();
  void set(uint32_t wait_ms);
  void add(uint16_t more_ms);
  void never();
};

word random(word limit);
word randomWord();
void randomize();
[[gnu::pure]] word map(word value, word low, word high, word new_low, word new_high);
[[gnu::pure]] byte sin8_C(byte angle);
[[gnu::pure]] byte getSerialNumberByte(byte index);
[[gnu::pure]] byte getBlinkbiosVersion();
[[gnu::pure]] byte startState();
extern byte sterileFlag;

void setup();
void loop();
