import type { LucideIcon } from "lucide-react";
import { Tooltip } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { Shortcut } from "./Shortcut";

interface ButtonProps extends ComponentProps<"button"> {
  look?: "primary" | "danger" | "quiet";
  icon?: LucideIcon;
}

export function Button({ look, icon: Icon, className = "", children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${look ?? ""} ${className}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  keys?: string;
}

export function IconButton({
  icon: Icon,
  label,
  keys,
  className = "",
  onClick,
  ...rest
}: IconButtonProps): ReactNode {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>
        <button
          type="button"
          className={`icon-button ${className}`}
          aria-label={label}
          onClick={(event) => {
            // The row around it has a click of its own.
            event.stopPropagation();
            onClick?.(event);
          }}
          {...rest}
        >
          <Icon />
        </button>
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip" side="bottom" sideOffset={4} collisionPadding={8}>
          {label} <Shortcut keys={keys} />
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
