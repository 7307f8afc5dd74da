/** The angles of the limbs on one side of a body, in radians. Forwards is positive. */
export interface Limbs {
  hip: number;
  knee: number;
  /** The leg's lift away from the other. */
  splay: number;
  shoulder: number;
  elbow: number;
  /** The arm's lift away from the body. */
  spread: number;
}

/** A person's whole pose, in metres from their feet and in radians. */
export interface Figure {
  left: Limbs;
  right: Limbs;
  hipHeight: number;
  hipAhead: number;
  /** The whole body's turns about the hips: forwards, about its own spine, and sideways. */
  prone: number;
  spin: number;
  sway: number;
  /** The chest's turns: forwards, and to the left. */
  lean: number;
  twist: number;
  /** The head's. */
  nod: number;
  glance: number;
}

type Leg = [hip: number, knee: number, splay?: number];
type Arm = [shoulder: number, elbow: number, spread?: number];

const JOINTS = ["hip", "knee", "splay", "shoulder", "elbow", "spread"] as const;
const TRUNK = [
  "hipHeight",
  "hipAhead",
  "prone",
  "spin",
  "sway",
  "lean",
  "twist",
  "nod",
  "glance",
] as const;

export function limbs(
  [hip, knee, splay = 0]: Leg = [0, 0],
  [shoulder, elbow, spread = 0.1]: Arm = [0, 0],
): Limbs {
  return { hip, knee, splay, shoulder, elbow, spread };
}

/** A pose whose right side mirrors its left, unless it is given too. */
export function figure(parts: Partial<Figure> & Pick<Figure, "left" | "hipHeight">): Figure {
  const trunk = { hipAhead: 0, prone: 0, spin: 0, sway: 0, lean: 0, twist: 0, nod: 0, glance: 0 };
  return { ...trunk, right: { ...parts.left }, ...parts };
}

/** Moves `side` a share of the way to another pose. */
export function blendLimbs(side: Limbs, towards: Limbs, share: number): void {
  for (const joint of JOINTS) side[joint] += (towards[joint] - side[joint]) * share;
}

/** The same for a whole body. */
export function blendFigure(body: Figure, towards: Figure, share: number): void {
  blendLimbs(body.left, towards.left, share);
  blendLimbs(body.right, towards.right, share);
  for (const part of TRUNK) body[part] += (towards[part] - body[part]) * share;
}
