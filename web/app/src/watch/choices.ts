import { element } from "../ui/dom";

export type Choice = readonly [value: string, label: string];

const shown = new WeakMap<HTMLSelectElement, string>();

/** Fills a list, and touches only what has changed: a list that is open must not be disturbed. */
export function setChoices(list: HTMLSelectElement, choices: Choice[], value: string): void {
  const json = JSON.stringify(choices);
  if (shown.get(list) !== json) {
    list.replaceChildren(
      ...choices.map(([key, label]) => element("option", { value: key }, label)),
    );
    shown.set(list, json);
  }
  if (list.value !== value) list.value = value;
}
