// Joins the controls, the editor and the panels to the connection.

import { connect } from "./connection.js";
import { element } from "./dom.js";
import "./editor/drafts.js";
import { getFiles, goTo, setFiles, setMarks, setReadOnly } from "./editor/editor.js";
import { mountLesson } from "./lessons/lesson.js";
import { drawOutput, mountCommandBar, onLineLink } from "./output.js";
import { mountPanels } from "./panel/panel.js";
import { drawDials, drawFragment, mountWorld } from "./world.js";

const run = element("run", HTMLButtonElement);
const stop = element("stop", HTMLButtonElement);
const status = element("status", HTMLElement);
const notice = element("notice", HTMLElement);

const labels = { ready: "Ready", racing: "Jumping ahead", running: "Running", paused: "Paused", stopping: "Stopping", offline: "Reconnecting" };

/** Whether the editor shows a project on the server's disk, which is what Run starts. */
let project = false;
const files = () => (project ? [] : getFiles());

/** @param {keyof typeof labels} state */
function enter(state) {
  if (document.body.dataset.state === state) return;
  document.body.dataset.state = state;
  status.textContent = labels[state];
  run.disabled = state === "offline";
  stop.ariaDisabled = String(state === "ready" || state === "offline"); // "disabled" would drop the keyboard's focus
}

const transmit = connect({
  joined(roomLost) {
    if (roomLost && project) location.reload();
    notice.textContent = roomLost ? "This is a new room: Sandstore restarted without --data, or yours was idle for too long. The link that it printed opens the main room." : "";
    panels.joined();
    lesson.connected(true);
  },
  updated(update) {
    for (const [id, html] of Object.entries(update.fragments)) drawFragment(id, html);
    drawOutput(update);
    if (update.dials) drawDials(update.dials);
    if (update.project) {
      project = true;
      lesson.close();
      setFiles(update.project);
      setReadOnly(true);
      element("editor-notice", HTMLElement).textContent = "These files are on disk. Save one in your own editor, and the game runs again.";
    }
    if (update.marks) setMarks(update.marks);
    enter(update.phase);
  },
  drawn: (html) => panels.draw(html),
  refused(reason) {
    notice.textContent = `Refused: ${reason}.`;
  },
  judged: (verdict) => lesson.judged(verdict),
  ordered: (orders) => lesson.ordered(orders),
  disconnected() {
    enter("offline");
    lesson.connected(false);
  },
});

/** @type {import("./connection.js").Send} */
function send(command) {
  notice.textContent = "";
  return transmit(command);
}

const panels = mountPanels((action) => transmit({ do: "panel", action }), goTo);
const lesson = mountLesson(send);
mountWorld(send, files);
mountCommandBar(send);
onLineLink(goTo);
run.addEventListener("click", () => send({ do: "run", files: files() }));
stop.addEventListener("click", () => send({ do: "stop" }));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) run.click();
});
