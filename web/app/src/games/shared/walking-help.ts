import type { HelpSection } from "../../ui/help";

export const WALKING_HELP: HelpSection["rows"] = [
  { action: "Walk (or arrows)", keys: ["W", "A", "S", "D"], pad: "Left stick" },
  { action: "Run", keys: ["Shift"], pad: "RT" },
  { action: "Jump", keys: ["Space"], pad: "A" },
];
