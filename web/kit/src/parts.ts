import type { BufferGeometry } from "three";
import { outlineOf, outlineOfTriggers, solidOf } from "./geometry";
import type { Body, Prefab } from "./types";

const PROP_COLOR = "#c9975b";

/** The geometry of one body of a prefab, in its own frame. */
export interface Part {
  solid: BufferGeometry;
  outline: BufferGeometry;
  triggers: BufferGeometry;
}

/** The geometry of a level's prefabs, which all of their bodies share. */
export class Parts {
  private readonly parts: Part[][];

  constructor(prefabs: Prefab[]) {
    this.parts = prefabs.map(({ bodies, triggers }) =>
      bodies.map((shapes, index) => ({
        solid: solidOf(shapes, PROP_COLOR),
        outline: outlineOf(shapes),
        triggers: outlineOfTriggers(index === 0 ? triggers : []),
      })),
    );
  }

  /** Around a change of level, a body may name a prefab that this level lacks. */
  of({ prefab, part }: Body): Part | undefined {
    return this.parts[prefab]?.[part];
  }

  dispose(): void {
    for (const { solid, outline, triggers } of this.parts.flat()) {
      for (const geometry of [solid, outline, triggers]) geometry.dispose();
    }
  }
}
