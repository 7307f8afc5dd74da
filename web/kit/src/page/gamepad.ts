/** Codes for the buttons of the standard mapping, in its order. They share a set with key codes. */
const BUTTON_CODES = [
  "PadA",
  "PadB",
  "PadX",
  "PadY",
  "PadLB",
  "PadRB",
  "PadLT",
  "PadRT",
  "PadBack",
  "PadStart",
  "PadLeftStick",
  "PadRightStick",
  "PadUp",
  "PadDown",
  "PadLeft",
  "PadRight",
];
const LEFT_TRIGGER = 6;
const RIGHT_TRIGGER = 7;
const DEAD_ZONE = 0.15;

/** A stick's lean, of length up to 1. */
export interface Stick {
  right: number;
  up: number;
}

export interface Pad {
  move: Stick;
  look: Stick;
  leftTrigger: number;
  rightTrigger: number;
  buttons: string[];
}

/** What a gamepad holds. With no gamepad, everything is at rest. */
export function readPad(gamepad?: Pick<Gamepad, "axes" | "buttons">): Pad {
  return {
    move: readStick(gamepad?.axes[0], gamepad?.axes[1]),
    look: readStick(gamepad?.axes[2], gamepad?.axes[3]),
    leftTrigger: gamepad?.buttons[LEFT_TRIGGER]?.value ?? 0,
    rightTrigger: gamepad?.buttons[RIGHT_TRIGGER]?.value ?? 0,
    buttons: BUTTON_CODES.filter((_, index) => gamepad?.buttons[index]?.pressed),
  };
}

/** The first gamepad that the browser knows the layout of. Other devices may rest off centre. */
export function findGamepad(): Gamepad | undefined {
  try {
    return navigator.getGamepads().find((pad) => pad?.mapping === "standard") ?? undefined;
  } catch {
    // Some browsers leave the API out on plain HTTP, and it throws in a frame that is denied it.
    return undefined;
  }
}

function readStick(right = 0, down = 0): Stick {
  const lean = Math.hypot(right, down);
  if (lean <= DEAD_ZONE) return { right: 0, up: 0 };
  const scale = Math.min((lean - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / lean;
  return { right: right * scale, up: -down * scale };
}
