import { expect } from "@playwright/test";
import { test } from "./site.js";

test.use({ device: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true } });

test("a finger previews a move with one tap, and makes it with another", async ({ app, page }) => {
  await app.open({ position: "chomp(2x3)" });
  await app.spot("row 1, column 2").tap();
  await expect(page.locator(".shape.removed")).toHaveCount(4);
  await app.spot("row 2, column 3").tap();
  await expect(page.locator(".shape.removed")).toHaveCount(1);
  await expect(app.log).toHaveCount(0);
  await app.spot("row 2, column 3").tap();
  await expect(app.log).toHaveCount(2);

  await page.locator(".spot").first().tap();
  await page.locator(".tray .primary").tap();
  await expect(app.log.nth(2)).toContainText("You");
});

test("no screen is wider than a phone, and the convention stays in view", async ({ app, page }) => {
  for (const link of /** @type {const} */ ([
    { position: "kayles(40) + nim(10**18) + cram(3x20)", why: "off" },
    { position: "nim(10**18, 10**17, 5)" },
    { view: "games" },
    { view: "rules", family: "wythoff(a,b) for a in 0..20 for b in 0..20" },
    { view: "rules", family: "kayles(n) for n in 0..200" },
    { view: "graph" },
    { view: "learn", lesson: "chomp" },
  ])) {
    await app.open(link);
    expect(
      await page.evaluate(() => document.documentElement.scrollWidth),
      JSON.stringify(link),
    ).toBe(360);
    await page.evaluate(() => scrollTo(0, 10_000));
    await expect(page.getByRole("radio", { name: /Misère/ })).toBeInViewport({ ratio: 1 });
  }
});

test("a move of several taps is confirmed by one more", async ({ app, page }) => {
  await app.open({ position: 'konane("xo.o.")', opponent: "none" });
  const jump = "row 1, column 1 to row 1, column 5";
  await app.spot(jump).tap();
  await app.spot(jump).tap();
  await expect(page.locator(".tray .primary")).toHaveText(jump);
  await expect(app.log).toHaveCount(0);
  await app.spot(jump).tap();
  await expect(app.log).toContainText(['konane("....x")']);
});
