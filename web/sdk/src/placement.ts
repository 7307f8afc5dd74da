import type { Entity } from "./entities.js";
import type { Rotation, Schema, Vector } from "./schema.js";

/** A file may hold a ring of parents. */
const DEEPEST = 8;

/**
 * Where an entity is in the world, from the schema alone: its `pos`, carried through the `pos` and
 * the `rot` of its parent if it has one.
 */
export function worldPosition(
  id: number,
  entities: ReadonlyMap<number, Entity>,
  schema: Schema,
): Vector | undefined {
  let point: Vector = [0, 0, 0];
  for (let depth = 0, next = id; depth < DEEPEST; depth++) {
    const entity = entities.get(next) as (Entity & Record<string, unknown>) | undefined;
    const fields = schema.find(({ name }) => name === entity?.kind)?.fields ?? [];
    const has = (name: string, type: string) =>
      fields.some((field) => field.name === name && field.type === type);
    if (!entity || !has("pos", "vector")) return undefined;
    const [x, y, z] = has("rot", "rotation") ? turned(point, entity.rot as Rotation) : point;
    const pos = entity.pos as Vector;
    point = [pos[0] + x, pos[1] + y, pos[2] + z];
    const parent = fields.find((field) => field.parent);
    next = parent ? (entity[parent.name] as number) : 0;
    if (next === 0) return point;
  }
  return undefined;
}

function turned([x, y, z]: Vector, [i, j, k, w]: Rotation): Vector {
  const [a, b, c] = [2 * (j * z - k * y), 2 * (k * x - i * z), 2 * (i * y - j * x)];
  return [x + w * a + j * c - k * b, y + w * b + k * a - i * c, z + w * c + i * b - j * a];
}
