import { Copy } from "lucide-react";
import { useRef } from "react";
import { Button } from "./Button";
import { announce } from "./Toasts";

export function CodeBlock({ label, code }: { label: string; code: string }) {
  const text = useRef<HTMLPreElement>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(code);
      announce("Copied.");
    } catch {
      // Browsers offer the clipboard only over HTTPS or on localhost.
      if (text.current) getSelection()?.selectAllChildren(text.current);
      announce("Selected. Copy it with the keyboard.");
    }
  }
  return (
    <figure className="code" aria-label={label}>
      <figcaption>
        {label}
        <Button look="quiet" icon={Copy} onClick={copy}>
          Copy
        </Button>
      </figcaption>
      <pre ref={text}>{code}</pre>
    </figure>
  );
}
