import { Copy, Download } from "lucide-react";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Button } from "./Button";
import { download } from "./download";
import { count } from "./format";
import { announce } from "./Toasts";

const LINES_AT_FIRST = 60;

/** With a `file` name it can be downloaded, and a long one shows only its start until asked. */
export function CodeBlock({ label, code, file }: { label: string; code: string; file?: string }) {
  const text = useRef<HTMLPreElement>(null);
  const [whole, setWhole] = useState(!file);
  const lines = code.trimEnd().split("\n");
  const cut = !whole && lines.length > LINES_AT_FIRST;
  async function copy() {
    try {
      await navigator.clipboard.writeText(code);
      announce("Copied.");
    } catch {
      // Browsers offer the clipboard only over HTTPS or on localhost.
      flushSync(() => setWhole(true));
      if (text.current) getSelection()?.selectAllChildren(text.current);
      announce("Selected. Copy it with the keyboard.");
    }
  }
  return (
    <figure className="code" aria-label={label}>
      <figcaption>
        {label}
        <span className="row end">
          <Button look="quiet" icon={Copy} onClick={copy}>
            Copy
          </Button>
          {file && (
            <Button look="quiet" icon={Download} onClick={() => download(file, code)}>
              Download
            </Button>
          )}
        </span>
      </figcaption>
      <pre ref={text}>{cut ? lines.slice(0, LINES_AT_FIRST).join("\n") : code}</pre>
      {cut && (
        <Button className="button quiet code-rest" onClick={() => setWhole(true)}>
          Show all {count(lines.length, "line")}
        </Button>
      )}
    </figure>
  );
}
