import type { ComponentChildren } from "preact";
import type { MenuItem } from "./engine/protocol";
import { Sentence } from "./sheets/Message";

interface FieldProps {
  label: string;
  hint?: string | undefined;
  fault?: string | undefined;
  isWide?: boolean;
  /** The control. */
  children: ComponentChildren;
}

export function Field({ label, hint, fault, isWide = false, children }: FieldProps) {
  return (
    <label class={isWide ? "field rules-wide" : "field"}>
      <span>{label}</span>
      {children}
      {hint !== undefined && <small>{hint}</small>}
      {fault !== undefined && (
        <small class="fault" role="alert">
          <Sentence text={fault} />
        </small>
      )}
    </label>
  );
}

interface MenuProps extends Omit<FieldProps, "children"> {
  /** What to call the empty choice. */
  unset: string;
  choices: MenuItem[];
  value: string | null | undefined;
  onChange: (value: string | undefined) => void;
}

export function Menu({ unset, choices, value, onChange, ...field }: MenuProps) {
  return (
    <Field {...field}>
      <select
        value={value ?? ""}
        onChange={(event) => {
          onChange(event.currentTarget.value || undefined);
        }}
      >
        <option value="">{unset}</option>
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </select>
    </Field>
  );
}
