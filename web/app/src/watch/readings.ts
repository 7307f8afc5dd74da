import type { Reading } from "@tickhost/sdk";

/** Three decimals at most, and no minus sign on a zero. */
const short = (value: number) => `${Number(value.toFixed(3))}`;

/** A field's value, as the inspector writes it. */
export function textOf({ field, value }: Reading): string {
  if (Array.isArray(value)) {
    const items = value.map(short).join(", ");
    return field.type === "list" ? `[${items}]` : items;
  }
  if (typeof value !== "number") return `${value ?? "?"}`;
  if (field.type === "entity") return value === 0 ? "none" : `#${value}`;
  if (field.type === "angle") return `${short(value)} (${Math.round((value * 180) / Math.PI)}°)`;
  return short(value);
}
