// The text of the files, in the Ace editor. plain_view.js has the same methods.

import { element } from "../dom.js";
import { fetched } from "../loading.js";

const THEME = { cssClass: "ace-hextiles", isDark: true, cssText: "" }; // See editor.css.

/** Ace's scripts are compressed, as the runtime is, so each is unpacked and run as a data URL. */
async function loadScript(name) {
  const packed = (await fetched(`ace/${name}.js.bin`)).body;
  const script = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).text();
  const src = `data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`;
  await new Promise((loaded, failed) => {
    document.head.append(element("script", { src, onload: loaded, onerror: failed }));
  });
}

/** `onInput(name, text)` follows each edit, and `onLeave()` follows Escape. */
export async function createAceView(parent, onInput, onLeave) {
  await loadScript("ace");
  await Promise.all(["mode-python", "ext-searchbox"].map(loadScript));
  ace.config.set("basePath", "ace");
  const editor = ace.edit(parent, {
    theme: THEME,
    showPrintMargin: false,
    showFoldWidgets: false,
    textInputAriaLabel: "Source",
  });
  editor.commands.addCommand({ name: "leave", bindKey: "Esc", exec: onLeave, readOnly: true });
  // These would load parts of Ace that a site does not carry.
  editor.commands.removeCommands(["showSettingsMenu", "openCommandPalette", "gotoline"]);
  new ResizeObserver(() => editor.resize()).observe(parent);
  const sessions = new Map(); // Each has its own undo.
  let isReplacing = false;

  function createSession(name, text) {
    const session = ace.createEditSession(text, "ace/mode/python");
    session.setOptions({ tabSize: 4, useSoftTabs: true, useWorker: false, newLineMode: "unix" });
    session.setUseWrapMode(true);
    session.on("change", () => isReplacing || onInput(name, session.getValue()));
    return session;
  }

  return {
    show(name, text, isReadOnly) {
      if (!sessions.has(name)) sessions.set(name, createSession(name, text));
      editor.setSession(sessions.get(name));
      editor.setReadOnly(isReadOnly);
    },
    /** Replace a file's text as one step of its undo. With no text, forget the file. */
    replace(name, text) {
      const session = sessions.get(name);
      if (text === undefined) return void sessions.delete(name);
      if (!session || session.getValue() === text) return;
      const cursor = session.selection.getCursor();
      isReplacing = true;
      session.markUndoGroup();
      session.doc.setValue(text);
      session.markUndoGroup();
      isReplacing = false;
      session.selection.moveToPosition(cursor);
    },
    mark(notes) {
      const annotation = ({ line, text, type }) => ({ row: line - 1, text, type });
      editor.session.setAnnotations(notes.map(annotation));
    },
    goTo(line) {
      editor.gotoLine(line);
      editor.focus();
    },
  };
}
