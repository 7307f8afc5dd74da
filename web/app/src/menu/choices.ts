import { element } from "../ui/dom";

/** The options of a list, each shown by its value. */
export function choices(names: string[]): HTMLOptionElement[] {
  return names.map((name) => element("option", { value: name }, name));
}
