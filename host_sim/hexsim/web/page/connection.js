// The socket to the server. It calls again for as long as the server is gone.

import { emit, model, receive } from "./model.js";

const RETRY_MS = 1500;
const CHECK_MS = 500;
const SILENT_CHECKS = 7; // A frame comes every second at least. A stuck game is stopped in three.
let socket = null;
let silence = 0;

export function startConnection() {
  connect();
  setInterval(() => ++silence === SILENT_CHECKS && model.answering && lose("silent"), CHECK_MS);
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => {
    model.state = null; // It may be another server, which counts its tables afresh.
    model.answering = true;
    silence = 0;
    emit("connected");
  };
  socket.onmessage = (event) => {
    const wasSilent = !model.answering;
    model.answering = true;
    silence = 0;
    receive(JSON.parse(event.data));
    if (wasSilent && model.state) emit("state", model.state);
  };
  socket.onclose = () => {
    lose("closed");
    setTimeout(connect, RETRY_MS);
  };
}

function lose(how) {
  model.answering = false;
  emit("disconnected", how);
}

/** Nothing is sent to a server that is not answering, which might act on it much later. */
export function send(type, fields = {}) {
  const isWanted = model.answering || type === "up";
  if (isWanted && socket?.readyState === WebSocket.OPEN)
    socket.send(JSON.stringify({ type, ...fields }));
}
