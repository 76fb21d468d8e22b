import { Button } from "../Button";
import { yours } from "../state/place";
import { mayKeep } from "../storage/consent";
import { forget, hasVersion1, saveEverything } from "../storage/sync";
import { isConsentPutOff } from "./Banners";
import "./Footer.css";

export function Footer() {
  const ask = () => {
    if (
      confirm(
        "Forget the files, changes and settings that this page keeps, in every tab? Your own copies are not touched.",
      )
    ) {
      void forget();
    }
  };
  return (
    <footer class="footer">
      <p>Your files stay in this {mayKeep.value ? "browser" : "tab, until it closes"}. Nothing is uploaded.</p>
      {!mayKeep.value && hasVersion1.value && (
        <p>What an earlier version of this page kept stays in this browser, until you forget everything.</p>
      )}
      {!mayKeep.value && isConsentPutOff.value && (
        <Button kind="link" label="Keep them for longer" onClick={() => (isConsentPutOff.value = false)} />
      )}
      {yours.changes.value.size > 0 && (
        <Button
          kind="link"
          label="Save everything"
          title="As one file, which you can drop here again"
          onClick={saveEverything}
        />
      )}
      <Button kind="link" label="Forget everything" onClick={ask} />
    </footer>
  );
}
