import { expect, test } from "vitest";
import { type Wish, stacked } from "./stack";

const at = (...tops: number[]): Wish[] => tops.map((top) => ({ top, height: 92 }));

test("a card that would overlap moves down", () => {
  expect(stacked(at(300, 310, 900), -1)).toEqual([300, 400, 900]);
});

test("the open card stands beside its text, and the others make way", () => {
  expect(stacked(at(300, 310, 320), 1)).toEqual([210, 310, 410]);
});

test("no card is pushed off the top of the page", () => {
  expect(stacked(at(20, 30), 1)).toEqual([8, 108]);
});
