import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";

interface SegmentsProps<T extends string> {
  label: string;
  options: readonly (readonly [value: T, title: string])[];
  value: T;
  onChange: (value: T) => void;
}

export function Segments<T extends string>({ label, options, value, onChange }: SegmentsProps<T>): ReactNode {
  return (
    <RadioGroup.Root
      className="segments"
      aria-label={label}
      value={value}
      onValueChange={(it) => onChange(it as T)}
    >
      {options.map(([option, title]) => (
        <RadioGroup.Item key={option} value={option}>
          {title}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
