import { PanelLeft, PanelRight, Search, UserRound } from "lucide-react";
import { Menubar } from "radix-ui";
import type { ReactNode } from "react";
import { renameAuthor } from "../actions/library";
import { perform } from "../actions/notices";
import { Button, IconButton } from "../controls/Button";
import { Entries } from "../controls/Menu";
import { Shortcut } from "../controls/Shortcut";
import { returnFocus } from "../dialogs/Dialog";
import { showPalette } from "../dialogs/Palette";
import { KEYS } from "../menus/keys";
import { MENUS } from "../menus/main";
import { usePreferences } from "../store";
import type { Settings } from "../wire";

export function TopBar({ settings }: { settings: Settings }): ReactNode {
  const { left, right } = usePreferences();
  return (
    <header className="top-bar">
      <IconButton
        icon={PanelLeft}
        label="Library and outline"
        keys={KEYS.left}
        aria-pressed={left}
        onClick={() => usePreferences.setState({ left: !left })}
      />
      <Menubar.Root className="menu-bar">
        {Object.entries(MENUS).map(([name, menu]) => (
          <Menubar.Menu key={name}>
            <Menubar.Trigger>{name}</Menubar.Trigger>
            <Menubar.Portal>
              <Menubar.Content
                className="menu"
                sideOffset={4}
                collisionPadding={8}
                onCloseAutoFocus={returnFocus}
              >
                <Entries parts={Menubar} menu={menu} />
              </Menubar.Content>
            </Menubar.Portal>
          </Menubar.Menu>
        ))}
      </Menubar.Root>
      <Button look="quiet" icon={Search} onClick={() => perform(() => showPalette(MENUS))}>
        Search commands <Shortcut keys={KEYS.palette} />
      </Button>
      <Button
        look="quiet"
        className="signature"
        icon={UserRound}
        title="The name on your changes and comments"
        onClick={() => perform(() => renameAuthor(settings))}
      >
        <span className="clip">{settings.author}</span>
      </Button>
      <IconButton
        icon={PanelRight}
        label="Changes, agent, comments and history"
        keys={KEYS.right}
        aria-pressed={right}
        onClick={() => usePreferences.setState({ right: !right })}
      />
    </header>
  );
}
