import { Color, MathUtils, Vector3 } from "three";
import { shade } from "./shapes";

const { smoothstep } = MathUtils;

/** The time of day and the weather. Each but the hour is from 0 to 1. */
export interface Conditions {
  hour: number;
  cloud: number;
  rain: number;
  snow: number;
  wet: number;
  snowCover: number;
}

const SKY_PARTS = ["haze", "low", "zenith", "land", "glare"] as const;
const LIGHTS = ["key", "fill", "above", "below"] as const;
const PARTS = [...SKY_PARTS, ...LIGHTS];

/**
 * The sky's colours from the horizon up, under the horizon and around the sun, and those of the
 * lights with their strength multiplied in. The key light is the one that casts shadows.
 */
type Palette = Record<(typeof PARTS)[number], Color>;

export interface Lighting extends Palette {
  towardsSun: Vector3;
  towardsKey: Vector3;
  /** These are from 0 to 1. `dark` is how much lamps are needed, which bad weather adds to. */
  night: number;
  dark: number;
  cloud: number;
  /** How much what falls shortens the view. */
  murk: number;
}

const [SUNRISE_HOUR, SUNSET_HOUR] = [6, 20];
const NOON_ELEVATION = 0.95;
/** A lower light would stretch shadows beyond their map. */
const LEAST_KEY_ELEVATION = 0.2;
const SUNRISE_AZIMUTH = 4.3;
export const TOWARDS_MOON = new Vector3(-0.45, 0.5, 0.74).normalize();

const DAY: Palette = {
  haze: new Color("#dde6e4"),
  low: new Color("#8cc8f5"),
  zenith: new Color("#3280e0"),
  land: new Color("#a9c9a6"),
  glare: new Color(0.95, 0.97, 0.8),
  key: shade("#ffe2b5", 2.45),
  fill: shade("#dfe9ff", 0.8),
  above: shade("#d6e4ff", 1.55),
  below: shade("#b9a38a", 1.55),
};

const TWILIGHT: Palette = {
  haze: new Color("#e9ab86"),
  low: new Color("#a08cb4"),
  zenith: new Color("#35498f"),
  land: new Color("#8c7c78"),
  glare: new Color("#ffb05c"),
  key: shade("#ff9a55", 2.4),
  fill: shade("#c9b8e6", 0.55),
  above: shade("#d9bfd0", 1.2),
  below: shade("#a8826e", 1.1),
};

/** Far brighter than a real one, so that a road with no lamps can still be driven. */
const NIGHT: Palette = {
  haze: new Color("#27324f"),
  low: new Color("#17213f"),
  zenith: new Color("#080d20"),
  land: new Color("#1a2538"),
  glare: new Color("#17213f"),
  key: shade("#9fb6ff", 0.42),
  fill: shade("#8fa3e6", 0.14),
  above: shade("#8fa4e0", 0.72),
  below: shade("#6a7096", 0.5),
};

const AFTERNOON_SUN = new Vector3(0.62, 0.6, -0.5).normalize();

/** For a world with no clock. */
export const AFTERNOON: Lighting = {
  ...DAY,
  towardsSun: AFTERNOON_SUN,
  towardsKey: AFTERNOON_SUN,
  night: 0,
  dark: 0,
  cloud: 0,
  murk: 0,
};

export function lightingOf({ hour, cloud, rain, snow, snowCover }: Conditions): Lighting {
  const arc = sunArc(hour);
  const height = Math.sin(arc);
  const night = 1 - smoothstep(height, -0.28, 0.02);
  const day = smoothstep(height, 0.02, 0.4);
  const parts = PARTS.map((part) => {
    const color = TWILIGHT[part].clone().lerp(DAY[part], day).lerp(NIGHT[part], night);
    return [part, color];
  });
  const palette = Object.fromEntries(parts) as Palette;
  overcast(palette, cloud, rain * (1 - night));
  // The sun hands over to the moon while neither casts a shadow.
  palette.key.multiplyScalar(smoothstep(Math.abs(height), 0, 0.12));
  // Snow throws the light back up, and the sky throws it down again.
  palette.above.addScalar(snowCover * palette.above.g * 0.4);
  palette.below.lerp(palette.above, snowCover * 0.7);

  const towards = (elevation: number) =>
    new Vector3().setFromSphericalCoords(1, Math.PI / 2 - elevation, SUNRISE_AZIMUTH - arc);
  const elevation = height * NOON_ELEVATION;
  return {
    ...palette,
    towardsSun: towards(elevation),
    towardsKey: height > 0 ? towards(Math.max(elevation, LEAST_KEY_ELEVATION)) : TOWARDS_MOON,
    night,
    dark: Math.max(1 - smoothstep(height, -0.15, 0.15), rain * 0.4),
    cloud,
    murk: Math.max(rain, snow, cloud * 0.2),
  };
}

/** From 0 at sunrise, through π at sunset, to 2π at the next sunrise. */
function sunArc(hour: number): number {
  const dayHours = SUNSET_HOUR - SUNRISE_HOUR;
  const since = MathUtils.euclideanModulo(hour - SUNRISE_HOUR, 24);
  return Math.PI * (since < dayHours ? since / dayHours : 1 + (since - dayHours) / (24 - dayHours));
}

/** Cloud greys the sky and spreads the sun's light over it, and `gloom` dims both. */
function overcast(palette: Palette, cloud: number, gloom: number): void {
  const { r, g, b } = palette.haze;
  const dimmed = 1 - gloom * 0.45;
  const grey = shade("#c3cad4", (r * 0.25 + g * 0.65 + b * 0.1) * 1.15 * dimmed);
  const cover = smoothstep(cloud, 0, 0.8);
  for (const part of SKY_PARTS) {
    palette[part].lerp(shade(grey, part === "haze" ? 1 : 0.72), cover * 0.94);
  }
  palette.above.add(shade(palette.key, cover * 0.2)).multiplyScalar(1 - gloom * 0.3);
  palette.key.multiplyScalar(1 - cover * 0.88);
}
