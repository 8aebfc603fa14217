// Messages to and from the table, and whether it is answering.

import { connect, sendText } from "./transport.js";
import { emit, model, receive } from "./model.js";

const CHECK_MS = 500;
// A frame comes at least once a second, and a stuck game is stopped within three. So a longer
// silence means that the table is not answering.
const SILENT_CHECKS = 7;
let silence = 0;

export function startConnection() {
  connect({ opened, received, closed: () => lose("closed") });
  setInterval(() => ++silence === SILENT_CHECKS && model.answering && lose("silent"), CHECK_MS);
}

function opened() {
  model.source = null;
  model.state = null; // It may be another server, which counts its tables afresh.
  model.answering = true;
  silence = 0;
  emit("connected");
}

function received(text) {
  const wasSilent = !model.answering;
  model.answering = true;
  silence = 0;
  receive(JSON.parse(text));
  if (wasSilent && model.state) emit("state", model.state);
}

function lose(how) {
  model.answering = false;
  emit("disconnected", how);
}

/**
 * A server that is not answering might act on a message much later, so it is sent only the release
 * of a button.
 */
export function send(type, fields = {}) {
  if (model.answering || type === "up") sendText(JSON.stringify({ type, ...fields }));
}
