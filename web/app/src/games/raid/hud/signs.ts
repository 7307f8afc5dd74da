import type { Vector } from "@tickhost/sdk";
import { type Camera, Vector3 } from "three";
import { element } from "../../../ui/dom";
import { icon, type IconName } from "./icons";
import { refill, setShare, tinted, update } from "../../../ui/patch";
import "./signs.css";

/** A name gives way to its short form when another is this near, in pixels. */
const CROWD = { x: 58, y: 18 };
const projected = new Vector3();

/** A marker that hangs in the arena. */
export interface Sign {
  icon: IconName;
  color: string;
  text?: string;
  /** How near it is to resolving. */
  share?: number | undefined;
  large?: boolean;
}

export interface Tag {
  name: string;
  short: string;
  color: string;
  rank: "self" | "player" | "bot" | "boss";
  isDead?: boolean;
}

interface Post {
  at?: Vector;
  tag?: Tag;
  signs: Sign[];
}

/** Where a point is in the window, unless it is behind the camera. */
export function onScreen(at: Vector, camera: Camera): { x: number; y: number } | undefined {
  const { x, y, z } = projected.set(...at).project(camera);
  return Math.abs(z) > 1
    ? undefined
    : { x: ((1 + x) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2 };
}

/** Names and markers. In each frame, add them all and then {@link show}. */
export class Signs {
  readonly layer = element("div", { id: "raid-signs" });
  private readonly posts = new Map<number | string, Post>();
  private readonly shown = new Map<number | string, HTMLElement>();

  constructor(
    overlay: HTMLElement,
    private readonly camera: Camera,
  ) {
    overlay.prepend(this.layer);
  }

  /** Names an entity, and says where its signs go. */
  tag(id: number, at: Vector, tag: Tag): void {
    Object.assign(this.post(id), { at, tag });
  }

  addOver(id: number, sign: Sign): void {
    this.join(this.post(id), sign);
  }

  /** Signs with one key stand side by side. */
  add(key: string, at: Vector, sign: Sign): void {
    this.join(Object.assign(this.post(key), { at }), sign);
  }

  show(): void {
    const placed = [...this.posts].flatMap(([key, post]) => {
      const point = post.at && onScreen(post.at, this.camera);
      return point ? [{ key, post, ...point }] : [];
    });
    for (const [key, holder] of this.shown) {
      if (placed.some((it) => it.key === key)) continue;
      holder.remove();
      this.shown.delete(key);
    }
    for (const { key, post, x, y } of placed) {
      const holder =
        this.shown.get(key) ??
        this.layer.appendChild(element("div", {}, element("div"), element("b")));
      this.shown.set(key, holder);
      const isCrowded = placed.some(
        (it) =>
          it.post.tag &&
          it.key !== key &&
          Math.abs(it.x - x) < CROWD.x &&
          Math.abs(it.y - y) < CROWD.y,
      );
      fill(holder, post, isCrowded);
      holder.style.transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) translate(-50%, -100%)`;
    }
    this.posts.clear();
  }

  private post(key: number | string): Post {
    const post = this.posts.get(key) ?? { signs: [] };
    this.posts.set(key, post);
    return post;
  }

  /** Copies of one mechanic would all say the same. The one that comes last is the soonest. */
  private join(post: Post, sign: Sign): void {
    const others = post.signs.filter((it) => it.icon !== sign.icon || it.text !== sign.text);
    post.signs = [...others, sign];
  }
}

function fill(holder: HTMLElement, { tag, signs }: Post, isCrowded: boolean): void {
  const [row, label] = holder.children as unknown as [HTMLElement, HTMLElement];
  const classes = [
    "post",
    tag?.rank ?? "spot",
    tag?.isDead && "dead",
    signs.length > 0 && "marked",
  ];
  update(holder, { className: classes.filter(Boolean).join(" ") });
  const looks = signs.map((it) => [it.icon, it.color, it.text, it.large]);
  refill(row, looks, () => signs.map(signElement));
  signs.forEach(({ share = 0 }, index) => setShare(row.children[index] as HTMLElement, share));
  const name = tag && isCrowded && tag.rank !== "self" ? tag.short : tag?.name;
  refill(label, [name, tag?.color, tag?.isDead], () => {
    tinted(label, tag?.color ?? "");
    return name ? [...(tag?.isDead ? [icon("death")] : []), name] : [];
  });
}

function signElement({ icon: name, color, text, large }: Sign): HTMLElement {
  const disc = element("i", {}, name === "number" ? (text ?? "") : icon(name));
  const sign = element("span", { className: large ? "sign large" : "sign" }, disc);
  if (text && name !== "number") sign.append(element("span", {}, text));
  sign.dataset.sign = name;
  return tinted(sign, color);
}
