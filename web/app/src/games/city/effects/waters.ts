import { type BufferGeometry, Mesh, type Object3D, Vector3 } from "three";
import { Solids } from "../../../level/solids";
import { SURFACES } from "../../../level/surfaces";

const DEEPEST_M = 12;
const UP = new Vector3(0, 1, 0);
const surface = new Vector3();

/** The water that a scene shows. */
export class Waters {
  private readonly surfaces: Solids;

  /** The level must be in the scene already. */
  constructor(scene: Object3D) {
    const sheets: BufferGeometry[] = [];
    scene.traverse((it) => {
      if (!(it instanceof Mesh) || it.material !== SURFACES.water) return;
      const sheet: BufferGeometry = it.geometry.clone();
      const { count } = sheet.getAttribute("position");
      sheets.push(sheet.index ? sheet : sheet.setIndex([...Array(count).keys()]));
    });
    this.surfaces = new Solids(sheets);
  }

  /** The surface straight over a point that is under water. The next call overwrites it. */
  surfaceOver(point: Vector3): Vector3 | undefined {
    const depth = this.surfaces.distance(point, UP, DEEPEST_M);
    return depth < DEEPEST_M ? surface.copy(point).addScaledVector(UP, depth) : undefined;
  }
}
