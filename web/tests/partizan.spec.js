import { expect } from "@playwright/test";
import { test } from "./site.js";

test("each side cuts its own edges, and what is cut off falls", async ({ app, page }) => {
  await app.open({ position: 'stalk("brr") + stalk("r")' });
  await expect(app.status).toContainText("Your move, as Left");
  await expect(app.why.locator(".verdict")).toContainText(/Right wins, whoever starts.*= -3\/4/);
  await expect(page.locator(".spot")).toHaveCount(1);
  await page.locator(".spot").hover();
  await expect(page.locator(".edge.removed")).toHaveCount(3);

  await app.field("Your side").selectOption("right");
  await expect(page.locator(".spot")).toHaveCount(3);
  await page.locator(".spot").first().click();
  await expect(app.log).toHaveCount(2);
  await app.settled();
  await page.locator(".spot").click();
  await expect(app.status).toContainText("You win!");
});

test("two people play as Left and Right", async ({ app, page }) => {
  await app.open({ position: "domineering(2x3)", opponent: "none" });
  await expect(page.locator(".thermograph")).toContainText(
    /Left can reach 2, and Right -1\/2.*5\/4.*3\/4/,
  );
  await app.play("row 1, column 1, down");
  await expect(app.status).toContainText("Right to move");
  await app.play("row 1, column 2, across");
  await expect(app.status).toContainText("Right wins!");
});

test("a table tells the number 1 from the nimber 1", async ({ app, page }) => {
  await app.open({ view: "rules", family: "a + *(b) for a in 0..1 for b in 0..1" });
  await expect(page.locator(".cell")).toHaveText(["0", "*", "1", "1*"]);
});

test("Left and Right keep their names after a reload", async ({ app, page }) => {
  await app.open({ position: 'stalk("b") + nim(3)', opponent: "none" });
  await app.play("part 1: cut edge 1");
  await page.reload();
  await expect(app.status).toContainText("Right to move");
});
