// Asks before something is done that would lose typed text.

import { element } from "../dom.js";

/** `action` labels the button that says yes. Escape, and the button with the focus, say no. */
export function askToConfirm(question, action) {
  const buttons = element(
    "form",
    { method: "dialog" },
    element("button", { autofocus: "" }, "Keep it"),
    element("button", { value: "yes" }, action),
  );
  const text = element("p", {}, question);
  const dialog = element("dialog", { id: "question", "aria-label": question }, text, buttons);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answered) => {
    dialog.onclose = () => {
      dialog.remove();
      answered(dialog.returnValue === "yes");
    };
  });
}
