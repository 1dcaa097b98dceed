// Painting a family that the server has laid out.

import { clamp } from "./dom.js";

/** @import { FamilyData, Point } from "./types.d.ts" */

/**
 * A point of the layout appears at `x + scale * point[0]` pixels, and likewise for y.
 * @typedef {{ x: number, y: number, scale: number }} Camera
 */

/** With more positions in sight than this, their dots would hide the branches. */
const MAX_DOTS = 6000;

/**
 * Gives a function that paints the family on a canvas of the given size in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {FamilyData} family
 */
export function painter(canvas, family) {
  const [branches, game] = [new Path2D(family.branches), new Path2D(family.game)];

  /** @type {(camera: Camera, width: number, height: number) => void} */
  return (camera, width, height) => {
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    const style = getComputedStyle(canvas);
    /** @param {string} name */
    const ink = (name) => style.getPropertyValue(`--${name}`);
    const pixel = 1 / camera.scale;
    /** @param {Point} point */
    const inSight = ([x, y]) =>
      Math.abs(camera.x + x * camera.scale - width / 2) < width / 2 + 12 &&
      Math.abs(camera.y + y * camera.scale - height / 2) < height / 2 + 12;
    /** @type {(points: Point[], radius: number, colour: string, diamond?: boolean) => void} */
    const mark = (points, radius, colour, diamond) => {
      pen.fillStyle = ink(colour);
      const reach = radius * pixel * (diamond ? 1.3 : 1);
      for (const [x, y] of points.filter(inSight)) {
        pen.beginPath();
        if (diamond)
          [
            [0, 1],
            [1, 0],
            [0, -1],
            [-1, 0],
          ].forEach(([dx, dy]) => pen.lineTo(x + dx * reach, y + dy * reach));
        else pen.arc(x, y, reach, 0, 2 * Math.PI);
        pen.fill();
      }
    };
    /** @type {(path: Path2D, thickness: number, colour: string) => void} */
    const trace = (path, thickness, colour) => {
      pen.strokeStyle = ink(colour);
      pen.lineWidth = thickness * pixel;
      pen.stroke(path);
    };

    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.transform(camera.scale, 0, 0, camera.scale, camera.x, camera.y);
    const visible = family.points.filter(inSight);
    /** About how many pixels each of so many things has to itself. */
    const room = (/** @type {number} */ count) => Math.min(width, height) / Math.sqrt(count + 1);
    // Browsers have a much faster way to draw lines that are at most one device pixel wide.
    trace(
      branches,
      Math.min(clamp(room(visible.length) / 14, 0.35, 1), 0.99 / devicePixelRatio),
      "branch",
    );
    if (visible.length < MAX_DOTS)
      mark(visible, clamp(room(visible.length) / 14, 0.6, 4), "branch");
    trace(game, clamp(room(visible.length) / 4, 1, 2.5), "green");
    mark(
      family.points.slice(0, family.roots),
      family.endless ? clamp(room(visible.length) / 4, 1.5, 5) : 6,
      "green",
    );

    const fair = family.fair.filter(({ index }) => inSight(family.points[index]));
    const radius = clamp(room(fair.length) / 20, 0.8, 6);
    for (const { index, second_leads: second } of fair) {
      mark([family.points[index]], radius, second ? "second" : "first", second);
    }
    const halo = new Path2D();
    halo.arc(...family.points[family.start], 10 * pixel, 0, 2 * Math.PI);
    trace(halo, 1.5, "text");
  };
}
