// A line to a server that can stall: the connections that are open then pass nothing more, and nobody is told.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** @param {string} url The server's. */
export async function stallingLine(url) {
  /** @type {Set<import("node:net").Socket>} */
  const open = new Set();
  const proxy = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: Number(new URL(url).port), host: "127.0.0.1", noDelay: true });
    for (const socket of [near, far]) open.add(socket.on("error", () => [near, far].forEach((end) => end.destroy())));
    near.pipe(far).pipe(near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (proxy.address()).port}/`,
    stall: () => open.forEach((socket) => socket.unpipe().pause()),
    close: () => (proxy.close(), open.forEach((socket) => socket.destroy())),
  };
}
