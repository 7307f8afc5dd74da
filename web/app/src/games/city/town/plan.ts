import type { Vector } from "@tickhost/sdk";
import type { Line, Markings } from "../../../level/roads";

/** One way into a junction. */
export interface Approach {
  /** The middle of its stop line. */
  pos: Vector;
  /** The way that its traffic faces. */
  yaw: number;
  /** The length of that line. */
  width: number;
  group: number;
}

/** A junction's lights. Its groups have green in turn. */
export interface Light {
  offset_s: number;
  groups: number;
  approaches: Approach[];
}

/** A group's turn: its green, its amber, and then red for everybody. */
export interface LightPlan {
  green_s: number;
  amber_s: number;
  red_s: number;
}

/** How far and how wide guards and cameras see, and how long a camera's sweep takes. */
export interface Eyesight {
  guard_m: number;
  guard_half_rad: number;
  camera_m: number;
  camera_half_rad: number;
  camera_period_s: number;
}

/** What a room says of its streets and its sentries. */
export interface TownPlan {
  lights: Light[];
  light_plan: LightPlan | undefined;
  crossings: Line[] | undefined;
  sight: Eyesight;
}

/** Every room has these, so they serve where there is no description. */
const USUAL_SIGHT: Eyesight = {
  guard_m: 20,
  guard_half_rad: 0.9,
  camera_m: 16,
  camera_half_rad: 0.45,
  camera_period_s: 10,
};

/** `scene` is the room's description. A replay has none, and so no lights. */
export function planOf(scene: unknown): TownPlan {
  const {
    lights = [],
    light_plan,
    crossings,
    sight = USUAL_SIGHT,
  }: Partial<TownPlan> = Object(scene);
  return { lights, light_plan, crossings, sight };
}

/** The paint that the plan asks for, if it says anything of that. */
export function markingsOf({ lights, crossings }: TownPlan): Markings | undefined {
  const stops = lights.flatMap(({ approaches }) => approaches.map(stopLineOf));
  return crossings && { stops, crossings };
}

function stopLineOf({ pos: [x, y, z], yaw, width }: Approach): Line {
  const [leftX, leftZ] = [(Math.cos(yaw) * width) / 2, (-Math.sin(yaw) * width) / 2];
  return { from: [x - leftX, y, z - leftZ], to: [x + leftX, y, z + leftZ] };
}
