/** A test for text that holds every word typed, in any case. `orders > inv` is two words. */
export function matcher(typed: string): (text: string) => boolean {
  const words = typed.toLowerCase().split(/[\s>›]+/);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}
