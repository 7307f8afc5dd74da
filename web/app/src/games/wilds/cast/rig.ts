import {
  type BufferGeometry,
  type Color,
  type Matrix4,
  MeshBasicMaterial,
  type Object3D,
} from "three";
import { Instances } from "../../../render/instances";

/** White takes the tint: the owner's colour on paint, and the mood's on a lamp. */
export const TINTED = "#ffffff";
export const SHELL = "#eef1f4";
export const STEEL = "#8d97a6";
export const DARK = "#272d3a";

/** How a pet looks at this moment. */
export interface Stance {
  /** On the ground, facing +Z. */
  feet: Matrix4;
  /** The metres that it has covered. */
  travelled: number;
  /** From 0 at rest to 1 on the move. */
  stride: number;
  /** From 0 to 1. */
  hurry: number;
  /** Seconds, which differ from pet to pet. */
  clock: number;
  /** The turn of its head, as it looks about. */
  glance: number;
  paint: Color;
  mood: Color;
  /** A far pet leaves out its small parts. */
  near: boolean;
}

/** A chassis: its parts, each one draw call for all pets, and how they move. */
export abstract class Rig {
  /** How far it tips with the ground, from 0 to 1. */
  abstract readonly hug: number;
  private readonly parts: Instances[] = [];

  constructor(private readonly parent: Object3D) {}

  abstract draw(stance: Stance): void;

  clear(): void {
    for (const part of this.parts) part.clear();
  }

  protected part(geometry: BufferGeometry, glows = false): Instances {
    const material = glows ? new MeshBasicMaterial({ vertexColors: true }) : undefined;
    const part = new Instances(this.parent, geometry, material);
    this.parts.push(part);
    return part;
  }
}
