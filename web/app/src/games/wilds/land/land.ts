import type { Rotation, Vector } from "@tickhost/sdk";
import type { Vector3 } from "three";
import type { Landscape } from "tickhost-wasm";

const FEATURE_WIDTH = 12;

/** A turned box. */
export interface Box {
  pos: Vector;
  rot: Rotation;
  half: Vector;
}

/** A piece of a causeway. */
export interface Block extends Box {
  part: "deck" | "ramp" | "parapet";
}

/** The collider of a rock, or of a tree's trunk. */
export interface Feature extends Box {
  kind: "rock" | "tree";
  /** From 0 to 1. */
  variety: number;
}

interface Info {
  cell_m: number;
  edge_m: number;
  water_y: number;
  blocks: Block[];
}

/** The generated landscape, in the page's terms. */
export class Land {
  /** The spacing of the collision mesh's corners. */
  readonly cell: number;
  /** The world ends where X or Z is this far from 0. */
  readonly edge: number;
  readonly waterY: number;
  readonly blocks: readonly Block[];

  constructor(readonly samples: Omit<Landscape, "free">) {
    const info = JSON.parse(samples.info()) as Info;
    this.cell = info.cell_m;
    this.edge = info.edge_m;
    this.waterY = info.water_y;
    this.blocks = info.blocks;
  }

  /** The height of the collision mesh. It sets `normal` to that of the ground around there. */
  heightAt(x: number, z: number, normal?: Vector3): number {
    const { cell } = this;
    const [x0, z0] = [Math.floor(x / cell) * cell, Math.floor(z / cell) * cell];
    const [near = 0, alongX = 0, alongZ = 0, far = 0] = this.samples.heights(x0, z0, cell, 2);
    const [u, v] = [(x - x0) / cell, (z - z0) / cell];
    normal?.set(near - alongX + alongZ - far, 2 * cell, near - alongZ + alongX - far).normalize();
    return u > v
      ? near + (alongX - near) * u + (far - alongX) * v
      : near + (alongZ - near) * v + (far - alongZ) * u;
  }

  /** The rocks and trees whose middle is in a square, given by its least corner. */
  featuresIn(x: number, z: number, size: number): Feature[] {
    const rows = this.samples.features(x, z, x + size, z + size);
    const features: Feature[] = [];
    for (let at = 0; at < rows.length; at += FEATURE_WIDTH) {
      const field = (index: number): number => rows[at + index]!;
      features.push({
        kind: field(0) === 0 ? "rock" : "tree",
        pos: [field(1), field(2), field(3)],
        rot: [field(4), field(5), field(6), field(7)],
        half: [field(8), field(9), field(10)],
        variety: field(11),
      });
    }
    return features;
  }

  /** The deck of the nearest causeway. */
  nearestCauseway(x: number, z: number): Block | undefined {
    const gap = ({ pos }: Block): number => Math.hypot(pos[0] - x, pos[2] - z);
    let nearest: Block | undefined;
    for (const block of this.blocks) {
      if (block.part === "deck" && (!nearest || gap(block) < gap(nearest))) nearest = block;
    }
    return nearest;
  }

  /** How far a point is from the end of the world. It is negative outside. */
  roomAt(x: number, z: number): number {
    return this.edge - Math.max(Math.abs(x), Math.abs(z));
  }
}
