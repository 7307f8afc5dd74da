import { type Replay, SPEEDS } from "@tickhost/sdk";
import type { HelpSection } from "../ui/help";

const SKIP_S = 5;

/** What the page adds to a replay's own controls. */
export interface Extras {
  toMark(direction: 1 | -1): void;
  bookmark(): void;
  toggleList(): void;
}

/** What the viewer's buttons and keys do. */
export function commandsOf(replay: Replay, extras: Extras) {
  const skip = (direction: number) => replay.seek(replay.tick + direction * SKIP_S * replay.tickHz);
  const shift = (by: number) =>
    replay.setSpeed(SPEEDS[SPEEDS.indexOf(replay.state.speed) + by] ?? replay.state.speed);
  return {
    toggle: () => (replay.state.playing ? replay.pause() : replay.play()),
    stepBack: () => replay.step(-1),
    stepOn: () => replay.step(1),
    skipBack: () => skip(-1),
    skipOn: () => skip(1),
    previous: () => extras.toMark(-1),
    next: () => extras.toMark(1),
    slower: () => shift(-1),
    faster: () => shift(1),
    start: () => replay.seek(replay.range.first),
    end: () => replay.seek(replay.range.last),
    bookmark: extras.bookmark,
    list: extras.toggleList,
  };
}

export type Commands = ReturnType<typeof commandsOf>;

/** By key code, or by a gamepad's. */
export const SHORTCUTS: Partial<Record<string, keyof Commands>> = {
  Space: "toggle",
  PadA: "toggle",
  Comma: "stepBack",
  Period: "stepOn",
  ArrowLeft: "skipBack",
  ArrowRight: "skipOn",
  BracketLeft: "previous",
  PadLB: "previous",
  BracketRight: "next",
  PadRB: "next",
  ArrowDown: "slower",
  ArrowUp: "faster",
  Home: "start",
  End: "end",
  KeyB: "bookmark",
  KeyL: "list",
};

export const REPLAY_HELP: HelpSection = {
  title: "Replay",
  rows: [
    { action: "Play or pause", keys: ["Space"], pad: "A" },
    { action: "Step back or on", keys: [",", "."] },
    { action: `Back or on ${SKIP_S} s`, keys: ["←", "→"] },
    { action: "Previous or next event", keys: ["[", "]"], pad: "LB, RB" },
    { action: "Slower or faster", keys: ["↓", "↑"] },
    { action: "Start or end", keys: ["Home", "End"] },
    { action: "Bookmark this moment", keys: ["B"] },
  ],
};
