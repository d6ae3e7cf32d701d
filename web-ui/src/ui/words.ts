/** A test for text that holds every word typed, in any case. `orders > inv` is two words. */
export function matcher(typed: string): (text: string) => boolean {
  const words = typed.toLowerCase().split(/[\s>›]+/);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}

/** The items of a list that is typed with commas between them. */
export function itemsOf(text: string): string[] {
  return text.split(",").flatMap((item) => item.trim() || []);
}
