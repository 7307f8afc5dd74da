import { pointOn } from "./anchors";
import { Cast } from "./cast";
import { Person } from "./person";
import type { Entities } from "./types";

/** The players who are on their feet. */
export class People extends Cast<Person> {
  draw(entities: Entities, dtS: number): void {
    for (const player of entities.values()) {
      if (player.kind !== "player" || player.down > 0) continue;
      const person = this.model(`${player.id} ${player.seat}`, () => new Person(player.seat));
      person.pose(player, pointOn(entities, player.grip, player.grip_at), dtS);
    }
    this.sweep();
  }
}
