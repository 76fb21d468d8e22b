// Two files that look like versions of one, whose games would count twice.

import { computed } from "@preact/signals";
import type { ShownNight } from "../engine/protocol";
import { byName, type SheetFile, splitName } from "./file";
import { columnsByPlace, undoing, withItsOwn } from "./intake";
import { answerItem, fileItem, type Item } from "./item";
import { tell } from "./notices";
import { workspace, yours } from "./place";
import { results, standings } from "./results";

export interface Versions {
  older: SheetFile;
  newer: SheetFile;
  /** Whether the library has found one night in both. Otherwise only their names are alike. */
  shareNight: boolean;
}

/** What browsers and file managers add to the name of a second download or of a copy. */
const COPY_MARK = /^copy of |( ?\(\d{1,3}\)| (- )?copy( \d+)?)+$/gi;

function originalName({ name }: SheetFile): string {
  const [stem, extension] = splitName(name);
  return (stem.replace(COPY_MARK, "") + extension).toLowerCase();
}

/** The first such pair among the files that count. */
export const versions = computed((): Versions | undefined => {
  if (workspace.value !== yours) return undefined;
  const byAge = (a: SheetFile, b: SheetFile) => a.added - b.added || byName(a, b);
  const files = yours.files.value.filter(({ isLeftOut }) => !isLeftOut).sort(byAge);

  for (const { offers } of standings.value?.findings ?? []) {
    const names = offers.flatMap(({ buttons }) =>
      buttons.flatMap(({ action }) => (action.type === "leave_out" ? action.file : [])),
    );
    const [older, newer] = files.filter(({ name }) => names.includes(name));
    if (older && newer) return { older, newer, shareNight: true };
  }
  const latest = new Map<string, SheetFile>();
  for (const newer of files) {
    const older = latest.get(originalName(newer));
    if (older && !newer.isDistinct) return { older, newer, shareNight: false };
    latest.set(originalName(newer), newer);
  }
  return undefined;
});

/** Whether the older file has scores that would go with it: more of them, or a night that the newer one lacks. */
export function isOlderFuller({ older, newer }: Versions): boolean {
  const entries = ({ name }: SheetFile) => results.value.get(name)?.reading.entries;
  const has = (night: ShownNight, { name }: SheetFile) => night.sheets.some(({ file }) => file === name);
  const hasOwnNight = standings.value?.nights.some(
    (night) => night.is_fixed && has(night, older) && !has(night, newer),
  );
  return (entries(older) ?? 0) > (entries(newer) ?? Infinity) || hasOwnNight === true;
}

/** A second download takes the name of the first, so that scripts and layouts that name that file still find it. */
export function replaceOlder({ older, newer }: Versions): void {
  const label = `replace ${older.name}`;
  if (originalName(older) !== originalName(newer)) {
    tell(`${older.name} was removed.`, undoing(yours.change(label, { remove: withItsOwn(older) })));
    return;
  }
  const file = {
    ...newer,
    name: older.name,
    settings: { ...older.settings, ...newer.settings },
    isDistinct: older.isDistinct,
  };
  const renamed = (item: Item): Item => {
    if (item.kind === "house") return { ...item, name: older.name };
    if (item.kind !== "answer" || item.answer.scope.type !== "file") return fileItem(file);
    return answerItem({ ...item.answer, scope: { ...item.answer.scope, name: older.name } });
  };
  const step = yours.change(label, {
    remove: [...withItsOwn(newer), ...columnsByPlace(older)],
    put: withItsOwn(newer).map(renamed),
  });
  yours.sheetName.value = older.name;
  tell(`${older.name} now holds what ${newer.name} did.`, undoing(step));
}
