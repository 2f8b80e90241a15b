// Brings the page up to date with new HTML by changing only what differs, so that
// focus, typing, selection and scrolling go undisturbed.
//
//   data-key       tells an element from its siblings; the others go by their order
//   data-keep      leaves what an element holds alone while its key stays
//   data-revision  flashes an element when it changes or, with data-fresh, arrives

/**
 * @param {Element} target
 * @param {string} html
 */
export function morph(target, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(target, template.content);
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key") ?? ""}` : node.nodeName;
}

/**
 * @param {Element} parent
 * @param {ParentNode} model
 */
function morphChildren(parent, model) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    const id = identity(node);
    if (!spare.get(id)?.push(node)) spare.set(id, [node]);
  }
  const nodes = [...model.childNodes].map((wanted) => {
    const node = spare.get(identity(wanted))?.pop();
    if (node) update(node, wanted);
    else if (wanted instanceof Element) for (const fresh of [wanted, ...wanted.querySelectorAll("[data-fresh]")]) flashIf(fresh.hasAttribute("data-fresh"), fresh);
    return node ?? wanted;
  });
  for (const left of spare.values()) for (const node of left) node.remove();

  // Moving an element would take the focus from it, so the others move around that one.
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next || (node.parentNode === parent && node.contains(document.activeElement))) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function update(node, model) {
  if (node.isEqualNode(model)) return;
  if (!(node instanceof Element && model instanceof Element)) {
    node.nodeValue = model.nodeValue;
    return;
  }
  if (node.hasAttribute("data-keep")) return;
  const differs = (/** @type {string} */ name) => node.getAttribute(name) !== model.getAttribute(name);
  flashIf(differs("data-revision"), node);
  if (node instanceof HTMLInputElement && differs("value") && node !== document.activeElement) node.value = model.getAttribute("value") ?? "";
  for (const name of new Set([...node.getAttributeNames(), ...model.getAttributeNames()])) {
    if (name === "open" || !differs(name)) continue;
    const value = model.getAttribute(name);
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  const chosen = model instanceof HTMLSelectElement ? model.value : "";
  morphChildren(node, model);
  if (node instanceof HTMLSelectElement && node !== document.activeElement) node.value = chosen;
}

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {boolean} changed
 * @param {Element} element
 */
function flashIf(changed, element) {
  if (!changed || calm.matches) return;
  queueMicrotask(() => { // by when a new element is on the page
    for (const earlier of element.getAnimations()) earlier.cancel();
    element.animate({ backgroundColor: "rgb(240 176 79 / 0.35)", offset: 0 }, { duration: 900, easing: "ease-out" });
  });
}
