import type { Body, Box, Entities, Joint, KitScene, Player } from "../src/types";

/** A quarter turn about Y, which takes +Z to +X. */
export const QUARTER: Body["rot"] = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
export const CUBE: Box = { pos: [0, 0, 0], rot: [0, 0, 0, 1], half: [0.5, 0.5, 0.5], color: null };

export const SCENE: KitScene = {
  name: "yard",
  art: null,
  boxes: [],
  meshes: [],
  triggers: [],
  prefabs: [
    {
      name: "fridge",
      triggers: [],
      bodies: [
        { name: "case", origin: [0, 0, 0], boxes: [CUBE], meshes: [] },
        { name: "door", origin: [0, 0, 1], boxes: [CUBE], meshes: [] },
      ],
    },
  ],
};

export function body(fields: Partial<Body> = {}): Body {
  const pose = { pos: CUBE.pos, rot: CUBE.rot };
  return { id: 2, kind: "body", prefab: 0, part: 0, person: 0, ...pose, ...fields };
}

export function player(fields: Partial<Player> = {}): Player {
  const still = { pos: CUBE.pos, yaw: 0, wish: CUBE.pos, grounded: true, down: 0, warps: 0 };
  const hands = { grip: 0, grip_at: CUBE.pos, reach: 0 };
  return { id: 1, kind: "player", seat: 1, ...still, ...hands, ...fields };
}

export function room(...entities: (Player | Body | Joint)[]): Entities {
  return new Map(entities.map((entity) => [entity.id, entity]));
}

/** To the centimetre, with no negative zero. */
export function rounded(point: Iterable<number>): number[] {
  return [...point].map((value) => Math.round(value * 100) / 100 + 0);
}
