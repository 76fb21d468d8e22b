/** A text from the library, in which backticks quote the input. */
export function Message({ text }: { text: string }) {
  const pieces = text.split(/`([^`]+)`/);
  return <>{pieces.map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece))}</>;
}

/** A message that starts with a capital, unless it starts with quoted input. */
export function Sentence({ text }: { text: string }) {
  return <Message text={text.charAt(0).toUpperCase() + text.slice(1)} />;
}
