import { expect, test } from "vitest";
import { listedChanges, stepped, survivor } from "./review";
import type { ChangeCard } from "./wire";

const CHANGES = [
  { id: "a", author: "Agent" },
  { id: "b", author: "Counsel" },
  { id: "c", author: "Agent" },
] as ChangeCard[];

test("stepping starts at either end and goes round", () => {
  expect([undefined, "a", "c"].map((from) => stepped(CHANGES, from, 1))).toEqual(["a", "b", "a"]);
  expect([undefined, "a", "c"].map((from) => stepped(CHANGES, from, -1))).toEqual(["c", "c", "b"]);
  expect(stepped([], undefined, 1)).toBeUndefined();
});

test("after a decision the review moves forward, or back at the end", () => {
  const after = (current: string, ...gone: string[]): string | undefined =>
    survivor(CHANGES, current, (id) => !gone.includes(id));
  expect(after("b", "a")).toBe("b");
  expect(after("b", "b")).toBe("c");
  expect(after("b", "b", "c")).toBe("a");
  expect(after("b", "a", "b", "c")).toBeUndefined();
});

test("a filter lists one author's changes while there are any", () => {
  expect(listedChanges(CHANGES, "Agent").map(({ id }) => id)).toEqual(["a", "c"]);
  expect(listedChanges(CHANGES, "Nobody")).toBe(CHANGES);
});
