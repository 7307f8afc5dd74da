import { Decoder, Encoder, schema, t } from "@colyseus/schema";
import type { Sample } from "../motion.js";
import type { Scene } from "../scene.js";
import { fieldType, type Layout, pack, unpack } from "./layout.js";
import { type Kind, type Lanes, quantise, restore } from "./quantise.js";

export type Layouts = Record<Kind, Layout>;

/** A field is named for its lanes, as in `x_z`. */
export function defineMover(kind: Kind, layout: Layout) {
  const fields = layout.map((it) => [it.join("_"), t[fieldType(kind, it)]()] as const);
  return schema(Object.fromEntries(fields), kind);
}

/** A room's state on a server and its copy on a client. */
export class Channel {
  private readonly encoder;
  private readonly decoder;

  /** The client gets the whole of `first`, which is not counted. */
  constructor(
    private readonly scene: Scene,
    private readonly layouts: Layouts,
    first: Sample[],
  ) {
    const [Car, Walker] = [defineMover("car", layouts.car), defineMover("walker", layouts.walker)];
    const Room = schema({ car: t.array(Car), walker: t.array(Walker) }, "room");
    const room = new Room();
    room.car.push(...scene.cars.map(() => new Car()));
    room.walker.push(...scene.walkers.map(() => new Walker()));
    this.encoder = new Encoder(room);
    this.decoder = new Decoder(new Room());
    this.write(first);
    this.decoder.decode(this.encoder.encodeAll());
    this.encoder.discardChanges();
  }

  /** Sends what has changed, and returns the length of the patch. */
  send(frame: Sample[]): number {
    this.write(frame);
    const patch = this.encoder.encode();
    this.decoder.decode(patch);
    this.encoder.discardChanges();
    return patch.length;
  }

  /** What the client has. */
  received(): Sample[] {
    return (["car", "walker"] as const).flatMap((kind) =>
      Array.from(this.decoder.state[kind], (entity) => {
        const lanes: Lanes = {};
        for (const field of this.layouts[kind]) {
          unpack(kind, field, entity[field.join("_")]!, lanes);
        }
        return restore(kind, lanes, this.scene.precision);
      }),
    );
  }

  /** The library leaves out a field that is given the value it has. */
  private write(frame: Sample[]): void {
    let mover = 0;
    for (const kind of ["car", "walker"] as const) {
      for (const entity of this.encoder.state[kind]) {
        const lanes = quantise(kind, frame[mover++]!, this.scene.precision);
        for (const field of this.layouts[kind]) entity[field.join("_")] = pack(kind, field, lanes);
      }
    }
  }
}
