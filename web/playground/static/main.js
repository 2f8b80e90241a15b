// Joins the controls, the editor and the panels to the connection.

import { connect } from "./connection.js";
import { element } from "./dom.js";
import "./editor/drafts.js";
import { getFiles, goTo } from "./editor/editor.js";
import { draw, onLineLink } from "./panels.js";

const run = element("run", HTMLButtonElement);
const stop = element("stop", HTMLButtonElement);
const speed = element("speed", HTMLSelectElement);
const status = element("status", HTMLElement);
const notice = element("notice", HTMLElement);

const labels = { ready: "Ready", running: "Running", stopping: "Stopping", offline: "Reconnecting" };

/** @param {keyof typeof labels} state */
function enter(state) {
  if (isIn(state)) return;
  document.body.dataset.state = state;
  status.textContent = labels[state];
  run.disabled = state === "offline";
  stop.ariaDisabled = String(state === "ready" || state === "offline"); // "disabled" would drop the keyboard's focus
}

/** @param {keyof typeof labels} state */
function isIn(state) {
  return document.body.dataset.state === state;
}

const send = connect({
  joined(roomLost) {
    notice.textContent = roomLost ? "The stores are empty again: Sandstore restarted, or your room was idle for too long." : "";
  },
  updated(update) {
    draw(update);
    if (!update.running) enter("ready");
    else if (!isIn("stopping")) enter("running");
  },
  refused(reason) {
    notice.textContent = `Refused: ${reason}.`;
  },
  disconnected() {
    enter("offline");
  },
});

run.addEventListener("click", () => {
  notice.textContent = "";
  if (isIn("stopping")) enter("running");
  send({ do: "run", files: getFiles(), speed: Number(speed.value) });
});
stop.addEventListener("click", () => {
  if (isIn("running")) enter("stopping");
  send({ do: "stop" });
});
element("reset", HTMLButtonElement).addEventListener("click", () => {
  if (confirm("Empty every store and turn back the clock? Your files stay.")) send({ do: "reset" });
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) run.click();
});
onLineLink(goTo);
