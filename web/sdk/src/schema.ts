export type Vector = [x: number, y: number, z: number];
export type Rotation = [x: number, y: number, z: number, w: number];

/** One replicated field of an entity kind. */
export type Field = FieldShape & {
  /** Who is sent it. For anyone else it reads zero. */
  audience?: "everyone" | "near" | "owner" | "host";
  /** Whether it names the entity in whose frame this one's pose is. */
  parent?: boolean;
};

type FieldShape =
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

/** What a field reads when nothing has set it. */
export function zeroOf(field: Field): unknown {
  switch (field.type) {
    case "flag":
      return false;
    case "choice":
      return field.options[0];
    case "vector":
      return [0, 0, 0];
    case "rotation":
      return [0, 0, 0, 1];
    case "list":
      return [];
    default:
      return 0;
  }
}

const NUMBERS: readonly Field["type"][] = ["number", "angle", "integer", "entity"];

/** Whether code that was written for one field can take the values of another. */
export function readsAlike(a: Field, b: Field): boolean {
  return a.type === b.type || (NUMBERS.includes(a.type) && NUMBERS.includes(b.type));
}
