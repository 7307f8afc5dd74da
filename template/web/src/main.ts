// The page: it joins a room, has the kit draw it, and adds the HUD and the sound.
// The rules are in ../../src/lib.rs, and ../generated is made from them.
import { type KitEvent, KitView } from "@tickhost/kit";
import {
  Account,
  Client,
  homeServer,
  Lobby,
  messageOf,
  startQuery,
  type Vector,
  watchBuild,
} from "@tickhost/sdk";
import { Vector3 } from "three";
import init, { Session } from "../generated/tickhost.js";
import type { Entity, Input, JobEntity, Press } from "../generated/types";

interface Removals {
  entity: Entity;
  input: Input;
  press: Press;
  command: "go";
  event: KitEvent;
  message: unknown;
}

declare global {
  interface Window {
    /** For the console and for tests. Try `game.client.stats()`. */
    game: { client: Client<Removals> };
  }
}

const TASKS: Record<JobEntity["phase"], string> = {
  loading: "Carry the furniture to the truck",
  leaving: "The truck is leaving. Hold on!",
  paid: "Paid! On to the next job",
};

// An exported page may name its server and its first query: see `tickhost export --help`.
const query = startQuery(["room", "token", "spectate"]);
const spectate = query.get("spectate") === "1";

let audio: AudioContext | undefined;

async function main(): Promise<void> {
  await init();
  const client = await connect();
  window.game = { client };

  const view = new KitView(client, document.querySelector("canvas")!);
  if (query.has("seat")) view.follow(Number(query.get("seat")));
  byId("keys").hidden = spectate;
  view.onPress((code) => {
    // A browser allows sound only after a key or a click.
    void (audio ??= new AudioContext()).resume();
    if (code === "KeyG" || code === "PadY") client.command("go");
  });
  view.onFrame((entities) => {
    for (const entity of entities.values()) {
      if (entity.kind === "job") showJob(entity);
    }
  });

  client.on("event", ({ event }) => {
    if (typeof event === "object" && "impact" in event) thud(event.impact, view.camera.position);
  });
  client.on("welcome", () => show("notice", ""));
  client.on("reconnecting", () => show("notice", "Reconnecting…"));
  client.on("resumed", () => show("notice", ""));
  client.on("closed", ({ reason }) => show("notice", `${reason}\nReload the page to join again.`));
}

/**
 * Joins `?room=ID&token=JOIN`, or else any room. `?spectate=1&seat=N` watches it with no seat, as
 * the links of /admin ask. `?rtt=150&loss=0.05` simulates a bad link.
 */
async function connect(): Promise<Client<Removals>> {
  const [room, joinToken] = [query.get("room") ?? undefined, query.get("token") ?? undefined];
  const lobby = new Lobby(homeServer());
  const client = new Client<Removals>({
    url: room || joinToken ? lobby.roomUrl(room, joinToken) : await lobby.anyRoomUrl(),
    Session,
    spectate,
    // A sign-in comes back to the page as `#access_token=JWT`. With none, the player is a guest.
    token: new Account().token,
  });
  const amount = (name: string): number => Math.max(Number(query.get(name)) || 0, 0);
  client.setLink({ rttMs: amount("rtt"), jitterMs: amount("jitter"), loss: amount("loss") });
  // Otherwise the server would keep the seat for a while, as it does after a drop.
  // Firefox needs the first event, and phones the second.
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, () => client.close());
  return client;
}

function showJob(job: JobEntity): void {
  const seconds = Math.ceil(job.seconds);
  byId("job").hidden = false;
  byId("clock").classList.toggle("late", job.phase === "loading" && seconds <= 15);
  show("clock", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  show("task", TASKS[job.phase]);
  show("load", `${job.loaded} of ${job.pieces} loaded, worth $${job.pay}`);
  show("money", `$${job.money} from ${job.jobs} ${job.jobs === 1 ? "job" : "jobs"}`);
}

/** Plays a falling tone, which is louder and deeper for a harder impact. */
function thud({ pos, impulse }: { pos: Vector; impulse: number }, ear: Vector3): void {
  if (audio?.state !== "running") return;
  const force = Math.min(Math.sqrt(impulse / 300), 1);
  const nearness = Math.min(8 / ear.distanceTo(new Vector3(...pos)), 1);
  const [start, end] = [audio.currentTime, audio.currentTime + 0.1 + 0.2 * force];

  const tone = new OscillatorNode(audio, { type: "triangle" });
  tone.frequency.setValueAtTime(220 - 120 * force, start).exponentialRampToValueAtTime(40, end);
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.5 * force * nearness, start).exponentialRampToValueAtTime(1e-3, end);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(end);
}

function byId(id: string): HTMLElement {
  return document.getElementById(id)!;
}

/** Sets an element's text. An empty panel is hidden. */
function show(id: string, text: string): void {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

// Under `cargo run -- dev`, saving a file reloads the page or shows what is wrong.
watchBuild((error) => show("build-error", error ?? ""));
main().catch((error: unknown) => show("notice", messageOf(error)));
