import type { Vector } from "@tickhost/sdk";
import type { Caps, Entities, Pet } from "./types";

/** One seat, with its pets. */
export interface Squad {
  seat: number;
  name: string;
  /** Oldest first. */
  pets: Pet[];
  /** The player's feet or, if the player is too far away to be sent, a pet's. */
  pos: Vector | undefined;
}

/** Who has which pets, and where they are. */
export class Census {
  /** In order of seat. */
  squads: Squad[] = [];
  caps: Caps | undefined;
  /** In the order of their arrival, which their ids need not follow. */
  private readonly pets = new Map<number, Pet>();

  get total(): number {
    return this.pets.size;
  }

  squadOf(seat: number | undefined): Squad | undefined {
    return this.squads.find((squad) => squad.seat === seat);
  }

  /** Call once a frame. */
  take(entities: Entities, names: ReadonlyMap<number, string>): void {
    const squads = new Map<number, Squad>();
    const squadAt = (seat: number): Squad => {
      const name = names.get(seat) ?? `Player ${seat + 1}`;
      if (!squads.has(seat)) squads.set(seat, { seat, name, pets: [], pos: undefined });
      return squads.get(seat)!;
    };
    for (const seat of names.keys()) squadAt(seat);
    for (const id of this.pets.keys()) if (entities.get(id)?.kind !== "pet") this.pets.delete(id);
    for (const entity of entities.values()) {
      if (entity.kind === "caps") this.caps = entity;
      if (entity.kind === "player") squadAt(entity.seat).pos = entity.pos;
      if (entity.kind === "pet") this.pets.set(entity.id, entity);
    }
    for (const pet of this.pets.values()) {
      const squad = squadAt(pet.owner);
      squad.pets.push(pet);
      squad.pos ??= pet.pos;
    }
    this.squads = [...squads.values()].toSorted((a, b) => a.seat - b.seat);
  }
}
