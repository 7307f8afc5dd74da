import { swatches } from "../shared/palette";

export const paintColor = swatches(
  "#e8382f",
  "#2277e6",
  "#ffc21f",
  "#22ad6c",
  "#f3f1ea",
  "#ff7f24",
  "#8752d9",
  "#25bccd",
);
