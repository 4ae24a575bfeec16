// Carries the bytes of live games. src/connection decides when to connect, send and give up.

/** @type {(event: "opened" | "heard" | "closed" | "timer" | "hidden" | "visible", id: number, text: string) => void} */
let tell = () => {};
const /** @type {Map<number, WebSocket>} */ sockets = new Map();
let /** @type {ReturnType<typeof setTimeout> | undefined} */ timer;

/** @param {typeof tell} listener */
export function listenToNetwork(listener) {
  tell = listener;
  const tellVisibility = () => tell(document.hidden ? "hidden" : "visible", 0, "");
  addEventListener("online", tellVisibility);
  document.addEventListener("visibilitychange", tellVisibility);
  tellVisibility();
}

/**
 * @param {number} id
 * @param {string} url
 */
export function openSocket(id, url) {
  try {
    const socket = new WebSocket(url);
    socket.onopen = () => tell("opened", id, "");
    socket.onmessage = ({ data }) => tell("heard", id, String(data));
    socket.onclose = () => tell("closed", id, "");
    sockets.set(id, socket);
  } catch {
    // A page on HTTPS may not connect without it.
    setTimeout(() => tell("closed", id, ""));
  }
}

/**
 * @param {number} id
 * @param {string} text
 */
export function sendOnSocket(id, text) {
  const socket = sockets.get(id);
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

/** @param {number} id */
export function closeSocket(id) {
  sockets.get(id)?.close();
  sockets.delete(id);
}

/** @param {number | undefined} milliseconds */
export function setTimer(milliseconds) {
  clearTimeout(timer);
  if (milliseconds !== undefined) timer = setTimeout(() => tell("timer", 0, ""), milliseconds);
}
