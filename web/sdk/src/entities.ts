import { type Field, readsAlike, type Schema, widthOf, zeroOf } from "./schema.js";

/** What every entity has. Its kind's fields sit beside these, by name. */
export interface Entity {
  id: number;
  kind: string;
}

type Decoded = Entity & Record<string, unknown>;

interface Layout {
  name: string;
  fields: { field: Field; offset: number }[];
  /** What the reader expects, and the rows lack. */
  missing: Field[];
  width: number;
}

/** The id and the kind's index. */
const HEADER_WIDTH = 2;

/**
 * Turns a session's rows into objects. An entity keeps its object, and that object its arrays, for
 * as long as it is in view: a frame makes little garbage, and a renderer can key a `WeakMap` on it.
 */
export class EntityDecoder<E extends Entity = Entity> {
  private readonly layouts: Layout[];
  private readonly known = new Map<number, Decoded>();
  private readonly seen = new Set<number>();

  /**
   * `schema` describes the rows. `expected` is the schema that the reader was written for, if that
   * is another: its fields read zero where the rows lack them, or hold something of another shape.
   */
  constructor(schema: Schema, expected: Schema = []) {
    this.layouts = schema.map((kind) => {
      const wanted = expected.find(({ name }) => name === kind.name)?.fields ?? [];
      const missing = wanted.filter(
        (want) => !kind.fields.some((have) => have.name === want.name && readsAlike(have, want)),
      );
      let width = HEADER_WIDTH;
      const fields = kind.fields.flatMap((field) => {
        const offset = width;
        width += widthOf(field);
        return missing.some(({ name }) => name === field.name) ? [] : [{ field, offset }];
      });
      return { name: kind.name, fields, missing, width };
    });
  }

  /** The entities of the last {@link decode}, by id. */
  get entities(): ReadonlyMap<number, E> {
    return this.known as ReadonlyMap<number, Entity> as ReadonlyMap<number, E>;
  }

  /** Makes {@link entities} match the rows. */
  decode(rows: Float64Array): void {
    this.seen.clear();
    for (let start = 0; start < rows.length;) {
      const layout = this.layouts[rows[start + 1] ?? -1];
      if (!layout || start + layout.width > rows.length) {
        throw new Error(`The row at number ${start} does not fit the game's schema.`);
      }
      const entity = this.objectFor(rows[start]!, layout);
      for (const { field, offset } of layout.fields) {
        entity[field.name] = readField(field, rows, start + offset, entity[field.name]);
      }
      this.seen.add(entity.id);
      start += layout.width;
    }
    for (const id of this.known.keys()) {
      if (!this.seen.has(id)) this.known.delete(id);
    }
  }

  private objectFor(id: number, { name: kind, missing }: Layout): Decoded {
    let entity = this.known.get(id);
    if (entity?.kind !== kind) {
      entity = { id, kind };
      for (const field of missing) entity[field.name] = zeroOf(field);
      this.known.set(id, entity);
    }
    return entity;
  }
}

function readField(field: Field, rows: Float64Array, at: number, previous: unknown): unknown {
  const first = rows[at]!;
  switch (field.type) {
    case "flag":
      return first !== 0;
    case "choice":
      return field.options[first];
    case "vector":
    case "rotation":
      return readArray(rows, at, widthOf(field), previous);
    case "list":
      return readArray(rows, at + 1, Math.min(first, field.capacity), previous);
    default:
      return first;
  }
}

function readArray(rows: Float64Array, at: number, length: number, previous: unknown): number[] {
  const items: number[] = Array.isArray(previous) ? previous : [];
  for (let index = 0; index < length; index++) items[index] = rows[at + index]!;
  items.length = length;
  return items;
}
