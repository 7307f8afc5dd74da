import { type Client, Room } from "@colyseus/core";
import { StateView } from "@colyseus/schema";
import type { Vector } from "@dimforge/rapier3d-compat";
import { CLIENTS, ENTER_M, LEAVE_M, WALKER_STRIDE } from "../contract.js";
import { wrap } from "../physics/law.js";
import { Town } from "../physics/town.js";
import type { Scene } from "../scene.js";
import { CarState, LOOK, type MoverState, PlayerState, TownState, WalkerState } from "./state.js";
import { Writer } from "./writer.js";

interface Player {
  state: PlayerState;
  /** The newest input, and the one that the last tick applied. */
  input: number;
  look: number;
  /** The place of the walker that it follows. */
  eye: Vector;
  view: StateView;
  /** For each mover, whether it is in the view. */
  sees: Uint8Array;
}

type Seat = Client<{ userData: Player }>;

/** A class of rooms on `scene`. Each puts itself in `rooms`, whose owner calls its `step`. */
export function townRoom(scene: Scene, withVelocity: boolean, rooms: { step(): void }[]) {
  const writer = new Writer(scene, withVelocity);
  const ticksAPatch = scene.run.tick_hz / scene.run.snapshot_hz;
  const cars = scene.cars.length;

  return class TownRoom extends Room<{ state: TownState; client: Seat }> {
    override state = new TownState();
    override maxClients = CLIENTS;
    override autoDispose = false;
    private readonly town = new Town(scene);
    private readonly movers: MoverState[] = [];
    private readonly places = this.town.movers.map(() => ({ x: 0, y: 0, z: 0 }));
    private readonly players: Player[] = [];
    private tick = 0;

    override onCreate(): void {
      // `step` sends the patches, so that each is of a whole tick. With no timestep at all, the
      // library would run a timer of its own.
      this.setTimestep(() => {}, 1000);
      this.patchRate = null;
      this.places.forEach((_, mover) => {
        const state = mover < cars ? new CarState() : new WalkerState();
        (mover < cars ? this.state.cars : this.state.walkers).set(String(mover), state);
        this.movers.push(state);
      });
      this.onMessage(LOOK, (client: Seat, yaw: unknown) => {
        if (typeof yaw === "number" && Number.isFinite(yaw)) client.userData!.input = yaw;
      });
      this.write();
      rooms.push(this);
    }

    override onJoin(client: Seat): void {
      const seat = this.players.length;
      const player = {
        state: new PlayerState(),
        input: 0,
        look: 0,
        eye: this.places[cars + ((seat * WALKER_STRIDE) % scene.walkers.length)]!,
        view: (client.view = new StateView()),
        sees: new Uint8Array(this.movers.length),
      };
      this.state.players.set(client.sessionId, player.state);
      this.players.push((client.userData = player));
    }

    override onLeave(client: Seat): void {
      this.state.players.delete(client.sessionId);
      this.players.splice(this.players.indexOf(client.userData!), 1);
    }

    step(): void {
      for (const player of this.players) player.look = wrap(player.input);
      this.town.step();
      if (++this.tick % ticksAPatch !== 0) return;
      this.write();
      for (const player of this.players) this.updateView(player);
      this.broadcastPatch();
    }

    /** The state is written only when it is about to be sent. */
    private write(): void {
      const { town, movers, places } = this;
      this.state.tick = this.tick & 0xffff;
      for (let at = 0; at < cars; at++) writer.car(town.cars[at]!, movers[at]!, places[at]!);
      for (let at = cars; at < movers.length; at++) {
        writer.walker(town.walkers[at - cars]!, movers[at]!, places[at]!);
      }
      for (const { state, look } of this.players) {
        state.look = Math.round(look / scene.precision.angle_rad);
      }
    }

    private updateView({ eye, view, sees }: Player): void {
      for (let at = 0; at < sees.length; at++) {
        const { x, y, z } = this.places[at]!;
        const reachM = sees[at] ? LEAVE_M : ENTER_M;
        const near = (x - eye.x) ** 2 + (y - eye.y) ** 2 + (z - eye.z) ** 2 <= reachM ** 2 ? 1 : 0;
        if (near === sees[at]) continue;
        sees[at] = near;
        if (near) view.add(this.movers[at]!);
        else view.remove(this.movers[at]!);
      }
    }
  };
}
