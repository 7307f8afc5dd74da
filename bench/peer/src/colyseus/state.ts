// A room's state, which the server and its clients share.

import { schema, t } from "@colyseus/schema";
import { defineMover, type Layouts } from "../patches/channel.js";

/** The type of the input message, whose payload is a yaw. A number is shorter than a name. */
export const LOOK = 0;

const parse = (layout: string) => layout.split(" ").map((field) => field.split("+"));

/**
 * Of the layouts in patches/layout.ts, the smallest for this side's motion on boxes. The velocity
 * costs nothing in a room that never sets it.
 */
export const LAYOUTS: Layouts = {
  car: parse("x+z y largest a b c vx+vz vy"),
  walker: parse("x y z yaw vx vy vz"),
};

export const CarState = defineMover("car", LAYOUTS.car);
export const WalkerState = defineMover("walker", LAYOUTS.walker);
export const PlayerState = schema({ look: t.int16() }, "player");
/** Movers are keyed by their numbers in the scene, cars first. The tick wraps. */
export const TownState = schema(
  {
    tick: t.uint16(),
    players: t.map(PlayerState),
    cars: t.map(CarState).view(),
    walkers: t.map(WalkerState).view(),
  },
  "town",
);

export type MoverState = InstanceType<typeof CarState>;
export type PlayerState = InstanceType<typeof PlayerState>;
export type TownState = InstanceType<typeof TownState>;
