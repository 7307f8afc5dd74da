import { button } from "../../../ui/dom";
import type { CityCommand } from "../types";

export type Send = (command: CityCommand) => void;

/**
 * A button that keeps the focus, by its `name`, when its panel is made again. With nothing to do it
 * is greyed but can still be focused, so that a key that is held down does not press another.
 */
export function control(
  name: string,
  label: string,
  act: (() => unknown) | undefined,
): HTMLButtonElement {
  return button({ name, ariaDisabled: act ? null : "true" }, label, () => act?.());
}
