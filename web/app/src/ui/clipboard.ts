/** Copies a field's text, and says whether that worked. If not, the text is left selected. */
export async function copyFrom(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP, as on a LAN, has no clipboard API.
    field.select();
    return document.execCommand("copy");
  }
}
