/** Brings an element into view once the page has been drawn again. On a wide screen it usually is there already. */
export function reveal(selector: string, andThen?: "focus"): void {
  requestAnimationFrame(() => {
    requestAnimationFrame(() => {
      const element = document.querySelector<HTMLElement>(selector);
      element?.closest("details")?.setAttribute("open", "");
      element?.scrollIntoView({ block: "nearest" });
      if (andThen) element?.focus();
    });
  });
}
