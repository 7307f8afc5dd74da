import type { HelpSection } from "../../ui/help";
import { WALKING_HELP } from "../shared/walking-help";
import type { Chassis } from "./types";

/** A chassis stands for deploying one. */
export type Action = Chassis | "jump" | "recall_newest" | "recall_all";

/** By key code, or by a gamepad's. */
export const ACTIONS: Partial<Record<string, Action>> = {
  Space: "jump",
  PadA: "jump",
  Digit1: "walker",
  Numpad1: "walker",
  PadX: "walker",
  Digit2: "rover",
  Numpad2: "rover",
  PadY: "rover",
  Digit3: "crawler",
  Numpad3: "crawler",
  PadB: "crawler",
  KeyR: "recall_newest",
  PadLB: "recall_newest",
  KeyX: "recall_all",
  PadRB: "recall_all",
};

/** What the HUD and the help call each order, and its key and button. */
export const LABELS: Record<Exclude<Action, "jump">, { name: string; key: string; pad: string }> = {
  walker: { name: "Walker", key: "1", pad: "X" },
  rover: { name: "Rover", key: "2", pad: "Y" },
  crawler: { name: "Crawler", key: "3", pad: "B" },
  recall_newest: { name: "Recall", key: "R", pad: "LB" },
  recall_all: { name: "Recall all", key: "X", pad: "RB" },
};

function row(order: keyof typeof LABELS, action: string): HelpSection["rows"][number] {
  const { key, pad } = LABELS[order];
  return { action, keys: [key], pad };
}

export const WILDS_HELP: HelpSection[] = [
  { title: "On foot", rows: WALKING_HELP },
  {
    title: "Squad",
    rows: [
      row("walker", "Deploy a walker"),
      row("rover", "Deploy a rover"),
      row("crawler", "Deploy a crawler"),
      row("recall_newest", "Recall the newest pet"),
      row("recall_all", "Recall all your pets"),
      { action: "Recall one pet, by its chip", keys: ["Click"] },
    ],
  },
];
