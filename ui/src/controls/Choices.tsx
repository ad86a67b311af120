import { Check } from "lucide-react";
import { Checkbox, RadioGroup } from "radix-ui";
import type { ReactNode } from "react";

export interface Choice<T> {
  value: T;
  title: string;
  text: string;
  disabled?: boolean;
}

function Caption({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <span className="grow">
      <strong>{title}</strong>
      <span className="faint">{text}</span>
    </span>
  );
}

interface ChoicesProps<T> {
  label: string;
  choices: readonly Choice<T>[];
  value: T;
  onChange: (value: T) => void;
}

/** For options that each need a line of explanation. */
export function Choices<T extends string>({ label, choices, value, onChange }: ChoicesProps<T>): ReactNode {
  return (
    <RadioGroup.Root
      className="options"
      aria-label={label}
      value={value}
      onValueChange={(it) => onChange(it as T)}
    >
      {choices.map((choice) => (
        <label key={choice.value} className="option">
          <RadioGroup.Item className="radio" value={choice.value} disabled={choice.disabled} />
          <Caption {...choice} />
        </label>
      ))}
    </RadioGroup.Root>
  );
}

export function Tick(props: Choice<boolean> & { onChange: (value: boolean) => void }): ReactNode {
  return (
    <label className="option">
      <Checkbox.Root
        className="checkbox"
        checked={props.value}
        disabled={props.disabled}
        onCheckedChange={(it) => props.onChange(it === true)}
      >
        <Checkbox.Indicator>
          <Check />
        </Checkbox.Indicator>
      </Checkbox.Root>
      <Caption {...props} />
    </label>
  );
}
