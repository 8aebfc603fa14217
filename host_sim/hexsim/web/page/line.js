// The line to the server of `hextiles play`. A built site puts its own file in this one's place.

const RETRY_MS = 1500;
let socket = null;

export const CAUSES = {
  closed:
    "The server has stopped. Run hextiles play again, and this page will find it if the port is the same.",
  silent: "The server may be suspended. This page goes on when it answers again.",
};

/** It calls again for as long as the server is gone. */
export function dial(ears) {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = ears.opened;
  socket.onmessage = ({ data }) => ears.heard(data);
  socket.onclose = () => {
    ears.closed();
    setTimeout(dial, RETRY_MS, ears);
  };
}

export function say(text) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

export const ask = (path, body, signal) => fetch(path, { method: "POST", body, signal });
