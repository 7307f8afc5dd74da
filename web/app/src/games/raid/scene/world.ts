import type { Stage } from "@tickhost/kit/page";
import { Color } from "three";
import type { ViewFrame } from "../../game";
import type { Encounter } from "../encounter";
import { DamageNumbers } from "../hud/damage-numbers";
import { Signs } from "../hud/signs";
import type { Moment } from "../moment";
import { type Telegraph, telegraphOf } from "../telegraph";
import type { Raid, Slot } from "../types";
import { drawAreas } from "./areas";
import { Arena } from "./arena";
import { Backdrop } from "./backdrop";
import { lookOf } from "./boss-model";
import type { Brushes } from "./brushes";
import { Decals } from "./decals";
import { Figures } from "./figures";
import { Flashes } from "./flashes";
import { Links } from "./links";
import { drawStatuses } from "./marches";
import type { Extent } from "./outline";
import { discard } from "./parts";

const PLAIN_SKY = new Color("#0d1124");

/** All that has a place in the arena. */
export class World {
  private readonly brushes: Brushes;
  private readonly figures = new Figures();
  private readonly flashes = new Flashes();
  private readonly numbers: DamageNumbers;
  private scenery: [Arena, Backdrop] | undefined;
  private telegraphs: Telegraph[] = [];
  private warps: number | undefined;

  constructor(
    private readonly stage: Stage,
    overlay: HTMLElement,
  ) {
    const signs = new Signs(overlay, stage.camera);
    this.brushes = { decals: new Decals(), links: new Links(), signs };
    this.numbers = new DamageNumbers(signs.layer, stage.camera);
    stage.scene.add(this.brushes.decals, this.brushes.links, this.figures);
  }

  /** Replaces the last encounter's scenery, and says where the new floor is. */
  build(encounter: Encounter): Extent {
    const { scene, quality } = this.stage;
    this.scenery?.forEach(discard);
    this.scenery?.[1].sky.dispose();
    this.figures.forgetBosses();
    const arena = new Arena(encounter, quality);
    const backdrop = new Backdrop(arena.extent, lookOf(encounter, 0).glow);
    this.scenery = [arena, backdrop];
    // A picture that covers the window costs software rendering dearly.
    scene.add(arena, backdrop).background = quality === "low" ? PLAIN_SKY : backdrop.sky;
    this.brushes.decals.layOn(arena);
    this.telegraphs = encounter.mechanics.map((it) => telegraphOf(it, encounter));
    return arena.extent;
  }

  /** `culprit` is a raider whom a review points at. */
  draw(moment: Moment, frame: ViewFrame<Raid>, culprit: Slot | undefined): void {
    const { brushes, flashes, numbers, telegraphs } = this;
    const { room } = moment;
    const dtS = room.paused ? 0 : frame.gameDtS;
    const cut = frame.cut || room.warps !== this.warps;
    this.warps = room.warps;
    if (cut) [flashes, numbers].forEach((it) => it.wipe());
    for (const { entity, event } of frame.events) {
      const telegraph = telegraphs[event.burst?.mechanic ?? -1];
      if (event.burst && telegraph) flashes.add(event.burst, telegraph);
      if (event.damage) numbers.add(entity, event.damage.amount);
    }

    brushes.decals.begin(room.time);
    brushes.links.begin();
    drawAreas(moment, telegraphs, brushes);
    for (const raider of moment.raiders.values()) {
      drawStatuses(raider, moment, brushes);
      if (raider.slot !== culprit) continue;
      brushes.signs.addOver(raider.id, { icon: "hit", color: "#ffc53d", large: true });
    }
    flashes.draw(brushes.decals, dtS);
    this.figures.draw(moment, brushes, dtS, cut);
    brushes.signs.show();
    numbers.draw(moment, dtS);
  }
}
