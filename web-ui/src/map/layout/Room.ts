import type { Point, Size } from "./geometry";

/** Keeps labels off one another: the first to ask for a place has it. */
export class Room {
  private readonly taken: (Point & Size)[] = [];

  take({ x, y }: Point, { width, height }: Size): boolean {
    const clash = this.taken.some(
      (other) => Math.abs(other.x - x) * 2 < other.width + width && Math.abs(other.y - y) * 2 < other.height + height,
    );
    if (!clash) this.taken.push({ x, y, width, height });
    return !clash;
  }
}
