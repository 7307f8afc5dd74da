import type { Stage } from "@tickhost/kit/page";
import { type Box3, OrthographicCamera, Vector3 } from "three";

const MOST_PIXELS_PER_M = 4;

/** A square picture from straight above, with +X to the right and +Z down. */
export interface AerialPhoto {
  image: HTMLCanvasElement;
  /** The corner of least X and Z. */
  x: number;
  z: number;
  /** The length of a side, in metres. */
  span: number;
}

/** Photographs what is on the stage, so that a map shows every kind of level with no rules of its own. */
export function takeAerialPhoto(stage: Stage, bounds: Box3): AerialPhoto {
  const size = bounds.getSize(new Vector3());
  const span = Math.max(size.x, size.z, 1);
  const half = span / 2;
  const camera = new OrthographicCamera(-half, half, half, -half, 1, size.y + 20);
  bounds.getCenter(camera.position).setY(bounds.max.y + 10);
  camera.rotation.x = -Math.PI / 2;

  const image = document.createElement("canvas");
  const mostPixels = stage.quality === "low" ? 1024 : 2048;
  image.width = image.height = Math.min(Math.ceil(span * MOST_PIXELS_PER_M), mostPixels);
  stage.renderer.setDrawingBufferSize(image.width, image.height, 1);
  stage.renderer.setClearColor("#141c2b");
  stage.renderer.render(stage.scene, camera);
  image.getContext("2d")?.drawImage(stage.renderer.domElement, 0, 0);
  stage.fitWindow();
  return { image, x: camera.position.x - half, z: camera.position.z - half, span };
}
