import { element } from "../ui/dom";

/** The games have nearly every letter, and the raid has Enter. */
export const KEYS = {
  chat: "Slash",
  picker: "KeyJ",
  roster: "Period",
  yes: "F1",
  no: "F2",
} as const;

/** These are the picker's only while it is open, and none of them walks. */
export const LINE_KEYS = [..."123456789"].map((digit) => `Digit${digit}`);
export const EMOTE_KEYS = [..."ZXCVBN"].map((letter) => `Key${letter}`);

const SIGNS: Record<string, string> = { Slash: "/", Period: "." };

/** What is printed on a key. */
export function capOf(code: string): string {
  return SIGNS[code] ?? code.replace(/^(Key|Digit)/, "");
}

/** A button that names its key. */
export function keyButton(
  code: string | undefined,
  label: string,
  click: () => unknown,
): HTMLButtonElement {
  const cap = code === undefined ? [] : [element("kbd", {}, capOf(code))];
  return element("button", { type: "button", onclick: () => void click() }, ...cap, label);
}

const PLAYERS = { action: "Players", keys: [capOf(KEYS.roster)] };

/** Rows for a page's list of controls. */
export const SOCIAL_HELP = {
  spectator: [PLAYERS],
  player: [
    { action: "Chat", keys: [capOf(KEYS.chat)] },
    { action: "Quick chat and emotes", keys: [capOf(KEYS.picker)] },
    { ...PLAYERS, action: "Players: mute, vote to kick" },
    { action: "Vote yes, no", keys: [KEYS.yes, KEYS.no] },
  ],
};
