import { useState } from "preact/hooks";
import { useAnswer } from "../state/useAnswer";
import { Message } from "./Message";
import "./Explanation.css";

/** What a code means, folded away. */
export function Explanation({ code }: { code: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      class="explanation"
      onToggle={(event) => {
        setOpen(event.currentTarget.open);
      }}
    >
      <summary>More about this</summary>
      {isOpen && <Page code={code} />}
    </details>
  );
}

function Page({ code }: { code: string }) {
  const { reply: paragraphs } = useAnswer("explain", { code });
  return (
    <div class="explanation-page">
      {paragraphs?.map((text) => (
        <p key={text}>
          <Message text={text} />
        </p>
      ))}
    </div>
  );
}
