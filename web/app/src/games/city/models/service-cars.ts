import type { Shape } from "../shapes";
import type { Bodywork } from "./bodywork";
import { car } from "./car";
import { BLACK, CHROME, lens, WHITE } from "./finishes";
import { lightBar } from "./fittings";
import { letterFlanks, letterSign } from "./lettering";

const POLICE_NAVY = "#18223c";
const TAXI_YELLOW = "#ffc814";
const CHEQUER_M = 0.09;

export function police(shape: Shape): Bodywork {
  const { body, hull, roof } = car(shape, {
    trunk: true,
    droop: [0.06, 0.18],
    rake: [0.45, 0.62],
    finish: POLICE_NAVY,
    pillars: WHITE,
    roof: WHITE,
    wheels: { style: "steel", widths: [0.25, 0.25] },
    grille: CHROME,
    twinPipes: true,
  });
  hull.stripe([0.38, 1], [-1.15, 0.64], WHITE).topStripe([-0.42, 0.42], WHITE);
  letterFlanks(body, "POLICE", [body.half + 0.02, 0.6, -0.2], 0.25, POLICE_NAVY);
  lightBar(body, roof.y, -0.2, 0.58);
  return body;
}

export function taxi(shape: Shape): Bodywork {
  const { body, hull, roof } = car(shape, {
    trunk: true,
    droop: [0.06, 0.16],
    rake: [0.4, 0.55],
    finish: TAXI_YELLOW,
    wheels: { style: "steel", widths: [0.23, 0.23] },
    bumper: CHROME,
    grille: CHROME,
  });
  hull.stripe([0.56, 0.56 + 2 * CHEQUER_M], [-0.99, 0.99], WHITE);
  for (let square = 0; square < 22; square++) {
    const [y, z] = [0.56 + (square % 2) * CHEQUER_M, (square - 11) * CHEQUER_M];
    hull.stripe([y, y + CHEQUER_M], [z, z + CHEQUER_M], BLACK, 2);
  }
  body.box([0, roof.y + 0.02, -0.25], [0.78, 0.04, 0.28], BLACK);
  body.box([0, roof.y + 0.15, -0.25], [0.72, 0.23, 0.22], lens("sign"));
  letterSign(body, "TAXI", [roof.y + 0.15, -0.25, 0.24], 0.18, BLACK);
  return body;
}
