import { Box3, Matrix4, Ray, Vector3 } from "three";
import type { Doorway } from "../../../level/format";
import type { Obstacles } from "../../../render/chase-camera";
import { panelPose } from "../amenities/doors";
import { frameOf } from "../amenities/placing";
import { isDog, isIndoors, isLying, isPerson, type Person } from "../people/activity";
import { bodyPose, playerPose } from "../poses";
import { shapeOf } from "../shapes";
import type { Crate, Door, Entities, Player, SecurityCamera, Vehicle } from "../types";

/** What is under the crosshair. */
export interface Sighted {
  point: Vector3;
  target: Person | Vehicle | SecurityCamera | undefined;
}

/** What a level has that stops a shot. */
export interface Backdrop {
  solids: Obstacles;
  doors?: readonly Doorway[] | undefined;
}

const REACH_M = 200;
/** A wall nearer than this would turn the shooter sideways, to face the point on it. */
const NEAREST_WALL_M = 1.5;
/** The host's people are upright cylinders. These are a little thinner, so that a point is inside. */
const RADIUS_M = 0.36;
const LYING_RADIUS_M = 0.62;
const CAMERA_RADIUS_M = 0.3;
const [local, box, pose, met] = [new Ray(), new Box3(), new Matrix4(), new Vector3()];

/**
 * Casts the camera's ray at the level, and at the bodies where they are drawn. It passes over
 * whatever is between the camera and the shooter, who is `ahead` metres along it.
 */
export function sight(
  view: Ray,
  ahead: number,
  { solids, doors }: Backdrop,
  entities: Entities,
  self: Player,
): Sighted {
  const ray = view.clone().recast(ahead);
  let nearest = solids.distance(ray.origin, ray.direction, REACH_M);
  let target: Sighted["target"];
  for (const it of entities.values()) {
    if (it.id === self.id || it.id === self.ride) continue;
    let distance = Infinity;
    if (isPerson(it)) distance = toPerson(ray, it, entities);
    else if (it.kind === "vehicle") distance = toVehicle(ray, it);
    else if (it.kind === "crate") distance = toCrate(ray, it);
    else if (it.kind === "door") distance = toDoor(ray, it, doors?.[it.index]);
    else if (it.kind === "camera") distance = toCamera(ray, it);
    if (distance >= nearest) continue;
    nearest = distance;
    target = isPerson(it) || it.kind === "vehicle" || it.kind === "camera" ? it : undefined;
  }
  const point = ray.at(target ? nearest : Math.max(nearest, NEAREST_WALL_M), new Vector3());
  return { point, target };
}

/** Whether a shot can still do it harm. */
export function isLive(target: Sighted["target"]): boolean {
  if (target?.kind === "camera") return target.lens !== "destroyed";
  return target?.kind === "vehicle" ? target.condition === "sound" : Boolean(target?.health);
}

/** To where the ray is nearest to its lens. */
function toCamera(ray: Ray, { pos, lens }: SecurityCamera): number {
  met.fromArray(pos);
  if (lens === "destroyed" || ray.distanceToPoint(met) > CAMERA_RADIUS_M) return Infinity;
  return met.distanceTo(ray.origin);
}

function heightOf(person: Person): number {
  if (isLying(person)) return 0.5;
  if (isDog(person)) return 0.7;
  if (person.stance === "cover" && person.crouched && !person.aims) return 1;
  return person.stance === "bench" ? 1.35 : 1.8;
}

/** To the middle of the ray's way through them, which the muzzle's own line then meets too. */
function toPerson({ origin, direction }: Ray, person: Person, entities: Entities): number {
  const isGhost = person.kind === "player" && person.ghost_ticks > 0;
  if (
    isGhost ||
    isIndoors(person) ||
    person.stance === "seated" ||
    !playerPose(person, entities, pose)
  )
    return Infinity;
  const { x, y, z } = met.setFromMatrixPosition(pose).sub(origin);
  const level = Math.max(direction.x ** 2 + direction.z ** 2, 1e-9);
  const closest = (x * direction.x + z * direction.z) / level;
  const radius = isLying(person) ? LYING_RADIUS_M : RADIUS_M;
  const spare = radius ** 2 - (direction.x * closest - x) ** 2 - (direction.z * closest - z) ** 2;
  if (spare < 0) return Infinity;
  const [half, rise] = [Math.sqrt(spare / level), direction.y || 1e-9];
  const [feet, top] = [y / rise, (y + heightOf(person)) / rise];
  const enters = Math.max(closest - half, Math.min(feet, top), 0);
  const leaves = Math.min(closest + half, Math.max(feet, top));
  return enters <= leaves ? (enters + leaves) / 2 : Infinity;
}

function toVehicle(ray: Ray, vehicle: Vehicle): number {
  const { length_m, width_m, heights_m, cabin_m, ride_height_m } = shapeOf(vehicle);
  local.copy(ray).applyMatrix4(bodyPose(vehicle, pose).invert()).origin.y += ride_height_m;
  const [under, belt, roof] = heights_m;
  return Math.min(
    toBox(width_m / 2, [under, belt], [-length_m / 2, length_m / 2]),
    toBox(width_m / 2, [belt, roof], cabin_m),
  );
}

function toCrate(ray: Ray, crate: Crate): number {
  const half = crate.size / 2;
  local.copy(ray).applyMatrix4(bodyPose(crate, pose).invert());
  return toBox(half, [-half, half], [-half, half]);
}

function toDoor(ray: Ray, { openness }: Door, plan: Doorway | undefined): number {
  if (!plan) return Infinity;
  const [width, height] = plan.size;
  panelPose(plan, openness, pose).premultiply(frameOf(plan));
  local.copy(ray).applyMatrix4(pose.invert()).origin.x -= width / 2;
  return toBox(width / 2, plan.sort === "barrier" ? [-0.1, 0.1] : [0, height], [-0.05, 0.05]);
}

/** Along `local`. */
function toBox(half: number, [low, high]: [number, number], [back, front]: [number, number]) {
  box.min.set(-half, low, back);
  box.max.set(half, high, front);
  return local.intersectBox(box, met)?.distanceTo(local.origin) ?? Infinity;
}
