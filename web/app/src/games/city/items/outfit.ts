import { element, setText } from "../../../ui/dom";
import { refill, setShare, update } from "../../../ui/patch";
import type { GameContext } from "../../game";
import { Hotbar } from "../hud/hotbar";
import { badgesOf, workOf } from "../hud/standing";
import type { Contents } from "../panels/choices";
import { Panels } from "../panels/panels";
import type { Belongings, City, CityCommand, Entities, Player } from "../types";
import { commandFor } from "./keys";
import type { Names } from "./names";
import { belongingsOf, dollars, type Slots, slotsOf } from "./stacks";
import "../hud/belongings.css";

/** What a player has, on the screen: the hotbar, the purse, the panels and badges. */
export class Outfit {
  private readonly hotbar = new Hotbar();
  private readonly purse = element("b", { id: "purse", hidden: true });
  private readonly badges = element("div", { id: "badges" });
  private readonly workLabel = element("span");
  private readonly work = element(
    "div",
    { id: "work", className: "panel", role: "progressbar", hidden: true },
    this.workLabel,
    element("i"),
  );
  private readonly panels: Panels;
  private slots: Slots = [];

  /** `wanted` goes under the purse, and `below` under the badges. */
  constructor(
    private readonly context: GameContext<City>,
    private readonly names: Names,
    wanted: HTMLElement,
    below: HTMLElement[],
  ) {
    const { stage, overlay, signal } = context;
    this.panels = new Panels(stage.canvas, (command) => this.send(command), signal);
    const standing = element("div", { id: "standing" }, this.purse, wanted, this.badges, ...below);
    overlay.append(this.hotbar.node, this.work, standing, this.panels.node);
  }

  get panelOpen(): boolean {
    return this.panels.isOpen;
  }

  /** Takes a press that the game's input has no use for. `slot` is the chosen one. */
  press(code: string, slot: number): void {
    if (this.panelOpen) return this.panels.press(code);
    if (code === "PadDown") return this.panels.openInventory();
    const command = commandFor(code, this.slots, slot);
    if (command) this.send(command);
  }

  /** `slot` is the one that is chosen on this page, which a watcher's has no say in. */
  show(player: Player | undefined, entities: Entities, slot: number): void {
    const { source, devices } = this.context;
    const own = player && belongingsOf(player.id, entities);
    this.slots = own ? slotsOf(own.stacks, this.names.catalogue) : [];
    const holds = player?.hand ? this.names.catalogue.item(player.hand) : undefined;
    const seated = player?.stance === "seated" ? { holds } : undefined;
    if (source.controls) this.hotbar.show(this.slots, slot, devices, seated);
    else this.hotbar.show(this.slots, own?.slot ?? 0, undefined, seated);
    update(this.purse, { hidden: !own, textContent: dollars(own?.cash ?? 0) });

    const badges = player ? badgesOf(player, entities, source.tickHz) : [];
    refill(this.badges, badges, () =>
      badges.map(({ sort, text }) => element("span", { className: `tag ${sort}` }, text)),
    );
    const work = player && workOf(player, entities, source.tickHz);
    update(this.work, { hidden: !work, ariaValueNow: `${Math.round((work?.share ?? 0) * 100)}` });
    setText(this.workLabel, work?.label ?? "");
    setShare(this.work, work?.share ?? 0);

    const canAct = own && source.controls && player.status === "awake";
    this.panels.show(canAct ? this.contentsOf(own, entities) : undefined);
  }

  private contentsOf(own: Belongings, entities: Entities): Contents {
    const { panel, open, cash, bank } = own;
    const { catalogue } = this.names;
    const opened = entities.get(open);
    const theirs = slotsOf(own.open_stacks, catalogue);
    const prices =
      opened?.kind === "station" ? theirs.map((_, slot) => catalogue.price(opened, slot)) : [];
    const name = this.names.of(opened) ?? "Inventory";
    const title = panel === "trunk" || panel === "pockets" ? `${name}: ${panel}` : name;
    return { panel, open, cash, bank, title, own: this.slots, theirs, prices };
  }

  private send(command: CityCommand): void {
    this.context.source.controls?.command(command);
  }
}
