// A parcel is actions that the server has not acknowledged, and the `seq` that they follow. Each page
// keeps its own in the browser's storage, where the next page of that game finds it. Sending one twice
// is safe, even from two tabs, because the server skips what it already has.

export const MAX_BATCH = 200;
const PREFIX = "outbox ";
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

export function newParcel(address) {
  return { key: `${PREFIX}${address} ${Math.random().toString(36).slice(2)}`, seq: 0, actions: [] };
}

/** Store a parcel, or remove an empty one. Returns false if the browser would not. */
export function keep({ key, seq, actions }) {
  try {
    if (actions.length) localStorage.setItem(key, JSON.stringify({ seq, actions, saved: Date.now() }));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/** What other pages have left for this address, earliest first. Stale parcels of any game go. */
export function leftFor(address) {
  const parcels = [];
  for (const key of storedKeys()) {
    const parcel = open(key);
    if (!parcel) keep({ key, actions: [] });
    else if (key.startsWith(`${PREFIX}${address} `)) parcels.push(parcel);
  }
  return parcels.sort((one, other) => one.seq - other.seq || one.saved - other.saved);
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

function open(key) {
  try {
    const { seq, actions, saved } = JSON.parse(localStorage.getItem(key));
    const isSound = Number.isInteger(seq) && actions.every((action) => typeof action === "string");
    return isSound && Date.now() - saved < KEPT_MS ? { key, seq, actions, saved } : null;
  } catch {
    return null;
  }
}

/** Logging in or signing up, in any tab, changes the token. This copies the cookie's into every form. */
export function csrfToken() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  if (token) for (const input of document.getElementsByName("csrfmiddlewaretoken")) input.value = token;
  return token;
}

/** `options` are those of `fetch`. */
export async function post(address, { seq, actions, hint = "" }, options) {
  const action = actions.slice(0, MAX_BATCH).join(" ");
  const send = () => {
    const body = new URLSearchParams({ seq, action, hint, csrfmiddlewaretoken: csrfToken() });
    return fetch(address, { method: "POST", body, ...options });
  };
  const response = await send();
  if (response.status !== 403) return response;
  // The cookie is missing or has just changed, and loading the page sets it.
  await fetch(location.pathname, { signal: options.signal });
  return send();
}

/**
 * Hand in a parcel for a game that is over. Sent as a plain form, it has the server say on the next
 * page which of its moves did not count. Resolves to whether the parcel is done with.
 */
export async function handIn(address, parcel) {
  const options = { redirect: "manual", signal: AbortSignal.timeout(4000) };
  const response = await post(address, parcel, options).catch(() => null);
  return response?.type === "opaqueredirect" && keep({ ...parcel, actions: [] });
}
