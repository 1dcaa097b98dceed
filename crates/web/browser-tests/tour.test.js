// Every view, at both sizes and in both schemes. SCREENSHOTS names a directory to save them in.

import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";
import { DESKTOP, PHONE, bmn, dir, pageTest, settled } from "./harness.js";

bmn("hunt", "--seed", "1", "--games", "1e7", "--dir", join(dir, "first-hunt"));

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"]) {
    pageTest(
      `each view fits a ${size} and is accessible when ${colorScheme}`,
      { route: "play?step=60", colorScheme, ...device },
      async (page) => {
        await page.evaluate(axe.source);
        await page.click("#edit");
        for (const view of ["play", "family", "records", "rules", "runs"]) {
          await page.click(`nav [data-view=${view}]`);
          await page.locator(`#${view}`).waitFor();
          await settled(page);
          const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
          assert.deepEqual(
            violations.map(({ id, nodes }) => `${view}: ${id} at ${nodes[0].target}`),
            [],
          );
          const width = await page.evaluate(() => document.documentElement.scrollWidth);
          assert.ok(width <= device.viewport.width, `${view} is ${width} pixels wide`);
          if (process.env.SCREENSHOTS) {
            await page.screenshot({
              path: join(process.env.SCREENSHOTS, `${view}-${size}-${colorScheme}.png`),
              fullPage: true,
            });
          }
        }
      },
    );
  }
}
