// The panel over the screen: opening one, sending its form, and showing the answer.
import { newKey, send } from "./line.js";
import { parsed, patch } from "./patch.js";

export const panel = /** @type {HTMLDialogElement} */ (document.getElementById("panel"));
const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));

const DOUBLE_TAP = 700;
let lastPress = -DOUBLE_TAP;
let key = newKey(); // one for each opening, so a double tap records once
let turn = 0; // an answer that a later request has overtaken is dropped
let asking = 0;
let fading = 0;

panel.addEventListener("close", () => {
  if (!panel.open) panel.replaceChildren();
});

export function close() {
  turn += 1;
  panel.close();
}

/** @param {Node} node */
function showToast(node) {
  toast.replaceChildren(node);
  clearTimeout(fading);
  fading = setTimeout(() => toast.replaceChildren(), 3_000 + 25 * (toast.textContent?.trim().length ?? 0));
}

/** @param {{cause: string, way_out?: string}} error */
function refusalOf(error) {
  const refusal = Object.assign(document.createElement("p"), { className: "refusal", role: "alert" });
  refusal.textContent = `${error.cause} ${error.way_out ?? ""}`;
  return refusal;
}

/** @param {{cause: string, way_out?: string}} error */
export function toastError(error) {
  toast.replaceChildren(refusalOf(error));
}

/**
 * The form is left as it was typed.
 * @param {HTMLElement} refusal
 * @param {Element | null} form
 */
function refuse(refusal, form) {
  if (!form) return showToast(refusal);
  form.querySelectorAll(".refusal").forEach((one) => one.remove());
  const field = form.querySelector(`[data-slot="${CSS.escape(refusal.dataset.for ?? "")}"]`);
  if (field) field.after(refusal);
  else [...form.querySelectorAll(".buttons")][0]?.before(refusal);
  if (!refusal.isConnected) form.append(refusal);
  field?.closest("details")?.setAttribute("open", "");
  const input = field?.querySelector("input:not([type=hidden]), select, textarea");
  if (input instanceof HTMLElement) input.focus();
  if (input instanceof HTMLInputElement && input.name === "_die") input.select();
  refusal.scrollIntoView({ block: "nearest" });
}

function focusFirst() {
  const wanted = panel.querySelector("[autofocus], [data-empty]:not(details *)");
  const typed = matchMedia("(pointer: fine)").matches && panel.querySelector(".sieve, .inputs > :is(.words, .prose):first-child :is(input, textarea)");
  const first = wanted || typed || panel.querySelector("h2");
  if (first instanceof HTMLElement) first.focus({ preventScroll: !first.matches("[data-empty]") });
}

/**
 * @param {Response} response
 * @param {Element | null} form where a refusal belongs
 * @returns {Promise<boolean>} whether the panel now shows the answer
 */
async function take(response, form) {
  if (response.type === "error") return false;
  const isData = response.headers.get("Content-Type")?.includes("json");
  const fresh = isData ? refusalOf((await response.json()).error) : parsed(await response.text());
  const answer = fresh instanceof HTMLElement ? fresh : fresh.firstElementChild;
  if (!(answer instanceof HTMLElement)) {
    refuse(refusalOf({ cause: `${response.status} ${response.statusText}` }), form);
  } else if (answer.matches(".refusal")) {
    refuse(answer, form);
  } else if (answer.matches(".toast")) {
    close();
    showToast(answer);
  } else {
    patch(panel, fresh);
    if (!panel.open) panel.showModal();
    return true;
  }
  return false;
}

/**
 * The page says that it waits, for as long as it does.
 * @template {unknown[]} Given
 * @param {(...given: Given) => Promise<void>} ask
 * @returns {(...given: Given) => Promise<void>}
 */
function waitedFor(ask) {
  return async (...given) => {
    document.body.toggleAttribute("data-asking", (asking += 1) > 0);
    await ask(...given).finally(() => document.body.toggleAttribute("data-asking", (asking -= 1) > 0));
  };
}

export const open = waitedFor(fetchPanel);
export const submit = waitedFor(sendForm);

/** @param {string} address */
async function fetchPanel(address) {
  const mine = (turn += 1);
  const response = await send(address, {}, () => mine === turn);
  if (mine !== turn) return;
  key = newKey();
  toast.replaceChildren();
  panel.replaceChildren();
  if (await take(response, null)) focusFirst();
  else close();
  panel.scrollTop = 0;
}

/**
 * Show a panel anew if it follows this region.
 * @param {string} region
 */
export async function refresh(region) {
  const shown = panel.querySelector(`[data-follows="${region}"]`);
  if (!(shown instanceof HTMLElement && shown.dataset.from)) return;
  const response = await send(shown.dataset.from, {}, () => shown.isConnected);
  if (shown.isConnected && response.ok) await take(response, null);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} go the button that was pressed; `look` only shows the form anew
 */
async function sendForm(form, go) {
  if (form.ariaBusy === "true") return;
  const fields = new FormData(form);
  fields.set("_go", go);
  const isUpload = form.enctype === "multipart/form-data";
  const body = isUpload ? fields : new URLSearchParams([...fields].map(([name, value]) => [name, String(value)]));
  const inPanel = panel.contains(form);
  if (!inPanel) {
    // The second tap of a pair would fall on the next entry's Undo.
    if (performance.now() - lastPress < DOUBLE_TAP) return;
    lastPress = performance.now();
  }
  const headers = { "Idempotency-Key": inPanel ? key : newKey() };
  const looks = go === "look";
  const mine = (turn += 1);
  if (!looks) form.ariaBusy = "true";
  const response = await send(form.getAttribute("action") ?? "", { method: "POST", headers, body }, () => !looks || mine === turn);
  form.ariaBusy = null;
  if (mine !== turn) return;
  const isShown = await take(response, inPanel || form.closest(".welcome") ? form : null);
  if (isShown && !looks) focusFirst();
}
