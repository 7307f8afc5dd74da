import type { Camera, Scene } from "three";
import { Daylight } from "./daylight";
import { EXPOSURE } from "./exposed";
import { AFTERNOON, type Conditions, type Lighting, lightingOf } from "./lighting";
import { Precipitation, RAIN, SNOW } from "./precipitation";

/** Day and night, and the weather: the light, what falls, and what it does to the ground. */
export class Atmosphere {
  readonly daylight: Daylight;
  private lighting: Lighting = AFTERNOON;
  private conditions: Conditions | undefined;
  private readonly rain = new Precipitation(RAIN);
  private readonly snow = new Precipitation(SNOW);

  /** `span` is the width of the level. */
  constructor(scene: Scene, span: number) {
    this.daylight = new Daylight(scene, span);
    scene.add(this.rain, this.snow);
    // The materials outlive a level, and may be under the last one's weather.
    this.show(undefined);
  }

  /** How much lamps are needed, from 0 to 1. */
  get dark(): number {
    return this.lighting.dark;
  }

  /** With no conditions it is a fine afternoon. Call after the camera has moved. */
  frame(conditions: Conditions | undefined, camera: Camera, dtS: number): void {
    if (!areAlike(conditions, this.conditions)) this.show(conditions);
    this.daylight.follow(camera, dtS);
    this.rain.frame(conditions?.rain ?? 0, this.lighting.night, dtS);
    this.snow.frame(conditions?.snow ?? 0, this.lighting.night, dtS);
  }

  private show(conditions: Conditions | undefined): void {
    this.conditions = conditions;
    this.lighting = conditions ? lightingOf(conditions) : AFTERNOON;
    this.daylight.show(this.lighting);
    EXPOSURE.night.value = this.lighting.dark;
    EXPOSURE.skyColor.value.copy(this.lighting.haze);
    EXPOSURE.wet.value = conditions?.wet ?? 0;
    EXPOSURE.snowCover.value = conditions?.snowCover ?? 0;
  }
}

function areAlike(a: Conditions | undefined, b: Conditions | undefined): boolean {
  if (!a || !b) return a === b;
  return (Object.keys(a) as (keyof Conditions)[]).every((part) => a[part] === b[part]);
}
