import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import { useEffect, useEffectEvent, useId } from "react";
import { http } from "../api/client";
import { messageOf, statusOf } from "../api/problem";
import type { Entry } from "../api/schema";
import { Card } from "../ui/Card";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { useParsed } from "./parsing";
import type { Draft } from "./useDraft";

const FEWEST_LINES = 12;

/** The draft as a policy file would hold it. The server both writes and reads the text. */
export function YamlView({ draft }: { draft: Draft }) {
  const { id, entry, yaml } = draft;
  const written = useQuery({
    queryKey: ["draft as yaml", id, entry],
    queryFn: async () =>
      (await http.POST("/api/v1/drafts/{kind}/{name}/yaml", { params: { path: id }, body: entry as Entry })).data?.yaml,
    enabled: !yaml,
    placeholderData: keepPreviousData,
    refetchInterval: false,
  });
  const text = yaml?.text ?? written.data;
  return (
    <Card title={`The ${id.kind} ${id.name}, as YAML`} about="The same draft as the form: change either.">
      {text !== undefined ? (
        <Editor draft={draft} text={text} />
      ) : statusOf(written.error) === 422 ? (
        <Notice tone="warning">Correct this in the form first. {messageOf(written.error)}</Notice>
      ) : (
        <Loaded query={written}>{() => null}</Loaded>
      )}
    </Card>
  );
}

function Editor({ draft, text }: { draft: Draft; text: string }) {
  const notes = useId();
  const { data, error } = useParsed(draft.id, text);
  const reading = draft.yaml?.read === false && data?.text === text ? data.entry : undefined;
  const take = useEffectEvent((entry: Entry) => draft.readYaml(text, entry));
  useEffect(() => {
    if (reading) take(reading);
  }, [reading]);

  const errors = data?.errors ?? [];
  const lines = Array.from({ length: Math.max(FEWEST_LINES, text.split("\n").length) }, (_, index) => index + 1);
  const faulty = new Set(errors.map(({ line }) => line));
  return (
    <>
      <div className="yaml">
        <pre aria-hidden>{lines.map((line) => (faulty.has(line) ? `▸ ${line}` : line)).join("\n")}</pre>
        <textarea
          aria-label="YAML"
          aria-describedby={notes}
          aria-invalid={errors.length > 0 || undefined}
          rows={lines.length + 1}
          wrap="off"
          autoCapitalize="none"
          spellCheck={false}
          readOnly={draft.denied !== undefined}
          value={text}
          onChange={(event) => draft.typeYaml(event.target.value)}
        />
      </div>
      <div id={notes} className="yaml-notes field-notes">
        {error && <Notice tone="bad">{messageOf(error)}</Notice>}
        {errors.map(({ line, field, cause }) => (
          <p key={`${line} ${field} ${cause}`} className="field-error" role="alert">
            <CircleAlert aria-hidden />
            {[line != null && `Line ${line}`, field, cause].filter(Boolean).join(": ")}
          </p>
        ))}
        <p>A policy file holds this under the entry's name. Comments are not kept.</p>
      </div>
    </>
  );
}
