import { CircleAlert, Upload } from "lucide-react";
import { useId, useRef, useState } from "react";
import { Button } from "../ui/Button";

const MOST_BYTES = 8 * 2 ** 20;

/** Unlike `File.text`, a reader honours the byte order mark of UTF-16. */
function read(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("cannot be read"));
    reader.readAsText(file);
  });
}

async function textOf(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error("is over 8 MiB, the most that the server reads");
  const text = await read(file);
  const garbled = text.indexOf("\uFFFD");
  if (garbled >= 0)
    throw new Error(`is not UTF-8 at line ${text.slice(0, garbled).split("\n").length}. Save it as UTF-8`);
  if (!text.trim()) throw new Error("is empty");
  return text;
}

type Props = { label: string; example: string; required: boolean; value: string; onChange(text: string): void };

/** A file's text: typed, pasted, chosen or dropped. */
export function FileText({ label, example, required, value, onChange }: Props) {
  const id = useId();
  const chooser = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<string>();
  function change(text: string) {
    setError(undefined);
    onChange(text);
  }
  const take = (file: File) => textOf(file).then(change, (cause: Error) => setError(`${file.name} ${cause.message}.`));
  return (
    <div className="field file-text">
      <div className="field-head">
        <label htmlFor={id}>{label}</label>
        <Button icon={Upload} onClick={() => chooser.current?.click()}>
          Choose a file
        </Button>
        <input
          ref={chooser}
          type="file"
          hidden
          onChange={({ target }) => {
            if (target.files?.[0]) take(target.files[0]);
            // So that the same file can be chosen again, once it has been corrected.
            target.value = "";
          }}
        />
      </div>
      <textarea
        id={id}
        required={required}
        wrap="off"
        autoCapitalize="none"
        spellCheck={false}
        placeholder={example}
        aria-describedby={`${id}-notes`}
        value={value}
        onChange={(event) => change(event.target.value)}
        onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
        onDrop={(event) => {
          const [file] = event.dataTransfer.files;
          if (!file) return;
          event.preventDefault();
          take(file);
        }}
      />
      <div id={`${id}-notes`} className="field-notes">
        {error && (
          <p className="field-error" role="alert">
            <CircleAlert aria-hidden />
            {error}
          </p>
        )}
        Paste it, or drop a file here.
      </div>
    </div>
  );
}
