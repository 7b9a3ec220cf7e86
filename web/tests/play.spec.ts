// play.html, and the links that it opens.

import {
  differences,
  expect,
  expectMoving,
  pack,
  pictureOf,
  positionOf,
  storedLinks,
  test,
} from "./support";

const REEL = pack('[[part]]\neffect = "plasma+logo"\ntitle = "A title that is long enough to cut"');

test.use({ viewport: { width: 640, height: 480 } });

test("stored links still open", async ({ page }) => {
  for (const { link, flags, start } of storedLinks()) {
    await page.goto(`play.html#${link}`);
    await expect(pictureOf(page)).toHaveAttribute("data-position", start);
    expect(await differences(pictureOf(page), flags), link).toBe(0);
  }
});

test("a bad link gets a message, and a good one plays after it", async ({ page }) => {
  const naming = (line: string) => `reel=${pack(`[[part]]\neffect = "still"\n${line}`)}`;
  const cases: [string, string | RegExp][] = [
    [`reel=${REEL.slice(0, -8)}`, "cut short or damaged"],
    ["v=2&effect=fire", "needs a newer"],
    [`reel=${REEL.slice(0, -1)}`, "cut short or damaged"],
    [`reel=${pack(Buffer.alloc(200 << 20, "#"))}`, "over the limit of 16 MB"],
    ["reel=not*base64", "cut short or damaged"],
    ["start=-1", "from 0 to 3600"],
    [`reel=${pack(Buffer.from([0xff, 0xfe, 0xc0]))}`, "cut short or damaged"],
    ["effect=fire&template=banner", "only one of"],
    ["title=%E2%82", "cut short or damaged"],
    ["effect=fier", /no effect is called `fier`.*fire/],
    ["reel=", "cut short or damaged"],
    [naming("size = = 1"), "Line 3 of its reel"],
    [naming('picture = "index.html"'), "can't read index.html"],
    [naming('picture = "https://example.invalid/a.png"'), "can't read https:"],
    ["effect=scope&music=../tune.mp3", "can't read ../tune.mp3"],
  ];
  for (const [link, message] of cases) {
    await page.goto(`play.html#${link}`);
    await expect(page.getByRole("alert"), link.slice(0, 80)).toContainText(message);
  }
  await page.goto(`play.html#reel=${REEL}&unknown=key`);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expectMoving(pictureOf(page));
});

test("the tap that brings a card's sound starts it again", async ({ page }) => {
  // The test's browser would allow sound without a tap.
  await page.addInitScript(() => {
    Object.defineProperty(AudioContext.prototype, "state", { value: "suspended" });
  });
  await page.goto("play.html#template=birthday");
  await expect.poll(() => positionOf(pictureOf(page))).toBeGreaterThan(2);
  const wentBack = await pictureOf(page).evaluateHandle((canvas) => {
    const seen = { wentBack: false };
    new MutationObserver(() => {
      seen.wentBack ||= Number(canvas.dataset.position) < 1;
    }).observe(canvas, { attributes: true });
    return seen;
  });
  await page.getByRole("button", { name: "Tap for sound" }).click();
  await expect.poll(() => wentBack.jsonValue()).toEqual({ wentBack: true });
});

test("a link's text stays text", async ({ page }) => {
  const markup = "</title></script><img src=x>";
  await page.goto(`play.html#effect=logo&title=${encodeURIComponent(markup)}`);
  await expect(page).toHaveTitle(markup);
  await page.goto(`play.html#effect=${encodeURIComponent(markup)}`);
  await expect(page.getByRole("alert")).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});

test("an overlay in a frame lets the page behind it through", async ({ page, baseURL }) => {
  const frame = `<iframe src="play.html#effect=logo&transparent" width=400 height=400></iframe>`;
  const body = `<body style="margin:0;background:#f0f">${frame}`;
  await page.route(`${baseURL}host.html`, (route) =>
    route.fulfill({ body, contentType: "text/html" }),
  );
  await page.goto("host.html");
  await expectMoving(page.frameLocator("iframe").locator("canvas"));
  const patch = (x: number, y: number) =>
    page.screenshot({ clip: { x, y, width: 20, height: 60 } });
  expect(await patch(10, 10)).toEqual(await patch(500, 10));
});

test("the page says so if the engine dies, or can't be had", async ({ page }) => {
  await page.goto("play.html#effect=plasma");
  await expectMoving(pictureOf(page));
  await page.workers()[0]?.evaluate(() => {
    performance.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await expect(page.getByRole("alert")).toContainText(/The engine has stopped.*unreachable/);

  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.getByRole("button", { name: "Start again" }).click();
  await expect(page.getByRole("alert")).toContainText("couldn't be fetched");
});
