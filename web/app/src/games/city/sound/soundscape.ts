import type { Vector } from "@tickhost/sdk";
import type { Camera } from "three";
import { easing } from "../../../math";
import { alarmOf } from "../clock";
import type { Happening } from "../happenings";
import type { Entities, Vehicle } from "../types";
import { bang, BANGS, type Sound } from "./bangs";
import { buildAlarm, buildRain, type Drone, DRONES, type Tuner } from "./drones";
import { doppler, hear, loudest } from "./hearing";
import { Hinges } from "./hinges";
import { type Output, Speaker } from "./speaker";
import { Voice } from "./voice";

const MOST_BANGS = 16;
const RAIN_GAIN = 0.14;
const ALARM = { gain: 0.22, range: 450 };
/** One frame may bring no time, but this long without any is a pause. */
const PAUSE_MS = 150;

interface Playing {
  voice: Voice;
  tune: Tuner;
  distance: number;
  recedingMS: number;
}

/** What the camera hears: the nearest few of each kind of sound, the events, an alarm and the rain. */
export class Soundscape {
  private readonly speaker: Speaker;
  private readonly playing = new Map(DRONES.map((it) => [it, new Map<Vehicle, Playing>()]));
  private readonly hinges = new Hinges();
  private rain: Voice | undefined;
  private alarm: Voice | undefined;
  /** When each event's sound is over. */
  private bangEnds: number[] = [];
  private movedMs = 0;

  constructor(
    private readonly camera: Camera,
    signal: AbortSignal,
  ) {
    this.speaker = new Speaker(signal);
  }

  play(happening: Happening): void {
    const { output } = this.speaker;
    const heard = hear(this.camera, happening.pos, BANGS[happening.name].range);
    if (!output || heard.gain === 0) return;
    const now = output.context.currentTime;
    this.bangEnds = this.bangEnds.filter((end) => end > now);
    // A blast is heard over any number of tumbling crates.
    if (this.bangEnds.length >= MOST_BANGS * (happening.name === "blast" ? 2 : 1)) return;
    this.bangEnds.push(now + bang(new Voice(output), happening, heard));
  }

  /** Plays a sound that comes from nowhere in the world. */
  cue(name: Sound): void {
    const { output } = this.speaker;
    const heard = { gain: 1, pan: 0, distance: 0 };
    if (output) bang(new Voice(output), { name, pos: [0, 0, 0], force: 1 }, heard);
  }

  wipe(): void {
    this.hinges.wipe();
  }

  /** Call once a frame, after the camera has moved. `rain` is from 0 to 1. */
  follow(entities: Entities, dtS: number, rain: number): void {
    for (const happening of this.hinges.watch(entities)) this.play(happening);
    const { output } = this.speaker;
    if (!output) return;
    if (dtS > 0) this.movedMs = performance.now();
    const isPaused = performance.now() - this.movedMs > PAUSE_MS;
    if (dtS === 0 && !isPaused) return;
    const vehicles = isPaused ? [] : [...entities.values()].filter((it) => it.kind === "vehicle");
    for (const drone of DRONES) this.voice(drone, vehicles.filter(drone.sounds), output, dtS);
    this.pour(isPaused ? 0 : rain, output);
    this.ring(isPaused ? undefined : alarmOf(entities), output);
  }

  private ring(pos: Vector | undefined, output: Output): void {
    if (!pos) {
      this.alarm?.fadeOut();
      this.alarm = undefined;
      return;
    }
    if (!this.alarm) buildAlarm((this.alarm = new Voice(output)));
    const { gain, pan } = hear(this.camera, pos, ALARM.range);
    this.alarm.place(Math.sqrt(gain) * ALARM.gain, pan);
  }

  private voice(drone: Drone, vehicles: Vehicle[], output: Output, dtS: number): void {
    const playing = this.playing.get(drone)!;
    const heard = loudest(this.camera, vehicles, drone.range, drone.most);
    for (const [vehicle, { voice }] of playing) {
      if (heard.some(({ source }) => source === vehicle)) continue;
      voice.fadeOut();
      playing.delete(vehicle);
    }
    for (const { source, gain, pan, distance } of heard) {
      let it = playing.get(source);
      if (!it) {
        const voice = new Voice(output);
        it = { voice, tune: drone.build(voice, source), distance, recedingMS: 0 };
        playing.set(source, it);
      }
      it.recedingMS += ((distance - it.distance) / dtS - it.recedingMS) * easing(6, dtS);
      it.distance = distance;
      it.voice.place(gain * it.tune(source, doppler(it.recedingMS)), pan);
    }
  }

  private pour(rain: number, output: Output): void {
    if (rain === 0) {
      this.rain?.fadeOut();
      this.rain = undefined;
      return;
    }
    if (!this.rain) buildRain((this.rain = new Voice(output)));
    this.rain.place(rain * RAIN_GAIN, 0);
  }
}
