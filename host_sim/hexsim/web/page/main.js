// Starts each part of the page. The server holds the table; the page only shows it and asks.

import { startTileButtons } from "./input/tile_buttons.js";
import { startCamera } from "./canvas/camera.js";
import { startConfetti } from "./canvas/confetti.js";
import { startConnection } from "./connection.js";
import { startDock } from "./panels/dock.js";
import { startFiles } from "./panels/files.js";
import { icon } from "./panels/icons.js";
import { startInspector } from "./panels/inspector.js";
import { startKeyboard } from "./input/keyboard.js";
import { startMessages } from "./panels/messages.js";
import { startPainter } from "./canvas/painter.js";
import { startPicker } from "./panels/picker.js";
import { startPointer } from "./input/pointer.js";
import { startPoses } from "./canvas/poses.js";
import { startScoreboard } from "./panels/scoreboard.js";
import { startDatagrams } from "./canvas/datagrams.js";
import { startWorkbench } from "./panels/workbench.js";

for (const button of document.querySelectorAll("[data-icon]"))
  button.prepend(icon(button.dataset.icon));
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest(".close")) dialog.close();
  });
}

// A tap on a tile can make a button appear under the finger, and the browser would then send the
// tap's click to that button. So a click counts only on the button where the touch began.
let pressed = null;
addEventListener("pointerdown", ({ target }) => (pressed = target), true);
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest?.("#frame button");
    if (button && event.detail && !button.contains(pressed)) event.stopPropagation();
  },
  true,
);

startTileButtons();
startCamera();
startPoses();
startPainter();
startDatagrams();
startConfetti();
startPointer();
startKeyboard();
startScoreboard();
startMessages();
startDock();
startPicker();
startFiles();
startWorkbench();
startInspector();
startConnection();
