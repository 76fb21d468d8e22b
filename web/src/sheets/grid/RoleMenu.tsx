import { useMemo } from "preact/hooks";
import type { Catalogue, ShownColumn } from "../../engine/protocol";
import { catalogue } from "../../state/results";
import { unquoted } from "../wording";

interface Props {
  column: ShownColumn;
  /** Called as the menu is looked at, and with null as it is left. */
  onAttend: (column: ShownColumn | null) => void;
  onChange: (role: string) => void;
}

export function RoleMenu({ column, onAttend, onChange }: Props) {
  const roles = catalogue.value?.roles;
  const options = useMemo(() => grouped(roles ?? []), [roles]);
  const { letters, role, why } = column;
  return (
    <select
      class={!role || role.value === "skipped" ? "role is-unread" : "role"}
      aria-label={`Column ${letters}`}
      title={unquoted(why)}
      value={role?.value ?? ""}
      onFocus={() => {
        onAttend(column);
      }}
      onBlur={() => {
        onAttend(null);
      }}
      onChange={(event) => {
        onChange(event.currentTarget.value);
      }}
    >
      {!role && (
        <option value="" disabled>
          Auto
        </option>
      )}
      {role && !roles?.some(([, choices]) => choices.some(({ value }) => value === role.value)) && (
        <option value={role.value}>{role.label}</option>
      )}
      {options}
    </select>
  );
}

function grouped(roles: Catalogue["roles"]) {
  return roles.map(([group, choices]) => (
    <optgroup key={group} label={group}>
      {choices.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </optgroup>
  ));
}
