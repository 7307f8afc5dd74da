import type { Description, Item, Station, Weapon } from "../types";

const UNKNOWN: Item = {
  id: "",
  name: "Item",
  stack: 1,
  tags: [],
  price: 0,
  weapon: "fists",
  heals: 0,
  mission: false,
};

/** Every room's list begins with these, so they serve where there is no description. */
const COMMON: Item[] = (
  [
    { id: "cash", name: "Cash" },
    { id: "phone", name: "Phone" },
    { id: "key", name: "Key" },
    { id: "keycard", name: "Keycard" },
    { id: "package", name: "Package" },
    { id: "crate", name: "Crate" },
    { id: "first_aid", name: "First-aid kit", heals: 50 },
    { id: "ticket", name: "Parking ticket" },
    { id: "pistol", name: "Pistol", weapon: "pistol" },
    { id: "shotgun", name: "Shotgun", weapon: "shotgun" },
    { id: "rifle", name: "Rifle", weapon: "rifle" },
    { id: "launcher", name: "Rocket launcher", weapon: "rocket" },
    { id: "grenade", name: "Grenade", weapon: "grenade" },
    { id: "tranquilizer", name: "Tranquilizer", weapon: "tranquilizer" },
    { id: "pistol_ammo", name: "Pistol rounds" },
    { id: "shells", name: "Shells" },
    { id: "rifle_ammo", name: "Rifle rounds" },
    { id: "rocket", name: "Rocket" },
    { id: "dart", name: "Dart" },
  ] satisfies Partial<Item>[]
).map((fields) => Object.assign({ ...UNKNOWN }, fields));

/** The tag of what each weapon fires. */
export const AMMUNITION: Record<Weapon, string | undefined> = {
  fists: undefined,
  pistol: "pistol_ammo",
  shotgun: "shells",
  rifle: "rifle_ammo",
  rocket: "rocket",
  grenade: "grenade",
  tranquilizer: "dart",
};

/** A room's items, tags and prices, by the numbers that entities have for them. */
export class Catalogue {
  private readonly description: Description;

  /** `scene` is the room's description. A replay has none. */
  constructor(scene?: unknown) {
    const {
      items = COMMON,
      tags = [],
      stations = [],
      mission_stations = [],
      zones = [],
    }: Partial<Description> = Object(scene);
    this.description = { items, tags, stations, mission_stations, zones };
  }

  get zones(): Description["zones"] {
    return this.description.zones;
  }

  item(number: number): Item {
    return this.description.items[number - 1] ?? UNKNOWN;
  }

  tag(number: number): string | undefined {
    return this.description.tags[number - 1];
  }

  missionStationName(number: number): string | undefined {
    return this.description.mission_stations[number - 1]?.name ?? undefined;
  }

  price({ index }: Station, which: number): number | undefined {
    return this.description.stations[index - 1]?.prices[which];
  }
}

export function hasTag(item: Item, tag: string): boolean {
  return item.id === tag || item.tags.includes(tag);
}

/** Chooses an item's picture or model: by its id, a tag or what it does, or else the `other`. */
export function lookOf<T>(item: Item, looks: Record<string, T> & { other: T }): T {
  const weapon = item.weapon === "rocket" ? "launcher" : item.weapon;
  const names = [item.id.split(":")[0]!, weapon, ...item.tags, item.heals ? "first_aid" : ""];
  const name = names.find((it) => Object.hasOwn(looks, it));
  return name === undefined ? looks.other : looks[name]!;
}
