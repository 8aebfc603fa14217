// The messages other than the status. The alert (an error) and the conditions (such as a pause)
// stay for as long as they are true. The note can be dismissed, and a toast goes by itself.

import { send } from "../connection.js";
import { byId, setText } from "../dom.js";
import { step } from "../input/actions.js";
import { CAUSES } from "../transport.js";
import { model, on } from "../model.js";

export const NOT_ANSWERING = "The table is not answering.";
const CATCHING_UP = "The tiles are catching up with each other.";
const FAULTS = { loss: "lost", corrupt: "damaged" };
let toastTimer = null;
let dismissed = null;

/** A dialog would hide a toast. So the dialog for a new game shows the text, and Help closes. */
export function toast(text) {
  if (byId("picker").open) return setText(byId("picker-error"), text);
  if (text) byId("guide").close();
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText(byId("toast"), ""), 2500 + 60 * text.length);
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function startMessages() {
  on("disconnected", (how) => {
    document.body.classList.add("offline");
    setText(byId("alert"), `${NOT_ANSWERING} ${CAUSES[how]}`);
    setText(byId("status"), NOT_ANSWERING);
    setText(byId("note"), "");
    for (const id of ["skip", "stop-watching", "stop-undo", "conditions"]) byId(id).hidden = true;
  });
  on("refused", (text) => toast(sentence(text)));
  on("toast", toast);
  on("state", (former) => {
    const { error, notice, watching, replayed } = model.state;
    document.body.classList.remove("offline");
    setText(byId("alert"), error ?? "");
    if (former && former.notice[0] !== notice[0]) toast(notice[1]);
    byId("skip").hidden = byId("stop-watching").hidden = !watching;
    byId("stop-undo").hidden = !replayed;
    byId("dismiss").hidden = Boolean(watching || replayed);
    showNotes();
  });
  on("arranging", showNotes);
  byId("stop-watching").onclick = () => send("stop_watching");
  byId("skip").onclick = () => send("skip_to_end");
  byId("stop-undo").onclick = () => send("stop_undo");
  byId("toast").onclick = () => toast("");
  byId("dismiss").onclick = () => {
    dismissed = byId("note").textContent;
    showNotes();
  };
  byId("resume").onclick = () => send("pace", { paused: false, speed: model.state.speed });
  byId("normal").onclick = () => {
    send("pace", { paused: model.state.paused, speed: 1 });
    for (const fault of Object.keys(FAULTS)) if (model.state[fault]) step(`${fault} 0%`);
  };
}

function showNotes() {
  if (!model.state || !model.answering) return;
  const text = note(model.state);
  if (text !== dismissed) dismissed = null;
  const shown = dismissed === null ? text : "";
  setText(byId("note"), shown);
  byId("note-box").classList.toggle("passing", !shown || shown === CATCHING_UP);

  const { paused, speed } = model.state;
  const faults = Object.entries(FAULTS)
    .filter(([fault]) => model.state[fault])
    .map(([fault, word]) => `${model.state[fault]}% of datagrams ${word}`);
  const all = [paused && "Paused", speed < 1 && slowness(speed), ...faults].filter(Boolean);
  byId("conditions").hidden = !all.length;
  setText(byId("condition-text"), all.filter((each) => each !== shown).join(" · "));
  byId("resume").hidden = !paused;
  byId("normal").hidden = speed === 1 && !faults.length;
}

const slowness = (speed) => `${Math.round(1 / speed)} times slower`;

function note({ replayed, watching, hint, paused, speed, ready, agreed, pieces, error }) {
  if (replayed) return `Undo is replaying the game: ${Math.floor(100 * replayed)}%`;
  if (watching) return `Watching ${watching[0]}: step ${watching[1]} of ${watching[2]}`;
  if (paused) return "Paused";
  if (hint) return hint.tile ? `Try tile ${hint.tile}. ${hint.text}` : hint.text;
  if (speed < 1) return slowness(speed);
  if (ready && !agreed && !error) return CATCHING_UP;
  return pieces > 1 ? `The tiles are in ${pieces} pieces.` : "";
}
