import { type View, view } from "../state/place";
import { Undo } from "./Undo";
import "./Header.css";

export const PURPOSE = "Checks score sheets, and prints your league’s standings";

const VIEWS: [View, string][] = [
  ["check", "Check"],
  ["standings", "Standings"],
  ["scripts", "Scripts"],
];

export function Header() {
  return (
    <header class="masthead">
      <div class="masthead-name">
        <h1>kata</h1>
        <p>{PURPOSE}</p>
      </div>
      <nav aria-label="Views">
        {VIEWS.map(([id, label]) => (
          <button
            key={id}
            type="button"
            aria-current={view.value === id ? "page" : undefined}
            onClick={() => (view.value = id)}
          >
            {label}
          </button>
        ))}
      </nav>
      <Undo />
    </header>
  );
}
