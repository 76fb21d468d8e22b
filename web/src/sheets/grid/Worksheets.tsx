import type { Finding, ShownTab } from "../../engine/protocol";
import { Sign } from "../Sign";
import { useReveal } from "../useReveal";
import "./Worksheets.css";

interface Props {
  tabs: ShownTab[];
  findings: readonly Finding[];
  shown: number;
  onShow: (tab: number) => void;
}

export function Worksheets({ tabs, findings, shown, onShow }: Props) {
  const strip = useReveal<HTMLElement>("[aria-current=true]", shown);
  return (
    <nav ref={strip} class="worksheets" aria-label="Worksheets">
      {tabs.map(({ name }, index) => {
        const own = findings.filter(({ cells }) => cells[0]?.tab === index);
        const worst = (["error", "question", "warning"] as const).find((kind) =>
          own.some((finding) => finding.kind === kind),
        );
        return (
          <button
            key={index}
            type="button"
            aria-current={index === shown}
            onClick={() => {
              onShow(index);
            }}
          >
            {name}
            {worst && <Sign kind={worst} />}
          </button>
        );
      })}
    </nav>
  );
}
