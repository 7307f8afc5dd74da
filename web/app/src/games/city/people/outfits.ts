import { Color } from "three";
import { scatter } from "../../../math";
import { hairColor, skinColor, swatches } from "../../shared/palette";
import { type Outfit, seatOutfit } from "../../shared/people";
import type { Pedestrian } from "../types";
import type { Person } from "./activity";

/** Duller than any player's. */
const plainShirt = swatches("#7c8794", "#8d7f6a", "#5f7563", "#a39d94", "#7a6270", "#56657f");
const STRAW = new Color("#d9bf86");
const UNIFORMS: Partial<Record<Pedestrian["role"], Partial<Outfit>>> = {
  contact: { shirt: new Color("#3b2f52") },
  dummy: { shirt: new Color("#3a5560"), skin: STRAW, hair: STRAW },
};

/** A player wears their seat's colours, and anybody else what their role and their id give. */
export function outfitOf(person: Person): Outfit {
  if (person.kind === "player") return seatOutfit(person.seat);
  const pick = (salt: number) => scatter(person.id, salt) * 210;
  return {
    shirt: plainShirt(pick(1)).color,
    skin: skinColor(pick(2)).color,
    hair: hairColor(pick(3)).color,
    ...UNIFORMS[person.role],
  };
}
