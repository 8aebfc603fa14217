// Starts each part of the page. The server holds the table; the page only shows it and asks.

import { startButtons } from "./buttons.js";
import { startCamera } from "./camera.js";
import { startConfetti } from "./confetti.js";
import { startConnection } from "./connection.js";
import { startDock } from "./dock.js";
import { startFiles } from "./files.js";
import { icon } from "./icons.js";
import { startInspector } from "./inspector.js";
import { startKeyboard } from "./keyboard.js";
import { startMessages } from "./messages.js";
import { startPainter } from "./painter.js";
import { startPicker } from "./picker.js";
import { startPointer } from "./pointer.js";
import { startPoses } from "./poses.js";
import { startScoreboard } from "./scoreboard.js";
import { startSparks } from "./sparks.js";
import { startWorkbench } from "./workbench.js";

for (const button of document.querySelectorAll("[data-icon]"))
  button.prepend(icon(button.dataset.icon));
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest(".close")) dialog.close();
  });
}

// A control that appears under a finger must not take the click that the same touch ends in.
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

startButtons();
startCamera();
startPoses();
startPainter();
startSparks();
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
