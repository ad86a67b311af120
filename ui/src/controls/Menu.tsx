// One drawing of menu entries, for the menu bar, context menus and drop-down buttons.

import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { ContextMenu, DropdownMenu, Menubar } from "radix-ui";
import type { ReactNode } from "react";
import { perform } from "../actions/notices";
import { Shortcut } from "./Shortcut";

export interface Command {
  title: string;
  icon?: LucideIcon;
  keys?: string;
  checked?: boolean;
  /** Missing or false while it cannot be used. */
  run?: (() => unknown) | false;
}

export interface Submenu {
  title: string;
  icon?: LucideIcon;
  commands: Command[];
}

/** Groups of entries, with a line between them. */
export type Menu = (Command | Submenu)[][];

/** Those in a submenu get its title in front of theirs. */
export function commandsOf(menu: Menu): Command[] {
  const inside = ({ title, icon, commands }: Submenu): Command[] =>
    commands.map((command) => ({ ...command, icon, title: `${title}: ${command.title}` }));
  return menu.flat().flatMap((entry) => ("commands" in entry ? inside(entry) : entry));
}

type Parts = typeof Menubar | typeof ContextMenu | typeof DropdownMenu;

export function CommandLabel({ title, icon, keys, checked }: Command): ReactNode {
  const Icon = checked ? Check : icon;
  return (
    <>
      <span className="menu-icon">{Icon && <Icon />}</span>
      <span className="grow clip">{title}</span>
      <Shortcut keys={keys} />
    </>
  );
}

function Entry({ parts, entry }: { parts: Parts; entry: Command | Submenu }): ReactNode {
  const { Item, CheckboxItem, Sub, SubTrigger, SubContent, Portal } = parts;
  if ("commands" in entry) {
    return (
      <Sub>
        <SubTrigger className="menu-item" disabled={entry.commands.every(({ run }) => !run)}>
          <CommandLabel {...entry} />
          <ChevronRight className="faint" />
        </SubTrigger>
        <Portal>
          <SubContent className="menu" sideOffset={4} alignOffset={-5} collisionPadding={8}>
            <Entries parts={parts} menu={() => [entry.commands]} />
          </SubContent>
        </Portal>
      </Sub>
    );
  }
  const { run, checked } = entry;
  const item = {
    className: "menu-item",
    disabled: !run,
    onSelect: () => run && perform(run),
    children: <CommandLabel {...entry} />,
  };
  return checked === undefined ? <Item {...item} /> : <CheckboxItem checked={checked} {...item} />;
}

/** `menu` is called when the menu opens, so it sees the selection of that moment. */
export function Entries({ parts, menu }: { parts: Parts; menu: () => Menu }): ReactNode {
  return menu().flatMap((group, index) => [
    index > 0 && <parts.Separator key={index} className="menu-separator" />,
    group.map((entry, position) => <Entry key={position} parts={parts} entry={entry} />),
  ]);
}

interface MenuProps {
  menu: () => Menu;
  children: ReactNode;
}

export function WithContextMenu({ menu, children }: MenuProps): ReactNode {
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="menu" collisionPadding={8}>
          <Entries parts={ContextMenu} menu={menu} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}

export function WithDropdown({ menu, children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
          <Entries parts={DropdownMenu} menu={menu} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
