import { useEffect, useRef } from "preact/hooks";

/** For an element that scrolls: keeps what `selector` finds in it in view when `key` changes. The page stays still. */
export function useReveal<Scroller extends HTMLElement>(selector: string, key: unknown) {
  const scroller = useRef<Scroller>(null);
  useEffect(() => {
    const outer = scroller.current?.getBoundingClientRect();
    const inner = scroller.current?.querySelector(selector)?.getBoundingClientRect();
    if (!outer || !inner) return;
    // A heading may stay in view at the top.
    const top = scroller.current?.querySelector(".verdict")?.getBoundingClientRect().bottom ?? outer.top;
    scroller.current?.scrollBy(
      Math.min(inner.left - outer.left, Math.max(0, inner.right - outer.right)),
      Math.min(inner.top - top, Math.max(0, inner.bottom - outer.bottom)),
    );
  }, [selector, key]);
  return scroller;
}
