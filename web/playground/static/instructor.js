// Keeps the instructor's pages live: it fetches the page again, and patches the
// parts that have data-live.

import { element } from "./dom.js";
import { morph } from "./panel/morph.js";

const everyMs = 1000;
const notice = element("notice", HTMLElement);

async function refresh() {
  const response = await fetch(location.href);
  const text = await response.text();
  notice.textContent = response.ok ? "" : `This page is out of date: ${text.trim()}.`;
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const shown = element(fresh.id, HTMLElement);
    if (shown.innerHTML !== fresh.innerHTML) morph(shown, fresh.innerHTML);
  }
}

document.addEventListener("click", (event) => {
  const question = event.target instanceof HTMLElement && event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

for (;;) {
  await new Promise((resume) => setTimeout(resume, everyMs));
  await refresh().catch(() => (notice.textContent = "Sandstore does not answer. This page carries on when it is back."));
}
