import type { Stage } from "@tickhost/kit/page";
import type { Watchable } from "@tickhost/sdk";
import {
  BufferGeometry,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  MeshLambertMaterial,
  OctahedronGeometry,
  Vector3,
} from "three";
import { ChaseCamera } from "../../render/chase-camera";
import { overlook } from "../../render/free-camera";
import { Instances } from "../../render/instances";
import { element } from "../../ui/dom";
import { NameTags } from "../../ui/name-tags";
import type { GameView, ViewFrame } from "../game";
import "./plain.css";

const BACKGROUND = "#1b2740";
const CELL_M = 5;
const CELLS = 80;
const OPEN_AIR = { distance: (_from: Vector3, _direction: Vector3, reach: number) => reach };
const pose = new Matrix4();
const point = new Vector3();

const at = (x: number, z: number) => new Vector3(x * CELL_M, 0, z * CELL_M);

/** Each edge is a line of its own: software renderers lose a long line that passes the camera. */
function grid(): LineSegments {
  const ends: Vector3[] = [];
  for (let x = -CELLS / 2; x < CELLS / 2; x++) {
    for (let z = -CELLS / 2; z < CELLS / 2; z++)
      ends.push(at(x, z), at(x + 1, z), at(x, z), at(x, z + 1));
  }
  const material = new LineBasicMaterial({ color: "#46587c" });
  return new LineSegments(new BufferGeometry().setFromPoints(ends), material);
}

/** Any game, from its schema alone: a grid, and a marker for each entity that has a `pos`. */
export class PlainView implements GameView {
  private readonly grid = grid();
  private readonly subject = { pivot: new Vector3(), yaw: 0, distance: 14, rideSpeed: 0 };
  private readonly colors = new Map<string, Color>();
  private readonly legend = element("p");
  private readonly markers: Instances;
  private readonly chase: ChaseCamera;
  private readonly tags: NameTags;

  /** `why` tells the user why the game's own view is not there. */
  constructor(
    private readonly source: Watchable,
    private readonly stage: Stage,
    overlay: HTMLElement,
    why: string,
  ) {
    const { scene, camera } = stage;
    const sun = new DirectionalLight("#ffffff", 2);
    sun.position.set(0.6, 1, -0.4);
    scene.background = new Color(BACKGROUND);
    scene.fog = new Fog(BACKGROUND, 40, (CELL_M * CELLS) / 2);
    scene.add(this.grid, sun, new HemisphereLight("#ffffff", "#555f77", 1.4));
    const paint = new MeshLambertMaterial({ fog: false });
    this.markers = new Instances(scene, new OctahedronGeometry(0.6), paint);
    this.chase = new ChaseCamera(camera, OPEN_AIR);
    this.tags = new NameTags(overlay, camera);
    overlook(camera, [0, 0, 0]);
    const [title, text] = [element("h2", {}, "Plain view"), element("small", {}, why)];
    overlay.append(element("div", { id: "plain", className: "panel" }, title, text, this.legend));
  }

  frame({ entities, freeCamera, look, dtS }: ViewFrame): void {
    const { source, subject, markers, tags } = this;
    const followed = source.locate(source.focus);
    if (!freeCamera && followed) {
      subject.pivot.fromArray(followed).y += 1;
      this.chase.follow(subject, look, dtS);
    }
    this.grid.position.copy(this.stage.camera.position).setY(0);
    this.grid.position.divideScalar(CELL_M).round().multiplyScalar(CELL_M);
    markers.clear();
    for (const { id, kind } of entities.values()) {
      const pos = source.locate(id);
      if (!pos) continue;
      const color = this.colorOf(kind);
      markers.add(pose.makeTranslation(...pos), color);
      const name = id === source.focus ? source.names.get(source.seat ?? -1) : undefined;
      if (name) tags.place(id, name, color.getStyle(), point.fromArray(pos).setY(pos[1] + 0.9));
    }
    tags.sweep();
  }

  private colorOf(kind: string): Color {
    let color = this.colors.get(kind);
    if (!color) {
      color = new Color().setHSL((0.08 + this.colors.size * 0.38) % 1, 0.9, 0.42);
      this.colors.set(kind, color);
      const key = this.legend.appendChild(element("span", {}, kind));
      key.style.setProperty("--kind", color.getStyle());
    }
    return color;
  }
}
