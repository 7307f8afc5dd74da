/** What the shader does with a face. A lamp's place in this list is also its bit in a set of lamps. */
export const ROLES = [
  "plain",
  "paint",
  "head",
  "tail",
  "reverse",
  "red",
  "blue",
  "sign",
  "glass",
] as const;

export type Role = (typeof ROLES)[number];
export type Lamp = Exclude<Role, "plain" | "paint" | "glass">;

/** A plain colour, or one with a role. Paint multiplies its colour. */
export type Finish = string | { role: Role; color: string };

export const PAINT: Finish = { role: "paint", color: "#ffffff" };
export const DARK_PAINT: Finish = { role: "paint", color: "#9a9a9a" };
export const GLASS: Finish = { role: "glass", color: "#ffffff" };

export const BLACK = "#16171b";
export const PLASTIC = "#2b2e36";
export const STEEL = "#79808b";
export const CHROME = "#d5dae2";
export const WHITE = "#f4f3ee";
export const AMBER = "#ffa51f";
export const RED = "#d9221c";

export const LAMP_COLORS: Record<Lamp, string> = {
  head: "#fff4d2",
  tail: "#ff2418",
  reverse: "#ffffff",
  red: "#ff1f2a",
  blue: "#1f62ff",
  sign: "#ffeaa0",
};

export function lens(lamp: Lamp): Finish {
  return { role: lamp, color: LAMP_COLORS[lamp] };
}
