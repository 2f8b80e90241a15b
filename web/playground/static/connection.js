// The browser's end of socket.go.

import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Update
 * @property {boolean} running
 * @property {Record<string, string>} fragments the new contents of elements, by id
 * @property {number} keep how many of the last lines of output stay
 * @property {string} lines and those that follow them
 *
 * @typedef {{room?: string, refusal?: string, update?: Update}} Message
 * @typedef {{do: "run", files: import("./editor/editor.js").File[], speed: number} | {do: "stop" | "reset"}} Command
 *
 * @typedef {object} Listener
 * @property {(roomLost: boolean) => void} joined
 * @property {(update: Update) => void} updated
 * @property {(reason: string) => void} refused
 * @property {() => void} disconnected
 */

const firstRetryMs = 250;
const lastRetryMs = 4000;

/**
 * Joins this browser's room, and joins it again whenever the connection drops.
 * @param {Listener} listener
 * @returns {(command: Command) => void} sends a command, if connected
 */
export function connect(listener) {
  /** @type {WebSocket} */
  let socket;
  let retryMs = firstRetryMs;

  function open() {
    const room = recall("room");
    socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = () => socket.send(JSON.stringify({ do: "join", room }));
    socket.onmessage = (event) => {
      /** @type {Message} */
      const message = JSON.parse(event.data);
      if (message.room) {
        retryMs = firstRetryMs;
        remember("room", message.room);
        listener.joined(room !== null && room !== message.room);
      }
      if (message.refusal) listener.refused(message.refusal);
      if (message.update) listener.updated(message.update);
    };
    socket.onclose = () => {
      listener.disconnected();
      setTimeout(open, retryMs);
      retryMs = Math.min(2 * retryMs, lastRetryMs);
    };
  }

  open();
  return (command) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  };
}
