// Keeping the screen up: one stream while the page is in sight, and polling while that is silent.
import { seated, showOffline } from "./line.js";
import { refresh } from "./panel.js";
import { parsed, patch } from "./patch.js";

const FIRST_WORD = 3_000;
const SILENCE = 25_000; // the server pings every 10 s

/** @type {EventSource | undefined} */
let source;
let watchdog = 0;

/** @param {Record<string, string>} regions */
function show(regions) {
  showOffline(false);
  if ("heading" in regions && document.body.matches(".start")) location.reload();
  for (const [name, html] of Object.entries(regions)) {
    const region = document.getElementById(name);
    if (region) patch(region, parsed(html));
    refresh(name);
  }
}

/** @param {number} patience */
function expectNews(patience) {
  clearTimeout(watchdog);
  watchdog = setTimeout(poll, patience);
}

async function poll() {
  const asked = source;
  try {
    const response = await fetch(seated("page/regions"), { signal: AbortSignal.timeout(SILENCE) });
    if (response.status === 401) location.reload(); // the seat was revoked
    if (response.ok && source === asked) show(await response.json());
  } catch {
    showOffline(true);
  }
  if (source === asked) open();
}

function open() {
  source?.close();
  clearTimeout(watchdog);
  source = undefined;
  if (document.hidden) return; // a browser has six connections for all its tabs
  const stream = (source = new EventSource(seated("page/stream")));
  for (const name of ["view", "change", "ping"]) {
    stream.addEventListener(name, (event) => {
      expectNews(SILENCE);
      show(JSON.parse(event.data));
    });
  }
  stream.onerror = () => {
    stream.close();
    expectNews(FIRST_WORD / 3);
  };
  expectNews(FIRST_WORD);
}

/** A phone that sleeps ends its stream with no error, so waking opens another. */
export function follow() {
  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("pageshow", (event) => event.persisted && open());
  open();
}
