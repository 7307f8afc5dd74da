import { type BufferGeometry, Color, Matrix4, type Object3D, Vector3 } from "three";
import { scatter } from "../../../math";
import { type Point, shade, Shapes } from "../../../render/shapes";
import { swatches } from "../../shared/palette";
import { Chunks } from "./chunks";
import type { Land } from "./land";
import { Planting, plantMaterial } from "./planting";
import type { Detail } from "./quadtree";
import { isGrassy, patches, soilColor } from "./soil";
import { Survey } from "./survey";

const DETAIL: Detail = { finest: 24, coarsest: 24, split: 0, reach: 56 };
const CELLS = 24;
const petal = swatches("#ffffff", "#ffd93d", "#c79bff", "#ff8a8a");

const pose = new Matrix4();
const scale = new Vector3();
const tint = new Color();

/** Both faces of each blade, lit as the ground is. */
function blades(
  count: number,
  corners: (blade: number) => Point[],
  brightness: number,
): BufferGeometry {
  const shapes = new Shapes();
  const color = shade("#ffffff", brightness);
  for (let blade = 0; blade < count; blade++) {
    shapes.within(new Matrix4().makeRotationY((blade / count) * 2 * Math.PI));
    shapes.polygon(corners(blade), color).polygon(corners(blade).toReversed(), color);
  }
  const geometry = shapes.geometry();
  const normals = geometry.getAttribute("normal");
  for (let index = 0; index < normals.count; index++) normals.setXYZ(index, 0, 1, 0);
  return geometry;
}

/** Tufts and flowers near the eye. They are only for show, and nothing collides with them. */
export function meadowChunks(parent: Object3D, land: Land): Chunks {
  const material = plantMaterial(DETAIL.reach);
  const tuft = blades(
    5,
    (blade) => [
      [-0.045, -0.05, 0.05],
      [0.045, -0.05, 0.05],
      [0.03, 0.22 + scatter(blade) * 0.16, 0.2],
    ],
    1,
  );
  const flower = blades(
    5,
    () => [
      [0, 0.1, 0],
      [-0.04, 0.16, 0.08],
      [0.04, 0.16, 0.08],
    ],
    1,
  );

  return new Chunks(parent, DETAIL, (tile) => {
    const survey = new Survey(land, tile, CELLS);
    const planting = new Planting();
    for (let cell = 0; cell < CELLS * CELLS; cell++) {
      const spot = survey.spot(cell % CELLS, Math.floor(cell / CELLS));
      const luck = (salt: number): number => scatter(spot.x + salt * 0.37, spot.z);
      const lushness = (0.25 + patches(spot.x, spot.z, 9) * 0.7) * (1 - spot.woods * 0.5);
      if (!isGrassy(spot) || luck(0) > lushness) continue;
      const [x, z] = [spot.x + luck(1) * survey.step, spot.z + luck(2) * survey.step];
      pose.makeRotationY(luck(3) * 7).scale(scale.setScalar(0.7 + luck(4) * 0.7));
      pose.setPosition(x, land.heightAt(x, z), z);
      planting.add(
        tuft,
        pose,
        soilColor(spot, 0, tint).multiplyScalar(luck(5) < 0.5 ? 0.72 : 1.25),
      );
      if (luck(6) < patches(z, x, 21) - 0.45)
        planting.add(flower, pose, petal(patches(x, z, 40) * 6).color);
    }
    return planting.finish(material, false);
  });
}
