import type { HelpSection } from "../../ui/help";

export const WALKING_HELP: HelpSection["rows"] = [
  { action: "Walk", keys: ["WASD", "Arrows"], pad: "Left stick" },
  { action: "Run", keys: ["Shift"], pad: "RT" },
  { action: "Jump", keys: ["Space"], pad: "A" },
];
