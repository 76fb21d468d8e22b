/**
 * Makes the browser print `html` in place of the page, by whatever way printing is asked for, until the returned
 * function is called. A frame would be cut off where its box ends, so a copy of it waits in the page itself.
 */
export function printInstead(html: string): () => void {
  const sheet = new DOMParser().parseFromString(html, "text/html");
  const ownStyles = [...document.querySelectorAll("style")];
  for (const own of ownStyles) own.media = "screen";

  const style = document.createElement("style");
  style.media = "print";
  style.textContent = `${sheet.querySelector("style")?.textContent ?? ""} .app { display: none } .printed { display: block }`;
  const copy = Object.assign(document.createElement("div"), { className: "printed", hidden: true });
  copy.append(style, ...sheet.body.children);
  document.body.append(copy);

  return () => {
    copy.remove();
    for (const own of ownStyles) own.media = "";
  };
}
