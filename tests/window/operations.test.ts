import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { INSERTED, type Window, openWindow } from "./window";
import { Workspace } from "./workspace";

const NOTES = "The cat sat on the cat mat.\n\nDogs bark.\n\nBirds sing.\n\n# Fruit\n\n- Apples\n- Pears\n";

interface Case {
  select: [first: string, last?: string];
  menu: string[];
  type?: string;
  then?: (window: Window) => Promise<void>;
  becomes: [before: string, after: string];
}

async function moveBelowBirds(window: Window): Promise<void> {
  await window.click(".page p", "Birds");
  await window.click(".move-bar button", "Below it");
}

const CASES: Record<string, Case> = {
  REPLACE_TEXT: {
    select: ["cat mat"],
    menu: ["Replace text"],
    type: "red mat",
    becomes: ["cat mat", "red mat"],
  },
  APPEND_TEXT_BEFORE: {
    select: ["bark"],
    menu: ["Insert text before"],
    type: "often ",
    becomes: ["bark", "often bark"],
  },
  APPEND_TEXT_AFTER: {
    select: ["bark"],
    menu: ["Insert text after"],
    type: " loudly",
    becomes: ["bark", "bark loudly"],
  },
  SURROUND_WITH_TAG: { select: ["sat"], menu: ["Format", "Bold"], becomes: ["sat", "**sat**"] },
  REPLACE_TAG: { select: ["Dogs"], menu: ["Turn into", "Heading 2"], becomes: ["Dogs", "## Dogs"] },
  REPLACE_ELEMENT: {
    select: ["Dogs"],
    menu: ["Replace paragraph"],
    type: "Cows moo.",
    becomes: ["Dogs bark.", "Cows moo."],
  },
  APPEND_ELEMENT_BEFORE: {
    select: ["Dogs"],
    menu: ["Insert above"],
    type: "Cows moo.",
    becomes: ["Dogs", "Cows moo.\n\nDogs"],
  },
  APPEND_ELEMENT_AFTER: {
    select: ["Apples"],
    menu: ["Insert below"],
    type: "Figs",
    becomes: ["- Pears", "- Figs\n- Pears"],
  },
  MERGE_TEXT: { select: ["Dogs", "Birds"], menu: ["Merge paragraphs"], becomes: ["bark.\n\n", "bark. "] },
  DELETE_ELEMENTS: { select: ["Dogs"], menu: ["Delete paragraph"], becomes: ["Dogs bark.\n\n", ""] },
  CREATE_LIST: {
    select: ["Dogs", "Birds"],
    menu: ["Make a numbered list"],
    becomes: ["Dogs bark.\n\nBirds", "1. Dogs bark.\n2. Birds"],
  },
  DISSOLVE_LIST: {
    select: ["Pears"],
    menu: ["Turn list into paragraphs"],
    becomes: ["- Apples\n- Pears", "Apples\n\nPears"],
  },
  MOVE_ELEMENTS: {
    select: ["Dogs"],
    menu: ["Move"],
    then: moveBelowBirds,
    becomes: ["Dogs bark.\n\nBirds sing.", "Birds sing.\n\nDogs bark."],
  },
};

async function openNotes(): Promise<[Workspace, Window]> {
  const workspace = new Workspace();
  return [workspace, await openWindow(workspace, workspace.write("notes.md", NOTES))];
}

test.for(Object.entries(CASES))(
  "%s is proposed from the Edit menu",
  async ([, { select, menu, type, then, becomes }]) => {
    const [workspace, window] = await openNotes();
    await window.select(...select);
    await window.menu("Edit", ...menu);
    if (type) await window.submit(type, "Propose change");
    await then?.(window);
    await window.find(".page .thalabus-edit");
    expect(workspace.read("notes.md")).toBe(NOTES);

    await window.commit("Accept all and commit");
    expect(workspace.read("notes.md")).toBe(NOTES.replace(...becomes));
  },
);

test("of two equal words, the selected one is replaced", async () => {
  const [workspace, window] = await openNotes();
  await window.select(" mat");
  await window.press(Key.ARROW_LEFT);
  await window.press(Key.CONTROL, Key.SHIFT, Key.ARROW_LEFT);
  await window.press(Key.CONTROL, "e");
  await window.submit("door", "Propose change");
  await window.commit("Accept all and commit");
  expect(workspace.read("notes.md")).toBe(NOTES.replace("cat mat", "door mat"));
});

test("markup that a person types stays text", async () => {
  const [, window] = await openNotes();
  await window.rightClick(".page p", "Dogs");
  await window.click(".menu-item", "Insert below");
  await window.submit("<b>1 & 2</b>", "Propose change");
  await window.shows(INSERTED, ["<b>1 & 2</b>"]);
});

test("an edit that the format cannot hold is refused with the reason", async () => {
  const workspace = new Workspace();
  const window = await openWindow(workspace, workspace.write("notes.txt", "Dogs bark.\n"));
  await window.select("Dogs");
  await window.press(Key.CONTROL, "b");
  await window.find(".notice[data-tone=failure]", "text file");
  expect(await window.texts(".card")).toEqual([]);
});
