import { Client, type Room } from "@colyseus/sdk";
import { LOOK_RAD } from "../contract.js";
import { unpack } from "../patches/layout.js";
import type { Lanes } from "../patches/quantise.js";
import { wrap } from "../physics/law.js";
import type { Point, Scene } from "../scene.js";
import type { Patch } from "./judge.js";
import { LAYOUTS, LOOK, type TownState } from "./state.js";

/** One client of the load. */
export class Player {
  readonly totals = { patches: 0, bytes: 0, inputs: 0 };
  /** It stays empty unless the client decodes. */
  readonly log: Patch[] = [];
  /** Each value that its own look has come back with. */
  readonly looks = new Set<number>();

  static async join(scene: Scene, url: string, decodes: boolean): Promise<Player> {
    const { origin, pathname } = new URL(url);
    const room = await new Client(origin).joinById<TownState>(pathname.slice(1));
    return new Player(scene, room, decodes);
  }

  private constructor(
    private readonly scene: Scene,
    private readonly room: Room<unknown, TownState>,
    decodes: boolean,
  ) {
    room.reconnection.enabled = false;
    room.onLeave((code) => {
      throw new Error(`a client was closed with ${code}`);
    });
    const { serializer } = room;
    const decode = serializer.patch.bind(serializer);
    serializer.patch = (message, at) => {
      this.totals.patches++;
      this.totals.bytes += message.length;
      if (!decodes) return [];
      const changes = decode(message, at);
      this.read();
      return changes;
    };
  }

  sendInput(): void {
    this.room.send(LOOK, wrap(++this.totals.inputs * LOOK_RAD));
  }

  private read(): void {
    const { state, sessionId } = this.room;
    const step = this.scene.precision.position_m;
    const places = new Map<number, Point>();
    const lanes: Lanes = {};
    for (const [kind, movers] of [
      ["car", state.cars],
      ["walker", state.walkers],
    ] as const) {
      movers?.forEach((mover, key) => {
        for (const field of LAYOUTS[kind]) unpack(kind, field, mover[field.join("_")] ?? 0, lanes);
        places.set(Number(key), [lanes.x! * step, lanes.y! * step, lanes.z! * step]);
      });
    }
    const last = this.log.at(-1)?.tick ?? 0;
    const tick = last + ((state.tick - last) & 0xffff);
    this.log.push({ readMs: performance.now(), tick, places });
    this.looks.add(state.players.get(sessionId)?.look ?? 0);
  }
}
