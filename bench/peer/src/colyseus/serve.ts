import type { AddressInfo } from "node:net";
import { matchMaker, Server } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { Ready } from "../contract.js";
import type { Scene } from "../scene.js";
import { pace } from "./pace.js";
import { townRoom } from "./room.js";

/** Opens `count` rooms on a free port of loopback. */
export async function serve(scene: Scene, count: number, withVelocity: boolean): Promise<Ready> {
  // All the views of a patch are encoded into one buffer, which would otherwise have to grow.
  Encoder.BUFFER_SIZE = 64 * 1024;
  const transport = new WebSocketTransport({ perMessageDeflate: false });
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  const rooms: { step(): void }[] = [];
  server.define("town", townRoom(scene, withVelocity, rooms));
  await server.listen(0, "127.0.0.1");

  const { port } = transport.server!.address() as AddressInfo;
  const urls = [];
  for (let room = 0; room < count; room++) {
    const { roomId } = await matchMaker.createRoom("town", {});
    urls.push(`http://127.0.0.1:${port}/${roomId}`);
  }
  // One timer for all the rooms wakes the process least.
  pace(scene.run.tick_hz, () => {
    for (const room of rooms) room.step();
  });
  return { urls };
}
