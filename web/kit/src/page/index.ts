// The canvas and the devices, which serve any game.
export { Devices, type Held } from "./devices";
export { readPad } from "./gamepad";
export type { Look } from "./mouse";
export { SEAT_COLORS } from "./seat-colors";
export { type Quality, Stage } from "./stage";
export { holds, keysAhead, leftwards, type WalkingInput, walkingInput } from "./walking";
