import type { Quality } from "@tickhost/kit/page";
import { Color, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { cycle, scatter } from "../../../math";
import { swatches } from "../../shared/palette";
import { Chunks } from "./chunks";
import type { Feature, Land } from "./land";
import { Planting, plantMaterial } from "./planting";
import type { Detail } from "./quadtree";
import { patches } from "./soil";
import { type Look, woodModels } from "./wood-models";

const DETAILS: Record<Quality, Detail> = {
  high: { finest: 128, coarsest: 256, split: 0.6, reach: 900 },
  low: { finest: 64, coarsest: 128, split: 0.35, reach: 220 },
};
const CLEARING = 7;

const BARK = new Color("#75553a");
const PALE_BARK = new Color("#ddd6c4");
const stone = swatches("#a2a6a6", "#aeada4", "#949da2", "#99a38e");
const LEAVES = {
  fir: swatches("#2f7448", "#3a8350", "#2a6a4c"),
  oak: swatches("#5aa53f", "#6db446", "#4c9a43", "#83b840", "#5aa53f", "#4c9a43", "#d98a32"),
  poplar: swatches("#9cc747", "#84bd4c", "#e3c03f"),
};

const pose = new Matrix4();
const [place, scale] = [new Vector3(), new Vector3()];
const turn = new Quaternion();
const tint = new Color();

/** Firs keep together and to the heights, so that a wood has a character. */
function speciesOf({ pos: [x, y, z], variety }: Feature): keyof typeof LEAVES {
  const firShare = patches(x, z, 260) * 1.4 - 0.45 + y / 120;
  if (variety < firShare) return "fir";
  return scatter(variety, 1) < 0.72 ? "oak" : "poplar";
}

/** The rocks and the trees. Only the smallest tiles have the full models. */
export function woodChunks(parent: Object3D, land: Land, quality: Quality): Chunks {
  const detail = DETAILS[quality];
  const models = woodModels();
  const material = plantMaterial(detail.reach);
  const nearMaterial = plantMaterial(detail.reach, CLEARING);

  function plant(planting: Planting, feature: Feature, range: keyof Look): void {
    const { pos, rot, half, variety } = feature;
    const pick = scatter(variety, 2) * 84;
    pose.compose(place.fromArray(pos), turn.fromArray(rot), scale.fromArray(half));
    if (feature.kind === "rock") {
      const look = cycle(models.rocks, range === "near" ? variety * models.rocks.length : 0);
      return planting.add(look[range], pose, stone(pick).color);
    }
    const species = speciesOf(feature);
    planting.add(models.trunk[range], pose, species === "poplar" ? PALE_BARK : BARK);
    const radius = (1.5 + half[1] * 0.5) * (0.85 + scatter(variety, 3) * 0.3);
    place.set(0, species === "fir" ? 0.45 : 0.75, 0).applyMatrix4(pose);
    pose
      .makeRotationY(variety * 100)
      .scale(scale.setScalar(radius))
      .setPosition(place);
    tint.copy(LEAVES[species](pick).color).multiplyScalar(0.88 + scatter(variety, 4) * 0.24);
    planting.add(models.crowns[species][range], pose, tint);
  }

  return new Chunks(parent, detail, ({ x, z, size }) => {
    const planting = new Planting();
    const near = size === detail.finest;
    for (const feature of land.featuresIn(x, z, size))
      plant(planting, feature, near ? "near" : "far");
    return planting.finish(near ? nearMaterial : material, near);
  });
}
