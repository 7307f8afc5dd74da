import type { Direction, Effect, Encounter, Mechanic, Shape, Status } from "./encounter";

/** What an area asks of a raider. Each has its own colour and its own pattern. */
export type Intent = "avoid" | "stack" | "spread" | "tower" | "boon" | "gaze" | "push";

export interface March {
  direction: Direction;
  seconds: number;
}

/** How a mechanic is shown, from its definition alone. */
export interface Telegraph {
  mechanic: Mechanic;
  shape: Shape | undefined;
  intent: Intent;
  /** Whether it does nothing itself, like one that only starts others later. */
  idle: boolean;
  /** Whether it is meant for one raider. With no shape, any other covers everybody. */
  personal: boolean;
  push: { way: "out" | "in" | "ahead" | "back"; distance: number } | undefined;
  march: March | undefined;
}

export function telegraphOf(mechanic: Mechanic, encounter: Encounter): Telegraph {
  const { on_hit, on_target, target } = mechanic;
  const effects = on_target ? [on_hit, on_target] : [on_hit];
  const pushing = effects.find(({ knockback }) => knockback !== 0);
  return {
    mechanic,
    shape: mechanic.shows ?? mechanic.shape ?? undefined,
    intent: intentOf(mechanic, encounter),
    idle: !mechanic.need && !effects.some(acts),
    personal: target !== null || isStartedOnRaider(mechanic, encounter),
    push: pushing && { way: wayOf(pushing), distance: Math.abs(pushing.knockback) },
    march: effects.map((it) => marchAfter(it, encounter)).find(Boolean),
  };
}

/** The march that a status will end in. */
export function marchOnExpiry({ on_expiry }: Status, encounter: Encounter): March | undefined {
  if (!on_expiry) return undefined;
  const started = encounter.mechanics.filter(({ id }) => on_expiry.start.includes(id));
  const effects = [on_expiry, ...started.filter((it) => !it.shape).map((it) => it.on_hit)];
  return effects.map((it) => marchAfter(it, encounter)).find(Boolean);
}

/** The yaw of a march, for a raider who faces `yaw` when it takes hold. */
export function marchYaw(yaw: number, direction: Direction): number {
  return yaw - (["forward", "right", "back", "left"].indexOf(direction) * Math.PI) / 2;
}

function intentOf(mechanic: Mechanic, encounter: Encounter): Intent {
  const { on_hit: hit, from, target, need } = mechanic;
  const shape = mechanic.shows ?? mechanic.shape;
  const isCarried = from === "target" || from === "target_facing" || (!from && target !== null);
  if (mechanic.gaze) return "gaze";
  if (need && !isCarried) return "tower";
  if (hit.split || need) return "stack";
  const given = givenBy(hit, encounter);
  const harms = hit.avoidable || hit.damage > 0 || given.some((it) => !it.good);
  if (!harms && hit.knockback !== 0) return "push";
  if (!harms && (hit.heal > 0 || hit.remove.length > 0 || given.length > 0)) return "boon";
  // One that locks is left behind, for its target to walk out of.
  const staysOn = isCarried && mechanic.lock === null;
  return staysOn && shape && "circle" in shape ? "spread" : "avoid";
}

function acts({ set_health, damage, heal, knockback, remove, apply, start, avoidable }: Effect) {
  const lists = remove.length + apply.length + start.length;
  return set_health !== null || avoidable || damage + heal + Math.abs(knockback) + lists > 0;
}

function wayOf({ knockback, along }: Effect): "out" | "in" | "ahead" | "back" {
  if (along) return knockback > 0 ? "ahead" : "back";
  return knockback > 0 ? "out" : "in";
}

function givenBy({ apply }: Effect, { statuses }: Encounter): Status[] {
  return statuses.filter(({ id }) => apply.includes(id));
}

function marchAfter(effect: Effect, encounter: Encounter): March | undefined {
  const status = givenBy(effect, encounter).find(({ march }) => march);
  return status?.march ? { direction: status.march, seconds: status.duration } : undefined;
}

function isStartedOnRaider({ id }: Mechanic, { mechanics, statuses }: Encounter): boolean {
  return [
    ...mechanics.flatMap((it) => [it.on_hit, it.on_target]),
    ...statuses.flatMap((it) => [it.on_move, it.on_expiry]),
  ].some((effect) => effect?.start.includes(id));
}
