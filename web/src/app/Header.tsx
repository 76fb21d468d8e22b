import { type View, view } from "../state/place";
import "./Header.css";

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
        <p>Finds the slips in score sheets</p>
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
    </header>
  );
}
