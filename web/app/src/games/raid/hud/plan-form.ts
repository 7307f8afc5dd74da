import { button, element, setText } from "../../../ui/dom";
import { duration } from "../../../ui/format";
import { type Choice, setChoices } from "../../../watch/choices";
import type { Encounter } from "../encounter";
import type { Moment } from "../moment";
import type { RaidCommand } from "../types";
import { refill, update } from "../../../ui/patch";

const numbered = (labels: string[]): Choice[] => labels.map((label, index) => [`${index}`, label]);

/** What the host chooses for the next pull. It shows what the room says, never what was asked. */
export class PlanForm {
  readonly root: HTMLFieldSetElement;
  private readonly encounter = this.list("encounter", (encounter) => ({ encounter }));
  private readonly strategy = this.list("strategy", (strategy) => ({ strategy }));
  private readonly section = this.list("section", (section) => ({ section }));
  private readonly description = element("p", { id: "encounter-description" });
  private readonly pins = element("div", { id: "choice-pins" });
  private readonly keepSeed = element("input", { id: "keep-seed", type: "checkbox" });

  constructor(
    private readonly encounters: Encounter[],
    private readonly send: (command: RaidCommand) => void,
  ) {
    this.keepSeed.addEventListener("change", () => send({ keep_seed: this.keepSeed.checked }));
    this.root = element(
      "fieldset",
      {},
      element("h2", {}, "Encounter"),
      this.encounter,
      this.description,
      element("label", {}, "Strategy", this.strategy),
      element("label", {}, "Start from", this.section),
      this.pins,
      element(
        "label",
        { className: "check" },
        this.keepSeed,
        "Repeat the last pull's random choices",
      ),
    );
  }

  frame({ room, encounter, pins }: Moment, isHost: boolean): void {
    const strategies = encounter.strategies.map(({ name }) => name);
    const sections = encounter.sections.map(({ name, at }) => `${duration(at)} ${name}`);
    update(this.root, { disabled: !isHost });
    update(this.keepSeed, { checked: room.keep_seed });
    setChoices(
      this.encounter,
      numbered(this.encounters.map(({ name }) => name)),
      `${room.encounter}`,
    );
    setChoices(
      this.strategy,
      numbered(strategies.length > 0 ? strategies : ["None"]),
      `${room.strategy}`,
    );
    setChoices(this.section, numbered(["The beginning", ...sections]), `${room.section}`);
    setText(this.description, encounter.description);

    const pinned = encounter.choices.map((_, at) => [
      ...(pins.find((it) => it.choice === at)?.options ?? []),
    ]);
    refill(this.pins, [room.encounter, pinned], () => [
      ...(pinned.length > 0 ? [element("h2", {}, "Pin random choices")] : []),
      ...pinned.map((options, choice) => this.pinRow(encounter, choice, options)),
    ]);
  }

  private list(name: string, command: (index: number) => RaidCommand): HTMLSelectElement {
    const list = element("select", { id: `pick-${name}`, ariaLabel: name });
    list.addEventListener("change", () => this.send(command(list.selectedIndex)));
    return list;
  }

  /** A click puts an option next in the order, or takes it out. */
  private pinRow({ choices, mechanics }: Encounter, choice: number, pinned: number[]): HTMLElement {
    const [id = "", all = []] = choices[choice] ?? [];
    const buttons = all.map((value, option) => {
      const place = pinned.indexOf(option);
      const options = place < 0 ? [...pinned, option] : pinned.filter((it) => it !== option);
      const title = mechanics.find((it) => it.id === value)?.name ?? "";
      const made = button({ ariaPressed: `${place >= 0}`, title }, `${value}`, () =>
        this.send({ pin: { choice, options } }),
      );
      if (place >= 0) made.prepend(element("sup", {}, `${place + 1}`));
      return made;
    });
    return element(
      "div",
      { className: "pin" },
      element("span", {}, id),
      element("div", {}, ...buttons),
    );
  }
}
