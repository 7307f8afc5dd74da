export { seatColor } from "./page/seat-colors";
export type { KitEvent, KitScene } from "./types";
export { KitView, type KitViewOptions } from "./view";
