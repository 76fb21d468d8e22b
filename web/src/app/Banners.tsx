import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Button } from "../Button";
import { counted } from "../sheets/wording";
import type { SheetFile } from "../state/file";
import { openWorkspace, view, workspace, yours } from "../state/place";
import { results } from "../state/results";
import { isOlderFuller, replaceOlder, versions } from "../state/versions";
import { agreeToKeep, mayKeep } from "../storage/consent";
import { hasFailed, isAtRisk, saveEverything } from "../storage/sync";
import "./Banners.css";

/** Whether the user has put off the question of keeping their work. */
export const isConsentPutOff = signal(false);

/** What stays true until the user does something about it, above every view. */
export function Banners() {
  const asksConsent = !mayKeep.value && !isConsentPutOff.value && yours.changes.value.size > 0;
  return (
    <>
      {workspace.value !== yours && view.value !== "start" && <Example />}
      {asksConsent && (
        <Banner text="Your work will be gone when this tab closes unless you let kata keep it, but in this browser any other page that you open from your disk could then read it.">
          <Button label="Keep my work" kind="primary" onClick={agreeToKeep} />
          <Button label="Not now" onClick={() => (isConsentPutOff.value = true)} />
        </Banner>
      )}
      {hasFailed.value && isAtRisk.value && (
        <Banner text="This browser is not keeping your work: its storage is full or turned off. Save it before you close this tab.">
          <Button label="Save everything" kind="primary" onClick={saveEverything} />
        </Banner>
      )}
      <Versions />
    </>
  );
}

function Banner({ text, isCalm = false, children }: { text: string; isCalm?: boolean; children: ComponentChildren }) {
  return (
    <div class={isCalm ? "banner is-calm" : "banner"} role={isCalm ? undefined : "alert"}>
      <p>{text}</p>
      {children}
    </div>
  );
}

function Example() {
  const example = workspace.value;
  const changes = [...example.changes.value.values()];
  return (
    <Banner isCalm text="This is an example. Your own files and rules are kept apart from it.">
      {changes.length > 0 && (
        <Button label="Reset the example" onClick={() => example.change("reset the example", { remove: changes })} />
      )}
      {yours.files.value.length > 0 && (
        <Button
          label="Back to your files"
          onClick={() => {
            openWorkspace(yours);
          }}
        />
      )}
    </Banner>
  );
}

function Versions() {
  const pair = versions.value;
  if (!pair) return null;
  const { older, newer, shareNight } = pair;
  const named = ({ name }: SheetFile) => {
    const entries = results.value.get(name)?.reading.entries;
    return entries ? `${name} (${counted(entries, "score")})` : name;
  };
  const isRisky = isOlderFuller(pair);
  const likeness = isRisky
    ? `${named(newer)} ${shareNight ? "repeats a night of" : "is named like"} ${named(older)}, but does not have all of its scores.`
    : `${named(newer)} looks like a newer version of ${named(older)}.`;
  const loss = older.isEdited ? ` You have made changes to ${older.name} here.` : "";
  const keepOlder = (label: string, fields: Partial<SheetFile>) => (
    <Button
      label={label}
      kind={isRisky ? "primary" : undefined}
      onClick={() => {
        yours.update(`keep ${older.name}`, newer.name, fields);
      }}
    />
  );
  return (
    <Banner text={likeness + loss}>
      <Button
        label="Replace the old one"
        kind={isRisky ? undefined : "primary"}
        onClick={() => {
          replaceOlder(pair);
        }}
      />
      {shareNight
        ? keepOlder("Leave the new one out", { isLeftOut: true })
        : keepOlder("They are different", { isDistinct: true })}
    </Banner>
  );
}
