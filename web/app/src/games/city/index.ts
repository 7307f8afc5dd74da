import type { Game, GameContext } from "../game";
import { CITY_HELP } from "./controls";
import type { City, CityEvent } from "./types";
import { CityView } from "./view";

function describeEvent(event: CityEvent | string): string | undefined {
  if (typeof event !== "object" || !event) return undefined;
  if (event.blast) return "Explosion";
  if (event.pop) return "Burst tyre";
  if (event.snap) return "Furniture knocked loose";
  const speed = (event.crash ?? event.thud)?.strength;
  if (typeof speed !== "number") return undefined;
  return `${event.crash ? "Crash" : "Person hit"} at ${Math.round(speed * 3.6)} km/h`;
}

export const city: Game = {
  help: CITY_HELP,
  describe: (event) => describeEvent(event as CityEvent | string),
  start: (context) => new CityView(context as GameContext<City>),
};
