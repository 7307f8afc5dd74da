import type { Level } from "./format";

/** A level's name as a heading. A bundled town's is an id, such as `main-riverside`. */
export function titleOf({ name }: Level): string {
  return name.replace(/^(?:main-)?(\p{Ll})(?=\p{Ll}*$)/u, (_, first: string) =>
    first.toUpperCase(),
  );
}
