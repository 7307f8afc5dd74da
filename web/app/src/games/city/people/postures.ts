import { RUNG_GAP } from "../../../level/fittings";
import { type Figure, figure, limbs } from "../../shared/figure";

/** What a posture moves by. */
export interface Cues {
  /** Since it began. */
  seconds: number;
  /** The height of the feet, and how far they have gone over the ground. */
  height: number;
  travelled: number;
  /** From 0 at rest to 1 at a walk. */
  stride: number;
  /** The angle of the vehicle's front wheels. */
  steer: number;
  /** The height of a two-wheeler's saddle above its footrests. */
  saddle: number;
}

const { sin, cos, PI } = Math;
const [ON_BACK, ON_FACE] = [-PI / 2, PI / 2];
const breath = (seconds: number) => sin(seconds * 1.8) * 0.025;
const onRungs = (up: number) =>
  limbs([0.7 + up * 0.45, -1.05 - up * 0.6, 0.12], [1.75 - up * 0.6, 0.85 + up * 0.35, 0.05]);

const AT_DOORS = {
  opening: () =>
    figure({
      left: limbs([0.25, -0.3], [0.1, 0.3]),
      right: limbs([-0.05, -0.15], [1.05, 0.35, -0.1]),
      hipHeight: 0.84,
      lean: 0.22,
      twist: 0.25,
    }),
  hauling: ({ seconds }: Cues) => {
    const reach = sin(Math.min(seconds * 7, PI * 1.4));
    return figure({
      left: limbs([0.65, -0.5, 0.1], [1.35 + reach * 0.45, 0.6 - reach * 0.5, -0.15]),
      right: limbs([-0.15, -0.45, 0.1], [1.35 + reach * 0.45, 0.6 - reach * 0.5, -0.15]),
      hipHeight: 0.77,
      hipAhead: reach * 0.12 - 0.08,
      lean: 0.2 + reach * 0.45,
    });
  },
  working: ({ seconds }: Cues) =>
    figure({
      left: limbs([0.6, -0.95, 0.12], [0.95, 0.9 + sin(seconds * 9) * 0.1, -0.3]),
      right: limbs([0.35, -0.85, 0.12], [1 + sin(seconds * 13) * 0.08, 0.8, -0.3]),
      hipHeight: 0.77,
      hipAhead: -0.08,
      lean: 0.4,
      nod: 0.2,
      glance: sin(seconds * 1.7) ** 5 * 0.8,
    }),
  leaping: () =>
    figure({
      left: limbs([0.7, -1.3], [2.6, 0.3, 0.25]),
      right: limbs([0, -0.5], [2.4, 0.5, 0.25]),
      hipHeight: 0.7,
      prone: 1,
      nod: -0.5,
    }),
  dragged: () =>
    figure({ left: limbs([0.5, -1.1], [0.6, 0.5, 0.9]), hipHeight: 0.6, prone: 0.7, nod: 0.4 }),
};

const IN_SEATS = {
  driving: ({ steer }: Cues) =>
    figure({
      left: limbs([1.55, -0.2], [1.15 - steer * 0.4, 0.5, -0.15]),
      right: limbs([1.55, -0.2], [1.15 + steer * 0.4, 0.5, -0.15]),
      hipHeight: 0.12,
      lean: -0.12,
      nod: 0.08,
      glance: steer * 0.7,
    }),
  riding: () =>
    figure({
      left: limbs([1.55, -0.2], [0.35, 0.8, -0.1]),
      hipHeight: 0.12,
      lean: -0.16,
      nod: 0.1,
    }),
  slumped: () =>
    figure({
      left: limbs([1.55, -0.2], [0.7, 0.3, 0]),
      hipHeight: 0.12,
      lean: 0.4,
      nod: 0.6,
      sway: 0.12,
    }),
  astride: ({ steer, saddle }: Cues) =>
    figure({
      left: limbs([1.2, -1.6, 0.33], [1.3 - steer * 0.3, 0.25, 0.12]),
      right: limbs([1.2, -1.6, 0.33], [1.3 + steer * 0.3, 0.25, 0.12]),
      hipHeight: saddle + 0.08,
      lean: 0.38,
      nod: -0.3,
      glance: steer * 0.6,
    }),
  pillion: ({ saddle }: Cues) =>
    figure({
      left: limbs([1.15, -1.65, 0.42], [0.95, 0.6, 0]),
      hipHeight: saddle + 0.12,
      lean: 0.25,
      nod: -0.15,
    }),
  draped: ({ saddle }: Cues) =>
    figure({
      left: limbs([0.9, -1, 0.4], [1.1, 0.1, 0.3]),
      hipHeight: saddle + 0.08,
      lean: 1.1,
      nod: 0.4,
    }),
};

/** A wall is 0.38 m behind the feet of one in cover, and a bench's middle 0.5 m behind a sitter's. */
const AT_PLACES = {
  flattened: ({ travelled, stride }: Cues) =>
    figure({
      left: limbs([0.22, -0.3, 0.1 + sin(travelled * 7) * 0.12 * stride], [-0.15, 0.25, 0.35]),
      hipHeight: 0.83,
      hipAhead: -0.2,
      lean: -0.03,
      glance: 0.9,
    }),
  crouching: ({ travelled, stride }: Cues) => {
    const shuffle = sin(travelled * 7) * 0.18 * stride;
    return figure({
      left: limbs([1.85 + shuffle, -2.3, 0.25], [0.7, 1.2, 0.05]),
      right: limbs([1.85 - shuffle, -2.3, 0.25], [0.7, 1.2, 0.05]),
      hipHeight: 0.3,
      hipAhead: -0.2,
      lean: 0.45,
      nod: -0.25,
      glance: 0.6,
    });
  },
  huddled: () =>
    figure({
      left: limbs([1.7, -0.5, 0.2], [0.2, 0.4]),
      hipHeight: 0.1,
      hipAhead: -0.2,
      lean: 0.2,
      nod: 0.6,
    }),
  kneeling: ({ seconds }: Cues) =>
    figure({
      left: limbs([0.05, -1.6, 0.1], [0, 0.35, 2.6]),
      hipHeight: 0.5,
      lean: breath(seconds) + 0.05,
      nod: 0.25,
    }),
  resting: ({ seconds }: Cues) =>
    figure({
      left: limbs([1.4, -1.4, 0.08], [0.35, 0.75, -0.05]),
      hipHeight: 0.53,
      hipAhead: -0.5,
      lean: breath(seconds) - 0.08,
      glance: sin(seconds * 0.4) * 0.4,
    }),
  dozing: ({ seconds }: Cues) =>
    figure({
      left: limbs([1.3, -0.7, 0.14], [0.25, 1.2, -0.45]),
      hipHeight: 0.53,
      hipAhead: -0.42,
      lean: breath(seconds) - 0.2,
      nod: 0.75,
      glance: 0.3,
    }),
  climbing: ({ height }: Cues) => {
    const reach = sin((height * PI) / (2 * RUNG_GAP));
    return figure({ left: onRungs(reach), right: onRungs(-reach), hipHeight: 0.82, nod: -0.3 });
  },
};

const HURT = {
  reeling: ({ seconds }: Cues) =>
    figure({
      left: limbs([0.35, -0.6, 0.15], [1.7, 2.1, 0.3]),
      right: limbs([0.2, -0.5, 0.15], [0.2, 0.3, 0.55]),
      hipHeight: 0.81,
      sway: sin(seconds * 6) * 0.1,
      lean: 0.25 + cos(seconds * 6) * 0.12,
      nod: 0.3,
    }),
  tumbling: ({ seconds }: Cues) =>
    figure({
      left: limbs([0.9 + sin(seconds * 11) * 0.4, -1.2, 0.25], [1.6, 0.6, 0.9]),
      right: limbs([0.5 - sin(seconds * 11) * 0.4, -0.8, 0.25], [0.6, 0.8, 1.2]),
      hipHeight: 0.6,
      prone: 1 + seconds * 8,
      sway: 0.3,
      lean: 0.3,
    }),
  rolling: ({ travelled }: Cues) =>
    figure({
      left: limbs([0.4, -0.7], [1.2, 2, -0.2]),
      hipHeight: 0.24,
      prone: ON_BACK,
      spin: travelled * 2.4,
      lean: 0.15,
    }),
  down: () =>
    figure({
      left: limbs([0.9, -1.7, 0.15], [-0.75, 1.25, 0.3]),
      right: limbs([0.15, -0.3, 0.12], [-0.75, 1.25, 0.3]),
      hipHeight: 0.12,
      prone: ON_BACK,
      lean: 0.45,
      nod: 0.3,
    }),
  senseless: ({ seconds }: Cues) =>
    figure({
      left: limbs([0, -0.05, 0.28], [0, 0.1, 1.25]),
      right: limbs([0.12, -0.25, 0.2], [0, 0.1, 0.8]),
      hipHeight: 0.13,
      prone: ON_BACK,
      lean: breath(seconds) + 0.02,
      glance: 0.7,
    }),
  curled: ({ seconds }: Cues) =>
    figure({
      left: limbs([0.9, -1.3, -0.1], [1, 1.7, -0.4]),
      right: limbs([0.6, -1], [1.3, 1.7, 0]),
      hipHeight: 0.22,
      prone: ON_BACK,
      spin: -PI / 2,
      lean: 0.25 + breath(seconds),
      nod: 0.2,
    }),
  dead: () =>
    figure({
      left: limbs([0, -0.25, 0.4], [0, 0, 2.5]),
      right: limbs([0, -0.2, 0.08], [0, 0.05, 0.45]),
      hipHeight: 0.14,
      prone: ON_FACE,
      // Across the way they faced, so that one who is put out of a vehicle lies beside it.
      sway: 1.3,
      glance: -1.2,
    }),
  floating: ({ seconds }: Cues) =>
    figure({
      left: limbs([-0.2, -0.4, 0.25], [-0.1, 0.2, 1.2]),
      hipHeight: 1.2 + breath(seconds),
      prone: ON_BACK + 0.12,
    }),
};

const TABLE = { ...AT_DOORS, ...IN_SEATS, ...AT_PLACES, ...HURT };

export type Posture = keyof typeof TABLE;

/** Every pose that is not a gait. */
export const POSTURES: Record<Posture, (cues: Cues) => Figure> = TABLE;

/** Where the arms go in water over the knees. */
export const WADING_ARMS = { shoulder: 0.45, elbow: 1.1, spread: 0.75 };
