/** Frees a captured mouse while a panel needs it, and then gives it back. */
export class PointerLoan {
  private lender: Element | null = null;

  set(isNeeded: boolean): void {
    if (!isNeeded) return void this.giveBack();
    this.lender ??= document.pointerLockElement;
    if (document.pointerLockElement) document.exitPointerLock();
  }

  /** For when play is over. */
  forget(): void {
    this.lender = null;
  }

  private async giveBack(): Promise<void> {
    const { lender } = this;
    this.lender = null;
    if (document.querySelector("dialog[open]")) return;
    try {
      await lender?.requestPointerLock();
    } catch {
      // Browsers may refuse after Escape. A click on the picture then captures it.
    }
  }
}
