// The page's only entry point. The server makes all the HTML; these scripts carry it and patch it in.
import "./board.js";
import { listenToTheHand } from "./hand.js";
import { send } from "./line.js";
import { toastError } from "./panel.js";
import { follow } from "./stream.js";

/** Trade the link's code for a cookie, and wipe it from the address. */
async function join() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  const headers = { "Content-Type": "application/json" };
  const response = await send("api/join", { method: "POST", headers, body: JSON.stringify({ code }) });
  const answer = await response.json();
  if (response.ok) {
    location.replace(location.pathname + (answer.as ? `?as=${encodeURIComponent(answer.as)}` : ""));
  } else if (document.body.matches(".door")) {
    toastError(answer.error);
  }
  return response.ok;
}

addEventListener("hashchange", () => location.hash && join());
listenToTheHand();
if (!(location.hash && (await join())) && !document.body.matches(".door")) follow();
