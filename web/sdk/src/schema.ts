export type Vector = [x: number, y: number, z: number];
export type Rotation = [x: number, y: number, z: number, w: number];

/** One replicated field of an entity kind. */
export type Field =
  | { name: string; type: "number" | "angle" | "integer" | "entity" }
  | { name: string; type: "flag" | "vector" | "rotation" }
  | { name: string; type: "choice"; options: string[] }
  | { name: string; type: "list"; capacity: number };

/** An entity kind. Its index in a row is its place in the {@link Schema}. */
export interface Kind {
  name: string;
  fields: Field[];
}

export type Schema = Kind[];

/** How many numbers of a row a field takes. */
export function widthOf(field: Field): number {
  switch (field.type) {
    case "number":
    case "angle":
    case "integer":
    case "entity":
    case "flag":
    case "choice":
      return 1;
    case "vector":
      return 3;
    case "rotation":
      return 4;
    case "list":
      return 1 + field.capacity;
    default:
      throw new Error(`The SDK cannot read the field ${JSON.stringify(field)}: update it.`);
  }
}
