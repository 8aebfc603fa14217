// The text of the files, for a site that was built without Ace. See ace_view.js for the methods.

import { element } from "../dom.js";

const INDENT = "    ";

export function createPlainView(parent, onInput, onLeave) {
  // Each file has its own textarea, so that an undo never brings in the text of another file.
  const areas = new Map();
  const numbers = element("div", { id: "line-numbers", "aria-hidden": "true" });
  let shown = null;
  let marks = [];
  parent.classList.add("plain");

  function createArea(name, text) {
    const area = element("textarea", {
      "aria-label": "Source",
      spellcheck: "false",
      autocapitalize: "off",
      wrap: "off",
      oninput: () => (onInput(name, area.value), showNumbers()),
      onscroll: () => (numbers.scrollTop = area.scrollTop),
      onkeydown: (event) => (event.key === "Escape" ? onLeave() : indent(area, event)),
    });
    area.value = text;
    return area;
  }

  function showNumbers() {
    const number = (_, at) => {
      const note = marks.find(({ line }) => line === at + 1);
      return element(note ? "mark" : "span", { class: note?.type ?? false }, `${at + 1}`);
    };
    numbers.replaceChildren(...shown.value.split("\n").map(number));
    numbers.scrollTop = shown.scrollTop;
  }

  return {
    show(name, text, isReadOnly) {
      if (!areas.has(name)) areas.set(name, createArea(name, text));
      shown = areas.get(name);
      shown.readOnly = isReadOnly;
      parent.replaceChildren(numbers, shown);
      showNumbers();
    },
    replace(name, text) {
      if (text === undefined) areas.delete(name);
      else if (areas.has(name) && areas.get(name).value !== text) areas.get(name).value = text;
    },
    mark(notes) {
      marks = notes;
      showNumbers();
    },
    goTo(line) {
      const before = shown.value.split("\n").slice(0, line - 1);
      const start = before.join("\n").length + Math.min(1, before.length);
      shown.focus();
      shown.setSelectionRange(start, start);
      shown.scrollTop = (numbers.children[line - 1]?.offsetTop ?? 0) - shown.clientHeight / 2;
    },
  };
}

/** Enter keeps the indentation. Tab and Shift-Tab indent and outdent the selected lines. */
function indent(area, event) {
  if (area.readOnly || !["Tab", "Enter"].includes(event.key)) return;
  event.preventDefault();
  const { value, selectionStart, selectionEnd } = area;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const line = value.slice(start, selectionStart);
  if (event.key === "Enter")
    return type(`\n${line.match(/^ */)[0]}${line.endsWith(":") ? INDENT : ""}`);
  if (selectionStart === selectionEnd && !event.shiftKey) return type(INDENT);
  const lines = value.slice(start, selectionEnd);
  const moved = event.shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  area.setSelectionRange(start, selectionEnd);
  if (moved !== lines) type(moved);
  area.setSelectionRange(start, start + moved.length);
}

/** Inserts text as if it were typed, so that the browser's own undo can take it back. */
const type = (text) => document.execCommand("insertText", false, text);
