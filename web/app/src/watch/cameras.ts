import type { Held, Look } from "@tickhost/kit/page";
import type { Vector, Watchable } from "@tickhost/sdk";
import type { Camera } from "three";
import { FreeCamera, overlook } from "../render/free-camera";
import { element } from "../ui/dom";
import { setChoices } from "./choices";

const FREE = "free";

/** The choice between following a player and flying. With nobody to follow, it flies. */
export class Cameras {
  readonly controls = element("select", { id: "camera", ariaLabel: "Camera", title: "Camera (C)" });
  private readonly flyer: FreeCamera;
  private free = false;

  constructor(
    private readonly source: Watchable,
    private readonly camera: Camera,
  ) {
    this.flyer = new FreeCamera(camera);
    this.controls.addEventListener("change", () => {
      this.free = this.controls.value === FREE;
      if (!this.free) source.follow(Number(this.controls.value));
    });
  }

  /** The seat that the camera follows. */
  get seat(): number | undefined {
    return this.free ? undefined : this.source.seat;
  }

  toggle(): void {
    this.free = !this.free;
  }

  followNext(): void {
    const seats = this.seats();
    const next = seats[(seats.indexOf(this.seat ?? -1) + 1) % seats.length];
    if (next === undefined) return;
    this.source.follow(next);
    this.free = false;
  }

  flyTo(point: Vector): void {
    this.free = true;
    overlook(this.camera, point);
  }

  /** Moves the free camera and gives it, if it is the one in use. */
  frame(held: Held, look: Look, dtS: number): FreeCamera | undefined {
    const { source, seat } = this;
    const choices = this.seats().map((it) => [`${it}`, `Follow ${source.names.get(it)}`] as const);
    setChoices(this.controls, [...choices, [FREE, "Free camera"]], `${seat ?? FREE}`);
    const flyer = seat === undefined ? this.flyer : undefined;
    flyer?.fly(held, look, dtS);
    source.roam(flyer?.position.toArray());
    return flyer;
  }

  private seats(): number[] {
    return [...this.source.names.keys()].toSorted((a, b) => a - b);
  }
}
