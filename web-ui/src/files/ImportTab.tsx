import { Plus, X } from "lucide-react";
import { useRef, useState } from "react";
import { api } from "../api/client";
import type { ImportFormat } from "../api/schema";
import { ServiceField } from "../services/ServiceField";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { CodeBlock } from "../ui/CodeBlock";
import { Field } from "../ui/Field";
import { useChoice, useParameter, useSetParameters } from "../ui/useParameter";
import { useTyped } from "../ui/useTyped";
import { itemsOf } from "../ui/words";
import { FilePlan, useFilePlan } from "./FilePlan";
import { FileText } from "./FileText";
import { carrying } from "./files";
import { ImportedRules } from "./ImportedRules";
import { Unreadable } from "./Unreadable";

const FORMATS: Record<ImportFormat, { label: string; file: string; names: string; example: string }> = {
  resilience4j: {
    label: "Resilience4j",
    file: "Spring YAML or properties",
    names: "an instance",
    example: "resilience4j.retry:\n  instances:\n    inventory:\n      maxAttempts: 3\n      waitDuration: 200ms",
  },
  grpc: {
    label: "gRPC",
    file: "Service config",
    names: "a gRPC service",
    example:
      '{"methodConfig": [{\n  "name": [{"service": "shop.Inventory"}],\n  "retryPolicy": {"maxAttempts": 3, …}\n}]}',
  },
  istio: {
    label: "Istio",
    file: "VirtualServices",
    names: "a host",
    example: "kind: VirtualService\nspec:\n  hosts: [inventory]\n  http:\n    - retries: {attempts: 2}",
  },
  envoy: {
    label: "Envoy",
    file: "Bootstrap, listener, route table or config dump",
    names: "a cluster",
    example: "virtual_hosts:\n  - name: inventory\n    retry_policy: {retry_on: 5xx, num_retries: 2}",
  },
};

type Mapping = { id: number; name: string; target: string };

export function ImportTab() {
  const format = useChoice("format", FORMATS) ?? "resilience4j";
  const set = useSetParameters();
  const [service, setService] = useTyped(...useParameter("service"));
  const [form, setForm] = useState({ text: "", profiles: "", mappings: [] as Mapping[] });
  const lastId = useRef(0);
  const importing = api.useMutation("post", "/api/v1/import/{format}", { gcTime: 0 });
  const plan = useFilePlan();
  const [outdated, setOutdated] = useState(false);
  function change(changes: Partial<typeof form> = {}) {
    setForm((before) => ({ ...before, ...changes }));
    setOutdated(true);
    plan.reset();
  }
  const { mappings } = form;
  const addMapping = (name: string) => change({ mappings: [...mappings, { id: ++lastId.current, name, target: "" }] });
  const traits = FORMATS[format];
  const imported = importing.data;
  return (
    <>
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          setOutdated(false);
          plan.reset();
          const query = {
            service: service.trim(),
            map: mappings.map(({ name, target }) => `${name.trim()}=${target.trim()}`),
            profile: format === "resilience4j" ? itemsOf(form.profiles) : [],
          };
          importing.mutate({ params: { path: { format }, query }, ...carrying(form.text) });
        }}
      >
        <div className="fields">
          <Field
            label="Format"
            options={Object.entries(FORMATS).map(([each, { label }]) => [each, label])}
            value={format}
            onChange={(next) => {
              set({ format: next });
              change();
            }}
          />
          <ServiceField
            label="Service"
            required
            hint="The caller whose file it is."
            value={service}
            onChange={(next) => {
              setService(next);
              change();
            }}
          />
          {format === "resilience4j" && (
            <Field
              label="Spring profiles"
              placeholder="The file's own"
              hint="Separated by commas."
              value={form.profiles}
              onChange={(profiles) => change({ profiles })}
            />
          )}
        </div>
        <FileText
          required
          label={traits.file}
          example={traits.example}
          value={form.text}
          onChange={(text) => change({ text })}
        />
        {mappings.map((mapping) => (
          <MappingRow
            key={mapping.id}
            mapping={mapping}
            hint={`Of ${traits.names} or a rule; * is all others.`}
            names={[...new Set(imported?.rules.slice(0, 100).map(({ source }) => source))]}
            onChange={(next) =>
              change({ mappings: mappings.flatMap((each) => (each === mapping ? (next ?? []) : each)) })
            }
          />
        ))}
        {importing.isError && <Unreadable title="It cannot be imported." error={importing.error} />}
        <div className="row">
          <Button type="submit" look={imported && !outdated ? "plain" : "primary"} busy={importing.isPending}>
            Convert
          </Button>
          <Button icon={Plus} onClick={() => addMapping("")}>
            Map a name to a target
          </Button>
          <span className="muted small">Converting saves nothing.</span>
        </div>
      </form>
      {imported && outdated && <p className="stale">Out of date: convert again to take in your changes.</p>}
      {imported && (
        <>
          <ImportedRules
            key={importing.submittedAt}
            imported={imported}
            mapped={mappings.map(({ name }) => name)}
            onMap={addMapping}
          />
          <Card
            title="As a policy file"
            about="It holds the routes that the rules touch, each laid over what is stored."
          >
            <CodeBlock
              label="Imported policies"
              code={imported.document}
              file={`${importing.variables.params.query.service}.yaml`}
            />
            <div className="row">
              <Button
                look={plan.file ? "plain" : "primary"}
                denied={outdated ? "Convert again first, to take in your changes." : undefined}
                busy={plan.planning.isPending}
                onClick={() => plan.ask({ text: imported.document })}
              >
                Review the plan
              </Button>
            </div>
          </Card>
        </>
      )}
      <FilePlan {...plan} />
    </>
  );
}

type RowProps = { mapping: Mapping; hint: string; names: string[]; onChange(next?: Mapping): void };

function MappingRow({ mapping, hint, names, onChange }: RowProps) {
  // A row is added by a press, and takes the focus to what is still to be typed.
  const [named] = useState(mapping.name !== "");
  return (
    <div className="mapping">
      <Field
        label="Name in the file"
        required
        autoFocus={!named}
        hint={hint}
        suggestions={names}
        value={mapping.name}
        onChange={(name) => onChange({ ...mapping, name })}
      />
      <ServiceField
        label="Means the target"
        required
        autoFocus={named}
        value={mapping.target}
        onChange={(target) => onChange({ ...mapping, target })}
      />
      <Button look="quiet" icon={X} aria-label={`Remove the mapping ${mapping.name}`} onClick={() => onChange()} />
    </div>
  );
}
