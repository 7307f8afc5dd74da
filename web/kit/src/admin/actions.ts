import {
  type Admin,
  messageOf,
  type PlayerState,
  type RoomState,
  type ServerState,
} from "@tickhost/sdk";
import { sentence } from "../ui";
import { count, sum } from "./figures";
import { nameOf, spectatorAddress } from "./rooms";

const OPERATOR = { account: "operator", name: "Operator" };

export interface Question {
  title: string;
  consequence: string;
  /** The label of the button that goes ahead. */
  proceed: string;
}

export interface Notice {
  text: string;
  failed?: boolean;
  /** An address to offer. */
  link?: string;
}

/** What actions need of the page. */
export interface Desk {
  admin(): Admin;
  confirm(question: Question): Promise<boolean>;
  tell(notice: Notice): void;
  openTab(address: string): void;
  /** A server may exit before it is next asked for its state. */
  onDrain(): void;
}

/** What an operator can do. Each tells the desk how it went, and none rejects. */
export class Actions {
  constructor(private readonly desk: Desk) {}

  async spectate(room: RoomState, seat?: number): Promise<void> {
    const { desk } = this;
    if (!room.tokens_only) return desk.openTab(spectatorAddress(room.id, seat));
    await this.attempt("Could not get a join token.", async (admin) => {
      const link = spectatorAddress(room.id, seat, await admin.joinToken(room.id, OPERATOR));
      desk.openTab(link);
      // A browser may block a tab that opens some time after the click.
      return { text: "If no tab has opened:", link };
    });
  }

  async remove(room: RoomState, { seat, name }: PlayerState): Promise<void> {
    const question = {
      title: `Remove ${name}?`,
      consequence:
        `They lose seat ${seat} of room ${nameOf(room)}. ` +
        "An account is then kept out of that room, but a guest can come back.",
      proceed: "Remove the player",
    };
    if (!(await this.desk.confirm(question))) return;
    await this.attempt(`Could not remove ${name}.`, async (admin) => {
      // The seat may have gone to someone else while the question stood.
      const clients = (await admin.state()).rooms.find(({ id }) => id === room.id)?.clients ?? [];
      const seated = clients.some((it) => it.seat === seat && it.name === name);
      if (!seated) return { text: `${name} is no longer connected, so nobody was removed.` };
      await admin.removePlayer(room.id, seat);
      return { text: `Removed ${name}.` };
    });
  }

  async close(room: RoomState): Promise<void> {
    const present = `${count(room.players, "player")} and ${count(room.spectators, "spectator")}`;
    const question = {
      title: `Close room ${nameOf(room)}?`,
      consequence: `Its game ends, and everybody in it is disconnected. It has ${present}.`,
      proceed: "Close the room",
    };
    if (!(await this.desk.confirm(question))) return;
    await this.attempt(`Could not close room ${nameOf(room)}.`, async (admin) => {
      await admin.closeRoom(room.id);
      return { text: `Closed room ${nameOf(room)}.` };
    });
  }

  async drain({ server_id, rooms }: ServerState): Promise<void> {
    const players = sum(rooms, (room) => room.players);
    const question = {
      title: `Drain server ${server_id}?`,
      consequence:
        "New players are refused, rooms move to another server or end, and then the process " +
        `exits. It has ${count(players, "player")} in ${count(rooms.length, "room")}. ` +
        "This cannot be undone.",
      proceed: "Drain the server",
    };
    if (!(await this.desk.confirm(question))) return;
    await this.attempt("Could not drain the server.", async (admin) => {
      if ((await admin.state()).server_id !== server_id) {
        throw new Error("Another server now answers at this address.");
      }
      await admin.drain();
      this.desk.onDrain();
      return { text: "The drain has begun." };
    });
  }

  private async attempt(ifFailed: string, act: (admin: Admin) => Promise<Notice>): Promise<void> {
    try {
      this.desk.tell(await act(this.desk.admin()));
    } catch (error) {
      this.desk.tell({ text: `${ifFailed} ${sentence(messageOf(error))}`, failed: true });
    }
  }
}
