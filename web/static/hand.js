// What taps, keys and dropped files do. One listener of each kind serves all that the server may send.
import { complete, completeOnKey } from "./completing.js";
import { seated } from "./line.js";
import { close, open, panel, submit } from "./panel.js";

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {HTMLInputElement} sieve */
function sift(sieve) {
  for (const one of sieve.closest(".sifted")?.querySelectorAll("[data-sift]") ?? []) {
    one.toggleAttribute("hidden", !folded(one.textContent ?? "").includes(folded(sieve.value.trim())));
  }
}

/** @param {HTMLElement} button a key of the keypad; the one with no digit rubs out */
function press(button) {
  const die = button.closest(".die")?.querySelector("[name=_die]");
  if (!(die instanceof HTMLInputElement)) return;
  const [start, end] = [die.selectionStart ?? 0, die.selectionEnd ?? 0];
  const digit = button.dataset.digit ?? "";
  die.setRangeText(digit, digit || start < end ? start : Math.max(0, start - 1), end, "end");
}

/** @param {HTMLButtonElement} button a suggestion for a field */
function suggest(button) {
  const input = button.form?.elements.namedItem(button.dataset.fills ?? "");
  if (!(input instanceof HTMLInputElement)) return;
  input.value = button.textContent ?? "";
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {string} tab */
function turnTo(tab) {
  document.body.dataset.tab = tab;
  for (const one of document.querySelectorAll(".tabs [data-tab]")) {
    one.ariaPressed = String(one.getAttribute("data-tab") === tab);
  }
  scrollTo(0, 0);
}

/**
 * In a report, an entry's first line leads where its number does.
 * @param {Element} target
 * @returns {HTMLElement | null | undefined}
 */
function entryOf(target) {
  return target.closest(".report p, .report tr")?.querySelector(".number");
}

/** @param {MouseEvent} event */
function onClick({ target }) {
  if (!(target instanceof Element)) return;
  const button = target.closest("button");
  const link = target.closest("a[href^='api/']");
  if (link instanceof HTMLAnchorElement) link.search = seated(link.href).search;
  if (button?.dataset.open) open(button.dataset.open);
  else if (button?.dataset.tab) turnTo(button.dataset.tab);
  else if (button?.matches("[data-digit]")) press(button);
  else if (button?.dataset.fills) suggest(button);
  else if (button?.matches("[data-close]")) close();
  else if (!button && target.closest("#toast")) target.closest("#toast")?.replaceChildren();
  else if (!button && !getSelection()?.toString()) entryOf(target)?.click();
}

/** @param {Event} event */
function onInput({ target, type }) {
  if (!(target instanceof HTMLElement)) return;
  if (target instanceof HTMLInputElement && target.matches(".sieve")) return sift(target);
  if (target instanceof HTMLInputElement && target.matches("[data-completes]")) return complete(target);
  const form = target.closest("form");
  const hasSettled = type === "change" || target.matches("[type=range]");
  if (form?.matches("[data-looks]") && hasSettled && !target.matches("[name^=_]")) submit(form, "look");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  if (!(target instanceof HTMLElement)) return;
  if (target instanceof HTMLInputElement && target.matches("[data-completes]")) {
    completeOnKey(event, target);
  } else if (key === "Enter" && target.matches(".sieve")) {
    event.preventDefault();
    const first = target.closest(".sifted")?.querySelector("[data-sift]:not([hidden])");
    if (first instanceof HTMLElement) first.click();
  } else if (/^\d$/.test(key) && target.matches("select, button, h2, summary, [type=checkbox], [type=radio]")) {
    const die = panel.querySelector("[name=_die]");
    if (die instanceof HTMLElement) die.focus(); // the digit then falls in it
  } else if (key === "/" && !panel.open && !target.matches("input, textarea")) {
    event.preventDefault();
    document.getElementById("command-key")?.click();
  }
}

/** @param {DragEvent} event */
async function onDrop(event) {
  const files = event.dataTransfer?.files;
  if (!files?.length || !document.body.matches(".gm")) return;
  event.preventDefault();
  if (!panel.querySelector("[type=file]")) await open("page/upload/characters");
  const input = panel.querySelector("[type=file]");
  if (input instanceof HTMLInputElement) {
    input.files = files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

export function listenToTheHand() {
  document.addEventListener("click", onClick);
  document.addEventListener("input", onInput);
  document.addEventListener("change", onInput);
  document.addEventListener("keydown", onKey);
  document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", onDrop);
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const go = event.submitter instanceof HTMLButtonElement ? event.submitter.value : "look";
    if (event.target instanceof HTMLFormElement) submit(event.target, go);
  });
  document.addEventListener("mousedown", (event) => {
    // The die keeps its caret while the keypad is used.
    if (event.target instanceof Element && event.target.matches("[data-digit]")) event.preventDefault();
    if (event.target === panel && !panel.querySelector(".given, textarea")) close();
  });
}
