// Links that are opened in the maker.

import { button, expectKept, unfold, way } from "./make-support";
import { differences, expect, pack, pictureOf, pixelsOf, storedLinks, test } from "./support";

test.use({ viewport: { width: 390, height: 760 } });

for (const [place, { link, flags, start }] of storedLinks().entries()) {
  test(`stored link ${place + 1} shows its frame in the maker`, async ({ page }) => {
    await page.goto(`make.html#${link}`);
    await expect(pictureOf(page)).toHaveAttribute("data-position", start);
    expect(await differences(pictureOf(page), flags), link).toBe(0);
  });
}

test("a see-through link stays so, until that is turned off", async ({ page }) => {
  await page.goto("make.html#template=stream&transparent&paused");
  await page.getByLabel("The heading").fill("Soon");
  await expectKept(page);
  await page.reload();
  const link = async () => (await way(page, "A link")).getByLabel("The link").inputValue();
  expect(await link()).toMatch(/#template=stream&title=Soon&transparent$/);
  await button(page, "Close").click();
  await unfold(page, "Style");
  const corner = async () => (await pixelsOf(pictureOf(page))).data[3];
  await expect.poll(corner).toBe(0);
  await page.getByLabel("See-through").uncheck();
  await expect.poll(corner).toBe(255);
  expect(await link()).toMatch(/#template=stream&title=Soon$/);
  await button(page, "Close").click();
  await page.getByLabel("See-through").check();
  await expect.poll(corner).toBe(0);
});

test("a flag that has no place in a link's reel is named", async ({ page }) => {
  await page.goto("make.html#effect=plasma&title=Anna");
  await expect(page.getByRole("alert")).toContainText("no place for the link's title");
});

test("a reel that would hold up the page is refused, or goes without controls", async ({
  page,
}) => {
  const part = (effect: string) => `[[part]]\neffect = "${effect}"\n`;
  await page.goto(`make.html#reel=${pack("#\n".repeat(7e6) + part("fire"))}`);
  await expect(page.getByRole("alert")).toContainText("limit is 100,000 characters");
  const titled = `${part("logo")}title = "a"\n`.repeat(200);
  await page.goto(`make.html#reel=${pack(titled)}&title=${"a".repeat(9000)}`);
  await expect(page.getByRole("alert")).toContainText("limit is 100,000 characters");

  await page.goto(`make.html#reel=${pack(part("fire,".repeat(400)))}&paused`);
  await expect(page.getByText("over their limit of 300 layers")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "The reel's text" })).toContainText("fire,fire");
  await expect(pictureOf(page)).toHaveAttribute("data-frames", /./);
});
