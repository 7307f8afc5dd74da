import { type Entity, EntityDecoder } from "./entities.js";
import type { Schema } from "./schema.js";

/** A client's entities. From a drop to the next session's first entities, the last scene stands. */
export class LiveScene<E extends Entity> {
  private readonly decoder: EntityDecoder<E>;
  private readonly hostDecoder: EntityDecoder<E>;
  private heldFocus: number | undefined;

  constructor(readonly schema: Schema) {
    this.decoder = new EntityDecoder(schema);
    this.hostDecoder = new EntityDecoder(schema);
  }

  get entities(): ReadonlyMap<number, E> {
    return this.decoder.entities;
  }

  /** The focus that goes with the entities, given the session's. */
  focus(ofSession: number): number {
    return this.heldFocus ?? ofSession;
  }

  /** The host's entities, which share no object with those that are drawn. */
  ghosts(rows: Float64Array = new Float64Array()): ReadonlyMap<number, E> {
    this.hostDecoder.decode(rows);
    return this.hostDecoder.entities;
  }

  hold(focus: number): void {
    this.heldFocus = focus;
  }

  update(rows: Float64Array): void {
    if (rows.length > 0) this.heldFocus = undefined;
    if (this.heldFocus === undefined) this.decoder.decode(rows);
  }
}
