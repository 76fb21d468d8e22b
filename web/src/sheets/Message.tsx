/** A text from the library, in which backticks quote the input. */
export function Message({ text }: { text: string }) {
  const pieces = text.split(/`([^`]+)`/);
  return <>{pieces.map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece))}</>;
}

/** A message that starts with a capital, if it starts with a plain word and not with input such as `a.csv`. */
export function Sentence({ text }: { text: string }) {
  return <Message text={text.replace(/^[a-z](?=[a-z]*([ ,;:]|$))/, (letter) => letter.toUpperCase())} />;
}
