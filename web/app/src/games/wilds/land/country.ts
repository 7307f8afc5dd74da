import type { Quality, Stage } from "@tickhost/kit/page";
import type { Vector } from "@tickhost/sdk";
import type { Camera } from "three";
import { clamp } from "../../../math";
import { Daylight } from "../../../render/daylight";
import { advancePatterns } from "../../../render/patterned";
import { causewayMesh } from "./causeways";
import type { Chunks } from "./chunks";
import { Fence } from "./fence";
import type { Land } from "./land";
import { meadowChunks } from "./meadow";
import { terrainChunks } from "./terrain";
import { woodChunks } from "./woods";

/** About how far one sees through the fog. */
const SIGHT: Record<Quality, number> = { high: 1600, low: 1000 };
/** The fog goes by depth, so the corners of the picture see farther than its middle. */
const REACH_PER_SIGHT = 1.4;
/** Building takes this share of a frame, so that a slow machine does not also wait longer. */
const BUDGET = { share: 0.2, leastMs: 3, mostMs: 25 };
/** A chase camera is about this high anyway, so only the height above it lowers the detail. */
const USUAL_HEIGHT = 20;

/** Everything that stays where it is: the sky, the land and what stands on it. */
export class Country {
  private readonly camera: Camera;
  private readonly daylight: Daylight;
  private readonly fence: Fence;
  private readonly layers: Chunks[];

  constructor(
    { scene, camera, quality }: Stage,
    private readonly land: Land,
  ) {
    this.camera = camera;
    this.daylight = new Daylight(scene, SIGHT[quality]);
    this.fence = new Fence(land.edge);
    scene.add(this.fence, causewayMesh(land.blocks));
    this.layers = [
      terrainChunks(scene, land, quality, SIGHT[quality] * REACH_PER_SIGHT),
      woodChunks(scene, land, quality),
    ];
    if (quality === "high") this.layers.push(meadowChunks(scene, land));
  }

  /** Call after the camera has moved. `visitor` is the player, or a free camera. */
  frame(visitor: Vector | undefined, dtS: number, gameDtS: number): void {
    const { x, y, z } = this.camera.position;
    const eye = { x, z, height: Math.max(y - this.land.heightAt(x, z) - USUAL_HEIGHT, 0) };
    const budgetMs = clamp(dtS * 1000 * BUDGET.share, BUDGET.leastMs, BUDGET.mostMs);
    const untilMs = performance.now() + budgetMs;
    for (const layer of this.layers) layer.follow(eye, () => performance.now() < untilMs);
    if (visitor) this.fence.follow(visitor);
    this.daylight.follow(this.camera, gameDtS);
    advancePatterns(gameDtS);
  }
}
