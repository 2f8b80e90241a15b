// The page's own textarea as a surface, with a gutter for line numbers and marks.

import { element } from "../dom.js";

/**
 * @param {HTMLTextAreaElement} area
 * @param {import("../../../editor/src/surface").Host} host
 * @returns {import("../../../editor/src/surface").Surface}
 */
export function textareaSurface(area, host) {
  const gutter = element("gutter", HTMLElement);
  /** @type {Map<number, import("./editor.js").Mark>} */
  let marks = new Map();
  let leaving = false;

  function drawGutter() {
    gutter.replaceChildren();
    let numbers = "";
    area.value.split("\n").forEach((_, i) => {
      const mark = marks.get(i + 1);
      if (!mark) return void (numbers += `${i + 1}\n`);
      gutter.append(numbers, Object.assign(document.createElement("mark"), { textContent: i + 1, title: mark.message, className: mark.severity }));
      numbers = "\n";
    });
    gutter.append(numbers);
    gutter.scrollTop = area.scrollTop;
  }

  area.addEventListener("input", () => {
    host.edited(area.value);
    drawGutter();
  });
  area.addEventListener("scroll", () => (gutter.scrollTop = area.scrollTop));
  area.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !event.shiftKey && !leaving && !area.readOnly && area.selectionStart === area.selectionEnd) {
      event.preventDefault();
      document.execCommand("insertText", false, "\t"); // unlike setting the value, this can be undone
    }
    leaving = event.key === "Escape";
  });

  return {
    open(file, readOnly) {
      Object.assign(area, { value: file.text, readOnly });
      area.setSelectionRange(0, 0);
      area.scrollTo(0, 0);
    },
    mark(next) {
      marks = new Map(next.map((mark) => [mark.line, mark]));
      drawGutter();
    },
    focus(line) {
      area.focus();
      if (line === undefined) return;
      const lines = area.value.split("\n");
      const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
      area.scrollTop = line * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
    },
  };
}
