import type { Game, GameContext } from "../game";
import { CITY_HELP } from "./controls";
import type { City } from "./types";
import { CityView } from "./view";

export const city: Game = {
  help: CITY_HELP,
  start: (context) => new CityView(context as GameContext<City>),
};
