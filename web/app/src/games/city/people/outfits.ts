import { Color } from "three";
import { scatter } from "../../../math";
import { hairColor, skinColor, swatches } from "../../shared/palette";
import { type Outfit, seatOutfit } from "../../shared/people";
import type { Pedestrian } from "../types";
import type { Person } from "./activity";
import type { Worn } from "./garments";

export interface Costume extends Outfit {
  garments?: Worn;
}

/** Duller than any player's. */
const plainShirt = swatches(
  "#7c8794",
  "#b08d5a",
  "#5f8a6b",
  "#c9c2b6",
  "#9a5f72",
  "#56759f",
  "#b5654a",
);
const plainTrousers = swatches("#34435f", "#4a4038", "#8a7f68", "#2b2e36", "#506580");
const suit = swatches("#2c3345", "#4b4f58", "#4d3d34");
const sportsShirt = swatches("#c6f03a", "#ff6fae", "#39d6e8");
const apron = swatches("#2f8a57", "#b8382f", "#8a5a2f");
const [STRAW, BLACK, WHITE, NAVY, OLIVE, MAROON, YELLOW, ORANGE] = [
  new Color("#d9bf86"),
  new Color("#1b1c21"),
  new Color("#f1efe8"),
  new Color("#1c2a55"),
  new Color("#59613c"),
  new Color("#9c1f2e"),
  new Color("#f7d31e"),
  new Color("#e8681c"),
];

/** `pick` is a number for choosing among colours. */
type Tailor = (pick: number, skin: Color) => Partial<Costume>;

const UNIFORMS: Partial<Record<Pedestrian["role"], Tailor>> = {
  contact: () => ({ shirt: new Color("#3b2f52") }),
  dummy: () => ({ shirt: new Color("#3a5560"), skin: STRAW, hair: STRAW }),
  guard: () => ({
    shirt: OLIVE,
    trousers: OLIVE,
    shoes: BLACK,
    garments: { cap: MAROON, vest: BLACK },
  }),
  civilian: () => ({ shirt: WHITE, garments: { helmet: YELLOW } }),
  driver: (pick) => (pick % 3 < 1 ? { garments: { cap: plainTrousers(pick).color } } : {}),
  stroller: (pick) => (pick % 3 < 1 ? { garments: { backpack: apron(pick / 3).color } } : {}),
  commuter: (pick) => {
    const { color } = suit(pick);
    return {
      shirt: color,
      trousers: color,
      shoes: BLACK,
      garments: { tie: WHITE, briefcase: WHITE },
    };
  },
  jogger: (pick, skin) => {
    const { color } = sportsShirt(pick);
    return { shirt: color, trousers: BLACK, shins: skin, garments: { headband: color } };
  },
  shopkeeper: (pick) => ({ shirt: WHITE, garments: { apron: apron(pick).color } }),
  chaser: () => ({
    shirt: BLACK,
    trousers: BLACK,
    forearms: BLACK,
    hair: BLACK,
    garments: { headband: MAROON, vest: MAROON },
  }),
  target: () => ({
    shirt: MAROON,
    forearms: MAROON,
    trousers: BLACK,
    garments: { cap: ORANGE, backpack: ORANGE },
  }),
  vip: () => ({
    shirt: WHITE,
    forearms: WHITE,
    trousers: WHITE,
    shoes: BLACK,
    garments: { tie: BLACK, badge: YELLOW },
  }),
  officer: () => ({
    shirt: new Color("#5b8fe0"),
    trousers: NAVY,
    shoes: BLACK,
    garments: { cap: NAVY, vest: NAVY, badge: YELLOW },
  }),
};

/** A player wears their seat's colours, and anybody else what their role and their id give. */
export function outfitOf(person: Person): Costume {
  if (person.kind === "player") return seatOutfit(person.seat);
  const pick = (salt: number) => scatter(person.id, salt) * 210;
  const skin = skinColor(pick(2)).color;
  return {
    shirt: plainShirt(pick(1)).color,
    skin,
    hair: hairColor(pick(3)).color,
    trousers: plainTrousers(pick(4)).color,
    ...UNIFORMS[person.role]?.(pick(5), skin),
  };
}
