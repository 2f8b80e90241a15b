// The world's controls, and the tabs that choose a view.

import { element } from "./dom.js";

const pause = element("pause", HTMLButtonElement);
const speed = element("speed", HTMLSelectElement);
const seed = element("seed", HTMLInputElement);
const faults = element("faults", HTMLSelectElement);
const switches = [...element("faults-menu", HTMLElement).querySelectorAll("input")].filter(({ type }) => type === "checkbox");

/**
 * @param {import("./connection.js").Send} send
 * @param {() => import("./editor/editor.js").File[]} files what a server starts with if no game is running
 */
export function mountWorld(send, files) {
  /** @param {HTMLButtonElement | HTMLSelectElement | HTMLInputElement} control */
  function use({ dataset, value, parentElement }) {
    if (!dataset.do || (dataset.confirm && !confirm(dataset.confirm))) return;
    if (dataset.do === "leave") value = parentElement?.querySelector("select")?.value ?? value;
    send({ do: dataset.do, value: value.trim(), server: Number(parentElement?.dataset.server ?? 0), files: dataset.do === "add-server" ? files() : undefined });
  }
  for (const id of ["world", "servers-panel"]) {
    const area = element(id, HTMLElement);
    area.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && use(target));
    area.addEventListener("change", ({ target }) => (target instanceof HTMLSelectElement || target instanceof HTMLInputElement) && use(target));
  }
  for (const box of switches) box.addEventListener("change", () => send({ do: box.checked ? "switch-on" : "switch-off", value: box.value }));
  pause.addEventListener("click", () => send({ do: "pause", value: pause.ariaPressed === "true" ? "off" : "on" }));
  mountTabs([...element("views", HTMLElement).querySelectorAll("button")]);
}

/** @param {import("./connection.js").Dials} dials */
export function drawDials(dials) {
  pause.ariaPressed = String(dials.paused);
  speed.value = String(dials.speed);
  faults.value = dials.faults;
  if (document.activeElement !== seed) seed.value = dials.seed;
  seed.placeholder = dials.lastSeed;
  for (const box of switches) box.checked = dials.switches.includes(box.value);
  element("faults-button", HTMLElement).toggleAttribute("data-on", dials.faults !== "none" || dials.switches.length > 0);
}

/**
 * Replaces what an element holds. The focus and a select's choice stay if they can.
 * @param {string} id
 * @param {string} html
 */
export function drawFragment(id, html) {
  const target = element(id, HTMLElement);
  const focused = target.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const chosen = target instanceof HTMLSelectElement ? target.value : "";
  target.innerHTML = html;
  if (target instanceof HTMLSelectElement) target.selectedIndex = Math.max(0, [...target.options].findIndex(({ value }) => value === chosen));
  if (focused) (document.getElementById(focused) ?? element("add-server", HTMLElement)).focus();
}

/** @param {HTMLButtonElement[]} tabs */
function mountTabs(tabs) {
  /** @param {HTMLButtonElement | undefined} chosen */
  function choose(chosen) {
    if (!chosen) return;
    reveal(chosen);
    chosen.focus();
  }
  /** @param {HTMLButtonElement} chosen */
  function reveal(chosen) {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      element(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
    }
  }
  tabs.forEach((tab, i) => {
    tab.addEventListener("reveal", () => reveal(tab));
    tab.addEventListener("click", () => choose(tab));
    tab.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: i - 1, ArrowRight: (i + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      choose(tabs.at(to));
    });
  });
}
