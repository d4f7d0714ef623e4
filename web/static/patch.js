// New HTML is patched in, so that a half-typed die and a press that spans a push are kept.

/** @param {string} html */
export function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * Two nodes are the same thing if this is equal. A button is what it opens.
 * @param {Node} node
 */
function identity(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  const named = node.id || node.dataset.key || node.dataset.open || node.getAttribute("name");
  const isButton = node instanceof HTMLButtonElement;
  return `${node.nodeName} ${named ?? ""} ${isButton ? node.value : ""}`;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
export function patch(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const known = new Map();
  for (const child of old.childNodes) {
    known.set(identity(child), [...(known.get(identity(child)) ?? []), child]);
  }
  const pairs = [...fresh.childNodes].map((child) => ({ child, kept: known.get(identity(child))?.shift() }));
  for (const gone of [...known.values()].flat()) gone.remove();
  let place = old.firstChild;
  for (const { child, kept } of pairs) {
    if (kept) update(kept, child);
    const node = kept ?? child;
    // Moving an element would take its focus, so the text before it gives way.
    while (node instanceof Element && kept && place && !(place instanceof Element)) {
      const text = place;
      place = text.nextSibling;
      text.remove();
    }
    if (node === place) place = place.nextSibling;
    else old.insertBefore(node, place);
    if (!kept && child instanceof Element && child.matches(".feed > li, .request")) flash(child);
  }
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh)) return;
  if (old.matches(".figure")) flash(old);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    const isTheUsers = name === "open" || (name === "hidden" && old.matches("[data-sift]"));
    if (isTheUsers || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patch(old, fresh);
}

/**
 * A change shows where it happened.
 * @param {Element} element
 */
function flash(element) {
  const glow = getComputedStyle(document.body).getPropertyValue("--glow");
  element.animate({ backgroundColor: [glow], offset: [0] }, 1800);
}
