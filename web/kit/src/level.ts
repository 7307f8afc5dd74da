import { Group, Mesh, type Object3D, Texture } from "three";
import { place } from "./anchors";
import { type Art, loadArt } from "./art";
import { Bodies } from "./bodies";
import { solidOf } from "./geometry";
import { Overlay } from "./overlay";
import { AS_SHAPED, withShadows } from "./paints";
import { Parts } from "./parts";
import { People } from "./people";
import { Ropes } from "./ropes";
import type { Entities, KitScene } from "./types";

const SCENERY_COLOR = "#b4b2a8";
/** A body of a larger radius, such as a truck, keeps the camera out as the scenery does. */
const WALL_RADIUS_M = 2.5;

/** All that is drawn of one level. */
export class Level extends Group {
  private readonly collision: Mesh;
  private readonly parts: Parts;
  private readonly bodies: Bodies;
  private readonly overlay: Overlay;
  private readonly people = new People();
  private readonly ropes = new Ropes();
  private readonly loaded: Promise<Art | void> | undefined;

  constructor(scene: KitScene) {
    super();
    this.collision = withShadows(new Mesh(solidOf(scene, SCENERY_COLOR), AS_SHAPED));
    this.parts = new Parts(scene.prefabs);
    this.bodies = new Bodies(this.parts);
    this.overlay = new Overlay(scene, this.parts);
    this.add(this.collision, this.bodies, this.people, this.ropes, this.overlay);
    if (scene.art === null) return;
    this.loaded = loadArt(scene.art, scene.prefabs).then(
      (art) => this.dress(art),
      (error: unknown) => console.warn(`${scene.art} did not load.`, error),
    );
  }

  /** With `ghosts`, it draws the overlay too. */
  draw(entities: Entities, reach: number, ghosts: Entities | undefined, dtS: number): void {
    this.bodies.draw(entities, reach);
    this.people.draw(entities, dtS);
    this.ropes.draw(entities);
    this.overlay.visible = ghosts !== undefined;
    if (ghosts) this.overlay.draw(entities, ghosts);
  }

  /** What the camera must not pass through. */
  walls(entities: Entities): Object3D[] {
    const walls: Object3D[] = [this.collision];
    for (const body of entities.values()) {
      if (body.kind !== "body") continue;
      const solid = this.parts.of(body)?.solid;
      if (!solid?.boundingSphere) solid?.computeBoundingSphere();
      if ((solid?.boundingSphere?.radius ?? 0) < WALL_RADIUS_M) continue;
      const wall = place(new Mesh(solid, AS_SHAPED), body);
      wall.updateMatrixWorld();
      walls.push(wall);
    }
    return walls;
  }

  /** Takes it off the stage, and frees its graphics memory. */
  close(): void {
    this.removeFromParent();
    this.collision.geometry.dispose();
    this.parts.dispose();
    this.overlay.dispose();
    void this.loaded?.then((art) => {
      for (const model of art ? [art.scenery, ...art.bodies.flat()] : []) model?.traverse(free);
    });
  }

  private dress(art: Art): Art {
    this.collision.visible = false;
    this.add(art.scenery);
    return (this.bodies.art = art);
  }
}

function free(node: Object3D): void {
  if (!(node instanceof Mesh)) return;
  node.geometry.dispose();
  for (const material of [node.material].flat()) {
    for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
    material.dispose();
  }
}
