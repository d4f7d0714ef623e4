// The line to the server, which may drop at any time.
const PATIENCE = 15_000;
const PAUSE = 1_000;

/** @param {boolean} lost */
export function showOffline(lost) {
  document.getElementById("offline")?.toggleAttribute("hidden", !lost);
}

/**
 * A game master who looks through a seat does so in every request.
 * @param {string} address
 */
export function seated(address) {
  const url = new URL(address, location.href);
  const seat = new URLSearchParams(location.search).get("as");
  if (seat) url.searchParams.set("as", seat);
  return url;
}

/** `randomUUID` is missing over plain HTTP. */
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * Try until the server answers. A write carries a key, so it is recorded once however often it is sent.
 * @param {string} address
 * @param {RequestInit} [options]
 * @param {() => boolean} [isWanted]
 */
export async function send(address, options = {}, isWanted = () => true) {
  for (;;) {
    try {
      const response = await fetch(seated(address), { ...options, signal: AbortSignal.timeout(PATIENCE) });
      const whole = new Response(await response.blob(), response);
      if (![429, 502, 504].includes(response.status)) {
        showOffline(false);
        return whole;
      }
    } catch {
      showOffline(true);
    }
    await new Promise((resume) => setTimeout(resume, PAUSE));
    if (!isWanted()) return Response.error();
  }
}
