import { useState } from "preact/hooks";
import { useAnswer } from "../state/useAnswer";
import { Message } from "./Message";
import "./Explanation.css";

/** The `kata explain` page of a code. It is folded, since it holds command lines. */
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
      {paragraphs?.map(({ kind, text }, index) =>
        kind === "example" ? (
          <pre key={index} tabIndex={0}>
            {text}
          </pre>
        ) : (
          <p key={index}>
            <Message text={text} />
          </p>
        ),
      )}
      <code class="soft">{code}</code>
    </div>
  );
}
