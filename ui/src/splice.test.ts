import { expect, test } from "vitest";
import { spliced, splicedBlocks } from "./splice";
import type { Block } from "./wire";

const paragraph = (id: string): Block => ({ id, tag: "p", content: { runs: [] } });
const list = (...children: Block[]): Block => ({ id: "ul-1", tag: "ul", content: { children } });

test("every splice counts in the old list", () => {
  const splices = [
    { start: 0, removed: 1, added: ["x", "y"] },
    { start: 2, removed: 1, added: [] },
  ];
  expect(spliced(["a", "b", "c", "d"], splices)).toEqual(["x", "y", "b", "d"]);
});

test("an empty update keeps the list itself", () => {
  const items = ["a"];
  expect(spliced(items, [{ start: 1, removed: 0, added: [] }])).toBe(items);
});

test("a change inside a container keeps the blocks around it", () => {
  const [outside, kept, added] = [paragraph("p-1"), paragraph("p-2"), paragraph("p-3")];
  const inner = { splices: [{ start: 1, removed: 0, added: [added] }], inside: [] };
  const blocks = splicedBlocks([outside, list(kept)], { splices: [], inside: [[1, inner]] });
  expect(blocks).toEqual([outside, list(kept, added)]);
  expect(blocks[0]).toBe(outside);
});

test("an update for a container that is not there is refused", () => {
  const update = { splices: [], inside: [] };
  expect(() => splicedBlocks([paragraph("p-1")], { splices: [], inside: [[0, update]] })).toThrow(
    "out of step",
  );
});
