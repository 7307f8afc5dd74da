import type { Game, GameContext } from "../game";
import { CITY_HELP } from "./controls";
import type { City, CityEvent } from "./types";
import { CityView } from "./view";

function describeEvent(event: CityEvent | string): string | undefined {
  const speed = typeof event === "object" ? event?.crash?.strength : undefined;
  return typeof speed === "number" ? `Crash at ${Math.round(speed * 3.6)} km/h` : undefined;
}

export const city: Game = {
  help: CITY_HELP,
  describe: (event) => describeEvent(event as CityEvent | string),
  start: (context) => new CityView(context as GameContext<City>),
};
