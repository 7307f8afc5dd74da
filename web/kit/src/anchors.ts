import type { Vector } from "@tickhost/sdk";
import { type Object3D, Quaternion, Vector3 } from "three";
import type { Entities, Joint, Pose } from "./types";

const FORWARD = new Vector3(0, 0, 1);

export function place<T extends Object3D>(object: T, { pos, rot }: Pose): T {
  object.position.fromArray(pos);
  object.quaternion.fromArray(rot);
  return object;
}

/** Lays an object that runs from 0 to 1 along Z between two points. */
export function span(object: Object3D, from: Vector3, to: Vector3): void {
  const along = to.clone().sub(from);
  object.position.copy(from);
  object.scale.z = Math.max(along.length(), 1e-4);
  object.quaternion.setFromUnitVectors(FORWARD, along.normalize());
}

/** Where a point of a body is in the world, if that body is in view. */
export function pointOn(entities: Entities, id: number, local: Vector): Vector3 | undefined {
  const body = entities.get(id);
  if (body?.kind !== "body") return undefined;
  const turn = new Quaternion(...body.rot);
  return new Vector3(...local).applyQuaternion(turn).add(new Vector3(...body.pos));
}

/** Both anchors of a joint in the world, if its bodies are in view. */
export function endsOf(joint: Joint, entities: Entities): [Vector3, Vector3] | undefined {
  const a = joint.a === 0 ? new Vector3(...joint.pos_a) : pointOn(entities, joint.a, joint.pos_a);
  const b = pointOn(entities, joint.b, joint.pos_b);
  return a && b && [a, b];
}
