import type { Game, GameContext } from "../game";
import { CITY_HELP } from "./controls";
import { debugControls } from "./debug/buttons";
import { Book } from "./missions/book";
import type { Act, City, CityEvent } from "./types";
import { CityView } from "./view";

const DEEDS: Record<Act, string> = {
  talk: "Talk with a contact",
  use: "Terminal used",
  hack: "Terminal hacked",
  unlock: "Lock opened",
  pick: "Lock picked",
  rattle: "Lock tried",
  carjack: "Carjacking",
  pick_up: "Item picked up",
  buy: "Purchase",
  respray: "Vehicle resprayed",
  refuel: "Vehicle refuelled",
  store: "Vehicle stored",
  fetch: "Vehicle fetched",
  arrest: "Arrest",
  switch: "Cameras or lights switched",
  hand: "Item handed over",
  detain: "Target arrested",
};

function describeEvent(event: CityEvent | string): string | undefined {
  if (typeof event !== "object" || !event) return undefined;
  if (event.blast) return "Explosion";
  if (event.deed) return DEEDS[event.deed.act];
  if (event.wound) return "Person wounded";
  if (event.pop) return "Burst tyre";
  if (event.snap) return "Furniture knocked loose";
  const speed = (event.crash ?? event.thud)?.strength;
  if (typeof speed !== "number") return undefined;
  return `${event.crash ? "Crash" : "Person hit"} at ${Math.round(speed * 3.6)} km/h`;
}

export const city: Game = {
  summary: "Drive, fight and take jobs in a town with traffic and police.",
  missionName: (scene, id) => new Book(scene).nameOf(id),
  help: CITY_HELP,
  debugControls,
  quiet: ["shot"],
  describe: (event) => describeEvent(event as CityEvent | string),
  start: (context) => new CityView(context as GameContext<City>),
};
