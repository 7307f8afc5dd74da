import type { Controls } from "@tickhost/sdk";
import type { Action } from "./controls";
import type { Pet, Wilds } from "./types";

/** A pet that is still here this long after its recall never got the order. */
const RECALL_MS = 2000;

/** Turns a player's actions into presses and commands. */
export class Orders {
  /** The player's pets, oldest first, with the time at which each was last recalled. */
  private readonly squad = new Map<number, number>();

  constructor(
    private readonly controls: Pick<Controls<Wilds>, "press" | "command">,
    private readonly nowMs: () => number = () => performance.now(),
  ) {}

  /** Call each frame, with the player's pets in order of age. */
  see(pets: readonly Pick<Pet, "id">[]): void {
    for (const id of this.squad.keys()) {
      if (!pets.some((pet) => pet.id === id)) this.squad.delete(id);
    }
    for (const { id } of pets) if (!this.squad.has(id)) this.squad.set(id, -Infinity);
  }

  act(action: Action): void {
    if (action === "jump") this.controls.press("jump");
    else if (action === "recall_newest") this.recallNewest();
    else if (action === "recall_all") this.recallAll();
    else this.controls.command({ deploy: { chassis: action } });
  }

  /** A second order for a pet that is on its way out would only be refused. */
  recall(pet: number): void {
    if (!this.isStaying(pet)) return;
    this.squad.set(pet, this.nowMs());
    this.controls.command({ recall: { pet } });
  }

  private recallNewest(): void {
    const newest = [...this.squad.keys()].findLast((pet) => this.isStaying(pet));
    if (newest !== undefined) this.recall(newest);
  }

  private recallAll(): void {
    for (const pet of this.squad.keys()) this.squad.set(pet, this.nowMs());
    this.controls.command("recall_all");
  }

  private isStaying(pet: number): boolean {
    return this.nowMs() - (this.squad.get(pet) ?? Infinity) > RECALL_MS;
  }
}
