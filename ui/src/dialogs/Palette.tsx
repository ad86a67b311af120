import { Command as Parts } from "cmdk";
import { type Command, CommandLabel, type Menu, commandsOf } from "../controls/Menu";
import { Dialog, showDialog } from "./Dialog";

/** Every word typed must be in the title. Fuzzy matches would let Enter run a surprise. */
function matches(title: string, search: string): number {
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => title.toLowerCase().includes(word)) ? 1 : 0;
}

export async function showPalette(menus: Record<string, () => Menu>): Promise<void> {
  const groups = Object.entries(menus).map(([name, menu]) => [name, commandsOf(menu())] as const);
  const chosen = await showDialog<Command>((close) => (
    <Dialog look="palette" title="Commands" onCancel={close}>
      <Parts label="Commands" filter={matches} loop vimBindings={false}>
        <Parts.Input placeholder="Search commands" />
        <Parts.List>
          <Parts.Empty>No command has that name.</Parts.Empty>
          {groups.map(([name, commands]) => (
            <Parts.Group key={name} heading={name}>
              {commands.map((command) => (
                <Parts.Item
                  key={command.title}
                  className="menu-item"
                  value={command.title}
                  disabled={!command.run}
                  onSelect={() => close(command)}
                >
                  <CommandLabel {...command} />
                </Parts.Item>
              ))}
            </Parts.Group>
          ))}
        </Parts.List>
      </Parts>
    </Dialog>
  ));
  if (chosen?.run) await chosen.run();
}
