import { MathUtils } from "three";
import type { Light, LightPlan } from "./plan";

export type Aspect = "red" | "amber" | "green";

/** What a group is shown at a time. `switched` is the group that has been given green by hand. */
export function aspectOf(
  { offset_s, groups }: Light,
  { green_s, amber_s, red_s }: LightPlan,
  group: number,
  seconds: number,
  switched?: number,
): Aspect {
  if (switched !== undefined) return group === switched ? "green" : "red";
  const slot = green_s + amber_s + red_s;
  const into = MathUtils.euclideanModulo(seconds + offset_s, groups * slot) - group * slot;
  if (into < 0 || into >= green_s + amber_s) return "red";
  return into < green_s ? "green" : "amber";
}
