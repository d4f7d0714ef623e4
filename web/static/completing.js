// Completion in the command bar. The server knows the words.
import { send } from "./line.js";

/** @param {HTMLInputElement} input */
export async function complete(input) {
  const line = input.value;
  const response = await send(`api/completions?${new URLSearchParams({ line })}`, {}, () => false);
  if (!response.ok || input.value !== line) return;
  /** @type {{typed: string, offers: {text: string, label: string, meaning: string}[]}} */
  const { typed, offers } = await response.json();
  const buttons = offers.map((offer) => {
    const button = Object.assign(document.createElement("button"), { type: "button", tabIndex: -1 });
    const word = Object.assign(document.createElement("b"), { textContent: offer.label });
    button.append(word, " ", offer.meaning);
    button.onclick = () => {
      const space = /[=,]$/.test(offer.text) ? "" : " ";
      input.value = line.slice(0, line.length - typed.length) + offer.text + space;
      input.focus();
      complete(input);
    };
    return button;
  });
  document.getElementById("offers")?.replaceChildren(...(typed ? buttons : []));
}

/**
 * Tab takes the marked offer, and the arrows move the mark. With no offer, Tab leaves the field.
 * @param {KeyboardEvent} event
 * @param {HTMLInputElement} input
 */
export function completeOnKey(event, input) {
  const offers = input.form?.querySelector("#offers");
  const first = offers?.firstElementChild;
  if (!(offers && first instanceof HTMLElement) || event.shiftKey) return;
  if (event.key === "Tab") first.click();
  else if (event.key === "ArrowDown") offers.append(first);
  else if (event.key === "ArrowUp") offers.prepend(offers.lastElementChild ?? first);
  else return;
  event.preventDefault();
}
