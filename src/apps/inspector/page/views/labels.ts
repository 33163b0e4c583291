import { label, type Pixel } from "./glyphs.js";

interface Box {
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
}

/** In pixels. */
const TEXT_HALF_HEIGHT = 6;
const BASELINE = 3.5;
const SYMBOL_RADIUS = 5;
/** Where a label is tried, in steps of its own size: above, below, beside, diagonally, and a row further off. */
// prettier-ignore
const PLACES = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1], [0, -2.1], [0, 2.1]] as const;

const ruler = document.createElement("canvas").getContext("2d")!;
ruler.font = "600 10px system-ui, sans-serif";

export const textWidth = (text: string): number => ruler.measureText(text).width;

/** Places the labels of one drawing so that they cover neither a symbol nor each other. */
export class Labels {
  readonly #taken: Box[] = [];
  readonly #wanted: { className: string; at: Pixel; text: string; radius: number; first: Pixel }[] = [];

  constructor(private readonly view: { width: number; height: number }) {}

  /** Keeps labels off a symbol, and returns its place. */
  avoid([x, y]: Pixel, radius = SYMBOL_RADIUS): Pixel {
    this.#taken.push({ x, y, halfWidth: radius, halfHeight: radius });
    return [x, y];
  }

  /** Asks for a label beside a symbol. Earlier ones have the first choice. `first` is a place to try before the usual ones. */
  add(className: string, at: Pixel, text: string, radius = SYMBOL_RADIUS, first: Pixel = PLACES[0]): void {
    this.#wanted.push({ className, at: this.avoid(at, radius), text, radius, first });
  }

  /** A label that finds no room is left out. Zooming in makes room, and its symbol's tip still names it. */
  place(): SVGElement[] {
    return this.#wanted.flatMap(({ className, at, text, radius, first }) => {
      if (!this.#isInView({ x: at[0], y: at[1], halfWidth: 0, halfHeight: 0 })) return [];
      const size = { halfWidth: textWidth(text) / 2 + 1, halfHeight: TEXT_HALF_HEIGHT };
      const box = [first, ...PLACES]
        .map(([right, down]) => ({
          x: at[0] + right * (size.halfWidth + radius + 0.5),
          y: at[1] + down * (size.halfHeight + radius + 0.5),
          ...size,
        }))
        .find((tried) => this.#isInView(tried) && this.#isFree(tried));
      if (!box) return [];
      this.#taken.push(box);
      return label(className, [box.x, box.y + BASELINE], text);
    });
  }

  #isInView({ x, y, halfWidth, halfHeight }: Box): boolean {
    const { width, height } = this.view;
    return x >= halfWidth && x <= width - halfWidth && y >= halfHeight && y <= height - halfHeight;
  }

  #isFree({ x, y, halfWidth, halfHeight }: Box): boolean {
    return this.#taken.every(
      (box) => Math.abs(box.x - x) >= box.halfWidth + halfWidth || Math.abs(box.y - y) >= box.halfHeight + halfHeight,
    );
  }
}
