import type { ButtonHTMLAttributes, ComponentChildren } from "preact";

interface Props extends Pick<ButtonHTMLAttributes, "disabled" | "title" | "aria-label" | "aria-disabled"> {
  label: ComponentChildren;
  kind?: "primary" | "quiet" | "link";
  onClick: () => unknown;
}

export function Button({ label, kind, onClick, ...attributes }: Props) {
  return (
    <button
      type="button"
      class={kind === "link" ? kind : `button ${kind ?? ""}`}
      onClick={() => void onClick()}
      {...attributes}
    >
      {label}
    </button>
  );
}
