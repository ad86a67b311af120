// The real window, driven through WebDriver with real keys and clicks.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { parseEnv } from "node:util";
import getPort from "get-port";
import { Builder, By, Key, type WebDriver, type WebElement } from "selenium-webdriver";
import { expect, onTestFinished, vi } from "vitest";
import { type Workspace, program } from "./workspace";

const PATIENCE = { timeout: Number(process.env.THALABUS_TEST_PATIENCE ?? 60_000), interval: 50 };

export const INSERTED = ".page ins.thalabus-edit";
export const DELETED = ".page del.thalabus-edit.thalabus-delete";

export async function openWindow(workspace: Workspace, ...files: string[]): Promise<Window> {
  const port = await getPort({ host: "127.0.0.1" });
  const env = {
    ...workspace.environment,
    TAURI_WEBVIEW_AUTOMATION: "true",
    // Xvfb has no GPU, and compositing without one is ten times slower.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    NO_AT_BRIDGE: "1",
  };
  const server = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore", detached: true });
  await once(server, "spawn");
  onTestFinished(() => void process.kill(-(server.pid as number), "SIGKILL"));
  const address = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(`${address}/status`), PATIENCE);
  const options = { binary: program("thalabus-desktop"), args: files };
  const driver = await new Builder()
    .usingServer(address)
    .disableEnvironmentOverrides()
    .withCapabilities({ browserName: "wry", "webkitgtk:browserOptions": options })
    .build();
  const window = new Window(driver);
  await window.find(".top-bar, .empty:not(.loading)");
  return window;
}

export class Window {
  constructor(readonly driver: WebDriver) {}

  /** The text of all that matches, outside the tabs that are hidden. */
  texts(selector: string): Promise<string[]> {
    const read = (selector: string): string[] =>
      [...document.querySelectorAll(selector)]
        .filter((it) => !it.closest("[inert]"))
        .map((it) => it.textContent.trim());
    return this.driver.executeScript(read, selector);
  }

  async text(selector: string): Promise<string> {
    return (await this.texts(selector)).join("\n");
  }

  /** Waits until the matches have exactly these texts. */
  async shows(selector: string, texts: string[]): Promise<void> {
    await vi.waitFor(async () => expect(await this.texts(selector)).toEqual(texts), PATIENCE);
  }

  /** Whether the first match lies within the part of the page that is scrolled to. */
  inSight(selector: string): Promise<boolean> {
    const test = (element: Element): boolean => {
      const [own, around] = [element, element.closest(".page-scroller") as Element].map((it) =>
        it.getBoundingClientRect(),
      ) as [DOMRect, DOMRect];
      return own.height > 0 && own.top >= around.top && own.bottom <= around.bottom;
    };
    return this.driver.executeScript(test, this.find(selector));
  }

  async top(selector: string, words = ""): Promise<number> {
    return (await (await this.find(selector, words)).getRect()).y;
  }

  /** Waits for the first usable match whose text or label holds `words`. */
  find(selector: string, words = ""): Promise<WebElement> {
    const search = (selector: string, words: string): Element | undefined =>
      [...document.querySelectorAll(selector)].find(
        (it) =>
          !it.closest("[inert], :disabled, [aria-disabled=true]") &&
          (it.getAttribute("aria-label") ?? it.textContent).includes(words),
      );
    return vi.waitFor(async () => {
      const found = await this.driver.executeScript<WebElement | null>(search, selector, words);
      if (!found)
        throw new Error(
          `Nothing matches ${selector} with "${words}" beside: ${await this.text(".dialog, .notice, .empty")}`,
        );
      return found;
    }, PATIENCE);
  }

  async click(selector: string, words = ""): Promise<void> {
    await vi.waitFor(async () => (await this.find(selector, words)).click(), PATIENCE);
  }

  async rightClick(selector: string, words = ""): Promise<void> {
    await this.driver
      .actions()
      .contextClick(await this.find(selector, words))
      .perform();
  }

  /** A button of the open dialog, which then closes. */
  async answer(title: string): Promise<void> {
    await this.click(".dialog button", title);
    await this.gone(".dialog");
  }

  /** Types into the open dialog, and presses one of its buttons. */
  async submit(text: string, button: string): Promise<void> {
    await this.type(text);
    await this.answer(button);
  }

  gone(selector: string): Promise<void> {
    return this.shows(selector, []);
  }

  async menu(name: string, ...items: string[]): Promise<void> {
    await this.click(".menu-bar button", name);
    await this.pick(...items);
  }

  /** An item of the open menu, or of one of its submenus. */
  async pick(...items: string[]): Promise<void> {
    for (const [depth, item] of items.entries()) {
      await this.click(
        depth ? ".menu[aria-labelledby]:not(:has([aria-haspopup])) .menu-item" : ".menu-item",
        item,
      );
    }
    await this.gone(".menu");
  }

  /** `answer` is for the question that is asked while changes are pending. */
  async commit(answer?: string): Promise<void> {
    await this.click(".file-bar button", "Commit");
    if (answer) await this.answer(answer);
    await this.find(".notice", "Committed");
  }

  /** Answers the system's file dialog, which WebDriver cannot reach. */
  async chooseFile(title: string, path: string): Promise<void> {
    const xdotool = (...args: string[]): string =>
      execFileSync("xdotool", args, { encoding: "utf8", stdio: "pipe" }).trim();
    const search = (): string => xdotool("search", "--onlyvisible", "--name", `^${title}$`);
    const dialog = await vi.waitFor(search, PATIENCE);
    const { WIDTH, HEIGHT } = parseEnv(xdotool("getwindowgeometry", "--shell", dialog));
    const button = [Number(WIDTH) - 40, Number(HEIGHT) - 20].map(String);
    // Keys that arrive while the dialog is still reading its folder can be lost.
    await vi.waitFor(async () => {
      xdotool("windowfocus", "--sync", dialog, "key", "ctrl+l", "ctrl+a", "type", path);
      await setTimeout(500);
      xdotool("mousemove", "--window", dialog, ...button, "click", "1");
      await vi.waitFor(() => expect(search).toThrow(), { timeout: 5000, interval: 200 });
    }, PATIENCE);
  }

  /** Sends the event that the system's drop of a file raises, since WebDriver cannot drag from outside. */
  async drop(path: string): Promise<void> {
    const script = `
      const listeners = window.__internal_unstable_listeners_object_id__["tauri://drag-drop"];
      for (const id of Object.getOwnPropertyNames(listeners)) {
        const payload = { paths: [arguments[0]], position: { x: 0, y: 0 } };
        window.__TAURI_INTERNALS__.runCallback(listeners[id].handlerId, { payload });
      }`;
    await this.driver.executeScript(script, path);
  }

  /** Closes the window, and waits for its process to end. */
  async close(): Promise<void> {
    const search = ["search", "--onlyvisible", "--name", "Thalabus$", "getwindowpid"];
    const pid = Number(execFileSync("xdotool", search));
    // The driver may lose the page before it can answer.
    await this.press(Key.CONTROL, "q").catch(() => undefined);
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), PATIENCE);
  }

  /** The last key, while the others are held. */
  async press(...keys: string[]): Promise<void> {
    const actions = this.driver.actions();
    for (const key of keys) actions.keyDown(key);
    for (const key of keys.toReversed()) actions.keyUp(key);
    await actions.perform();
  }

  /** Types over the text of a field. */
  async type(text: string, field = ".dialog :is(input, textarea)"): Promise<void> {
    await this.click(field);
    // WebKit's driver loses the Shift of characters such as "<".
    const insert = (text: string): boolean =>
      document.execCommand("selectAll") && document.execCommand("insertText", false, text);
    await this.driver.executeScript(insert, text);
  }

  /** From the start of `first` to the end of `last`. */
  async select(first: string, last = first): Promise<void> {
    const select = (first: string, last: string, done: () => void): void => {
      const page = document.querySelector(".sheet:not([inert]) .ProseMirror") as HTMLElement;
      const locate = (words: string, offset: number): [Node, number] => {
        const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {
          const at = (walker.currentNode as Text).data.indexOf(words);
          if (at >= 0) return [walker.currentNode, at + offset];
        }
        throw new Error(`The page does not say "${words}"`);
      };
      page.focus();
      // ProseMirror puts its own selection back just after it gains the focus.
      window.setTimeout(() => {
        getSelection()?.setBaseAndExtent(...locate(first, 0), ...locate(last, last.length));
        document.dispatchEvent(new Event("selectionchange"));
        done();
      }, 80);
    };
    await this.find(".ProseMirror *", first);
    await this.driver.executeAsyncScript(select, first, last);
  }

  /** Clicks a button on the card of the change that says `words`. */
  async decide(words: string, verdict: "Accept" | "Reject", cards = ".card"): Promise<void> {
    await vi.waitFor(async () => {
      const card = await this.find(cards, words);
      await card.findElement(By.css(`[aria-label="${verdict} change"]`)).click();
    }, PATIENCE);
    await vi.waitUntil(async () => !(await this.text(cards)).includes(words), PATIENCE);
  }
}
