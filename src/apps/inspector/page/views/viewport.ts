import type { Place, Point } from "../../protocol.js";
import type { Pixel } from "./glyphs.js";

const MOST_ZOOM = 2000;
const ZOOM_PER_WHEEL_PIXEL = 1.003;

/** Maps a plane with y up onto an SVG element, and lets the user zoom and drag it. */
export class Viewport {
  /** The size of the plane that fits the element at zoom 1. */
  extent: Place = [1, 1];
  centre: Place = [0, 0];
  zoom = 1;
  width = 1;
  height = 1;
  /** While this holds, zooming keeps the centre. A drag ends it. */
  isPinned = false;

  constructor(
    element: SVGElement,
    private readonly redraw: () => void,
  ) {
    new ResizeObserver(([entry]) => {
      if (entry!.contentRect.width === 0) return;
      ({ width: this.width, height: this.height } = entry!.contentRect);
      redraw();
    }).observe(element);
    element.addEventListener("dblclick", () => this.show(1, false));
    element.addEventListener("pointerdown", ({ pointerId }) => element.setPointerCapture(pointerId));
    element.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
      if (!element.hasPointerCapture(pointerId)) return;
      this.isPinned = false;
      this.#shift(-movementX, -movementY);
      redraw();
    });
    element.addEventListener("wheel", (event) => {
      // With nothing left to zoom out of, the wheel scrolls the page.
      if (this.zoom === 1 && event.deltaY >= 0) return;
      event.preventDefault();
      const { left, top } = element.getBoundingClientRect();
      const [dx, dy] = [event.clientX - left - this.width / 2, event.clientY - top - this.height / 2];
      this.#shift(dx, dy);
      this.zoom = Math.min(MOST_ZOOM, Math.max(1, this.zoom * ZOOM_PER_WHEEL_PIXEL ** -event.deltaY));
      this.#shift(-dx, -dy);
      if (this.zoom === 1) this.show(1, false);
      else redraw();
    });
  }

  /** Pixels per unit of the plane. */
  get scale(): number {
    return this.zoom * Math.max(0.1, Math.min(this.width / this.extent[0], this.height / this.extent[1]));
  }

  show(zoom: number, isPinned: boolean): void {
    this.centre = [0, 0];
    this.zoom = zoom;
    this.isPinned = isPinned;
    this.redraw();
  }

  pixel = ([x, y]: Point): Pixel => [
    this.width / 2 + (x - this.centre[0]) * this.scale,
    this.height / 2 - (y - this.centre[1]) * this.scale,
  ];

  #shift(right: number, down: number): void {
    this.centre = [this.centre[0] + right / this.scale, this.centre[1] - down / this.scale];
  }
}
