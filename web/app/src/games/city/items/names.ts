import type { Level, StationSort } from "../../../level/format";
import { vehicleName } from "../hud/readings";
import type { CityEntity } from "../types";
import type { Catalogue } from "./catalogue";
import { stackName } from "./stacks";

export const STATION_NAMES: Record<StationSort, string> = {
  crate: "Crate",
  locker: "Locker",
  kiosk: "Kiosk",
  keypad: "Keypad",
  cash_machine: "Cash machine",
  vending_machine: "Vending machine",
  shop: "Shop",
  pump: "Fuel",
  garage: "Garage",
};
const DOOR_NAMES = { door: "Door", gate: "Gate", barrier: "Barrier" };

const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** What a room's things and people are called. */
export class Names {
  constructor(
    readonly catalogue: Catalogue,
    private readonly level: Level,
    private readonly seats: ReadonlyMap<number, string>,
  ) {}

  of(entity: CityEntity | undefined): string | undefined {
    const { level } = this;
    switch (entity?.kind) {
      case "player":
        return this.seats.get(entity.seat) ?? `Player ${entity.seat + 1}`;
      case "pedestrian":
        return (
          level.people?.[entity.post - 1]?.name ??
          (entity.role === "vip" ? "VIP" : capital(entity.role))
        );
      case "camera":
        return capital(level.cameras?.[entity.index]?.name ?? "Camera");
      case "vehicle":
        return vehicleName(entity);
      case "pickup":
        return stackName({ item: this.catalogue.item(entity.item), count: entity.count });
      case "station": {
        const { stations = [] } = level;
        const name =
          stations[entity.index - 1]?.name ??
          this.catalogue.missionStationName(entity.index - stations.length);
        return capital(name ?? STATION_NAMES[entity.sort]);
      }
      case "door": {
        const plan = level.doors?.[entity.index];
        return capital(plan?.name ?? DOOR_NAMES[plan?.sort ?? "door"]);
      }
      default:
        return undefined;
    }
  }

  /** The tag of what unlocks it. */
  keyTo(entity: CityEntity | undefined): string | undefined {
    if (entity?.kind === "door") return this.level.doors?.[entity.index]?.key;
    if (entity?.kind === "station") return this.catalogue.tag(entity.lock);
    return entity?.kind === "vehicle" ? this.catalogue.tag(entity.key) : undefined;
  }
}
