import { Emitter, type Events, type GameTypes, type Welcome } from "./events.js";
import { type RunStatus, statusOf } from "./run.js";
import type { SessionEvent } from "./session.js";
import { eventOf, type Member } from "./social.js";

/** What a client has been told of its room and of who is in it. It stays after the close. */
export class Room<G extends GameTypes> extends Emitter<Events<G>> {
  protected welcome: Welcome | undefined;
  private readonly roster = new Map<number, Member>();
  private readonly seatNames = new Map<number, string>();
  private status: RunStatus | undefined;

  constructor(private readonly givenToken: string | undefined) {
    super();
  }

  /** The local player's seat, once welcomed. A spectator has none. */
  get seat(): number | undefined {
    return this.welcome?.seat ?? undefined;
  }

  /** The secret that takes the seat back, for the `resume` option of another client. */
  get resumeToken(): string | undefined {
    return this.welcome?.resume ?? this.givenToken;
  }

  /** The name in each taken seat. */
  get names(): ReadonlyMap<number, string> {
    return this.seatNames;
  }

  /** The name, the account and the party in each taken seat. */
  get members(): ReadonlyMap<number, Member> {
    return this.roster;
  }

  /** How the room's run last stood, if the room is one. */
  get run(): RunStatus | undefined {
    return this.status;
  }

  /** Starts the roster afresh. A `joined` follows for everyone. */
  protected enter(welcome: Welcome): void {
    const { seat, name } = (this.welcome = welcome);
    this.roster.clear();
    this.seatNames.clear();
    if (seat !== null) this.add(seat, { name, account: null, party: null });
  }

  /** Takes note of an event, and then tells the listeners. */
  protected report(event: SessionEvent<G>): void {
    if (event.type === "heard") return this.emit(eventOf(event.heard));
    if (event.type === "run") {
      this.status = statusOf(event.status);
      return this.emit({ type: "run", status: this.status });
    }
    if (event.type === "joined") this.add(event.seat, event);
    if (event.type === "left") {
      this.roster.delete(event.seat);
      this.seatNames.delete(event.seat);
    }
    this.emit(event);
  }

  private add(seat: number, { name, account, party }: Member): void {
    this.roster.set(seat, { name, account, party });
    this.seatNames.set(seat, name);
  }
}
