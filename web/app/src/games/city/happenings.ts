import type { Vector } from "@tickhost/sdk";
import { Matrix4, Vector3 } from "three";
import { clamp } from "../../math";
import { ARMS } from "./combat/weapons";
import { isPerson } from "./people/activity";
import { playerPose } from "./poses";
import type { Sound } from "./sound/bangs";
import { DEED_SOUNDS } from "./sound/deed-sounds";
import type { CityEntity, CityEvent, Entities } from "./types";

export type Shot = NonNullable<CityEvent["shot"]>;

type Name = Exclude<keyof CityEvent, "shot" | "deed">;

/** An event, as far as it is seen and heard. */
export interface Happening {
  name: Sound;
  pos: Vector;
  /** From 0.1 to 1. */
  force: number;
}

/** The strength, or the radius, at which each has all its force. */
const FULL_FORCE: Record<Name, number> = {
  crash: 20,
  blast: 20,
  thud: 15,
  pop: 1,
  snap: 1,
  wound: 1,
};

function isPoint(pos: Vector | undefined): pos is Vector {
  return Array.isArray(pos) && [0, 1, 2].every((axis) => Number.isFinite(pos[axis]));
}

/** The event's shot, if it is one and of a weapon that the page knows. */
export function shotOf(event: CityEvent): Shot | undefined {
  const shot = event?.shot;
  const isSound =
    shot && Object.hasOwn(ARMS, shot.weapon) && isPoint(shot.from) && isPoint(shot.to);
  return isSound ? shot : undefined;
}

function placeOf(entity: CityEntity | undefined, entities: Entities): Vector | undefined {
  if (!entity || !("pos" in entity)) return undefined;
  if (!isPerson(entity)) return entity.pos;
  const pose = playerPose(entity, entities, new Matrix4());
  return pose && new Vector3().setFromMatrixPosition(pose).toArray();
}

/** A deed is where the entity that it is shown on is, or else where its doer is. */
export function deedOf(event: CityEvent, on: number, entities: Entities): Happening | undefined {
  const deed = event?.deed;
  if (!deed || !Object.hasOwn(DEED_SOUNDS, deed.act)) return undefined;
  const pos = placeOf(entities.get(on), entities) ?? placeOf(entities.get(deed.by), entities);
  return pos && { name: deed.act, pos, force: 1 };
}

/** An old recording's events may have other names or fields, and those give nothing. */
export function happeningOf(event: CityEvent): Happening | undefined {
  for (const name of Object.keys(FULL_FORCE) as Name[]) {
    const fields: { pos: Vector; strength?: number; radius?: number } | undefined = event?.[name];
    if (!fields || !isPoint(fields.pos)) continue;
    const size = Number(fields.strength ?? fields.radius ?? 1) || 0;
    return { name, pos: fields.pos, force: clamp(size / FULL_FORCE[name], 0.1, 1) };
  }
  return undefined;
}
