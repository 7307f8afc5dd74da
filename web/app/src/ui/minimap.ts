import type { AerialPhoto } from "../render/aerial-photo";
import { element } from "./dom";
import "./minimap.css";

/** The map is drawn in units of which its radius is this many. */
const RADIUS = 88;
const CANVAS_PX = 352;

/** A round map about the player, with the way that the camera faces at the top. */
export class Minimap {
  private readonly pen: CanvasRenderingContext2D;
  private x = 0;
  private z = 0;
  private unitsPerM = 1;
  private yaw = 0;

  constructor(
    overlay: HTMLElement,
    private readonly photo: AerialPhoto,
  ) {
    const canvas = element("canvas", { id: "minimap", width: CANVAS_PX, height: CANVAS_PX });
    this.pen = canvas.getContext("2d")!;
    overlay.append(canvas);
  }

  /** Draws the ground within `range` of a point, ready for markers. */
  begin(x: number, z: number, yaw: number, range: number): void {
    const { pen, photo } = this;
    const scale = RADIUS / range;
    [this.x, this.z, this.unitsPerM, this.yaw] = [x, z, scale, yaw];
    pen.resetTransform();
    pen.clearRect(0, 0, CANVAS_PX, CANVAS_PX);
    pen.translate(CANVAS_PX / 2, CANVAS_PX / 2);
    pen.scale(CANVAS_PX / 2 / RADIUS, CANVAS_PX / 2 / RADIUS);
    pen.rotate(yaw + Math.PI);
    pen.drawImage(
      photo.image,
      (photo.x - x) * scale,
      (photo.z - z) * scale,
      photo.span * scale,
      photo.span * scale,
    );
    pen.lineJoin = "round";
  }

  markVehicle(x: number, z: number, yaw: number, color: string): void {
    this.mark(x, z, yaw, color, false, (pen) => pen.rect(-1.8, -3.4, 3.6, 6.8));
  }

  /** A player who is off the map stays on its rim. */
  markPlayer(x: number, z: number, color: string): void {
    this.mark(x, z, 0, color, true, (pen) => pen.arc(0, 0, 4, 0, 2 * Math.PI));
  }

  /** A diamond, which stays on the rim when its place is off the map. */
  markGoal(x: number, z: number, color: string): void {
    this.mark(x, z, Math.PI / 4, color, true, (pen) => pen.rect(-3.2, -3.2, 6.4, 6.4));
  }

  /** An arrowhead, which stays on the rim when its enemy is off the map. */
  markEnemy(x: number, z: number, yaw: number, color: string): void {
    this.mark(x, z, yaw, color, true, (pen) => {
      pen.moveTo(0, 6.5);
      pen.lineTo(5, -4.5);
      pen.lineTo(-5, -4.5);
    });
  }

  /** An upright letter on a tile. One that is `pinned` stays on the rim, smaller. */
  markPlace(x: number, z: number, letter: string, color: string, pinned: boolean): void {
    const [east, south] = [(x - this.x) * this.unitsPerM, (z - this.z) * this.unitsPerM];
    const inwards = Math.min((RADIUS - 10) / Math.hypot(east, south), 1);
    if (inwards < 1 && !pinned) return;
    const { pen } = this;
    pen.save();
    pen.translate(east * inwards, south * inwards);
    pen.rotate(-this.yaw - Math.PI);
    const size = inwards < 1 ? 1.1 : 1.35;
    pen.scale(size, size);
    pen.beginPath();
    pen.roundRect(-7, -7, 14, 14, 3.5);
    pen.fillStyle = "#141c2b";
    pen.fill();
    pen.font = "800 12px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.fillStyle = color;
    pen.fillText(letter, 0, 4.3);
    pen.restore();
  }

  markSpeck(x: number, z: number, color: string): void {
    this.mark(x, z, 0, color, false, (pen) => pen.arc(0, 0, 1.5, 0, 2 * Math.PI));
  }

  markSelf(yaw: number, color: string): void {
    this.mark(this.x, this.z, yaw, color, true, (pen) => {
      pen.moveTo(0, 8);
      pen.lineTo(6, -6);
      pen.lineTo(0, -3);
      pen.lineTo(-6, -6);
    });
  }

  private mark(
    x: number,
    z: number,
    yaw: number,
    color: string,
    important: boolean,
    trace: (pen: CanvasPath) => void,
  ): void {
    const [east, south] = [(x - this.x) * this.unitsPerM, (z - this.z) * this.unitsPerM];
    const inwards = Math.min((RADIUS - 6) / Math.hypot(east, south), 1);
    if (inwards < 1 && !important) return;
    const { pen } = this;
    pen.save();
    pen.translate(east * inwards, south * inwards);
    pen.rotate(-yaw);
    pen.beginPath();
    trace(pen);
    pen.closePath();
    pen.fillStyle = color;
    pen.strokeStyle = important ? "#ffffff" : "#141c2b";
    pen.lineWidth = important ? 3 : 1.5;
    pen.stroke();
    pen.fill();
    pen.restore();
  }
}
