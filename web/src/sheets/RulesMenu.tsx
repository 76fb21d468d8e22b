import { Menu } from "../Field";
import { workspace } from "../state/place";
import { catalogue } from "../state/results";

/** The rules of the game, which hold for every file and script. */
export function RulesMenu({ isWide = false }: { isWide?: boolean }) {
  return (
    <Menu
      label="Rules, for all files"
      unset="The usual"
      isWide={isWide}
      choices={catalogue.value?.rules ?? []}
      value={workspace.value.rules.value}
      onChange={(name) => workspace.value.change("change the rules", { put: [{ kind: "rules", name: name ?? null }] })}
    />
  );
}
