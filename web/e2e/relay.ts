import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/** A TCP relay in front of a test's server, which can fail as a network does. */
export async function relayTo(serverUrl: string) {
  const links = new Set<[near: Socket, far: Socket]>();
  let refusing = false;
  const relay = createServer((near) => {
    if (refusing) return void near.destroy();
    const far = connect(Number(new URL(serverUrl).port), "127.0.0.1");
    for (const socket of [near, far]) socket.setNoDelay().on("error", () => socket.destroy());
    near.pipe(far).pipe(near);
    links.add([near, far]);
  });
  const destroyLinks = () => {
    for (const socket of [...links].flat()) socket.destroy();
    links.clear();
  };
  onTestFinished(() => {
    destroyLinks();
    relay.close();
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(relay.address() as AddressInfo).port}`,
    connections: () => links.size,
    /** What has passed in both directions. */
    bytes: () => [...links].flat().reduce((sum, socket) => sum + socket.bytesRead, 0),
    /** Breaks every connection, and refuses new ones until `mend`. */
    sever() {
      refusing = true;
      destroyLinks();
    },
    mend: () => void (refusing = false),
    /** Leaves the present connections open at both ends, with nothing getting through. */
    stall() {
      for (const socket of [...links].flat()) socket.unpipe().pause();
    },
  };
}
