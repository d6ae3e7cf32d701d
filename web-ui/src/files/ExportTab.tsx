import { useQuery } from "@tanstack/react-query";
import { FileOutput } from "lucide-react";
import { http, REFRESH } from "../api/client";
import type { Exported, ExportFormat } from "../api/schema";
import { ServiceField } from "../services/ServiceField";
import { Choices } from "../ui/Choices";
import { CodeBlock } from "../ui/CodeBlock";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { ParameterField } from "../ui/ParameterField";
import { useChoice, useParameter, useSetParameters } from "../ui/useParameter";
import { Remarks } from "./Remarks";

type Choice = { service: string; target?: string; agent?: boolean };

type Format = {
  label: string;
  about: string;
  takes: (keyof Choice)[];
  file(service: string): string;
  read(choice: Choice): Promise<Exported | undefined>;
};

const AS_TEXT = { parseAs: "text" } as const;
const plain = ({ data = "" }: { data?: string }): Exported => ({ document: data, notes: [] });
const converted = (format: ExportFormat) => async (query: Choice) =>
  (await http.GET("/api/v1/export/{format}", { params: { path: { format }, query } })).data;

const FORMATS = {
  policies: {
    label: "Policy file",
    about: "Every entry, without receivers' secrets. Start a file in git from this, so that it undoes nothing.",
    takes: [],
    file: () => "policy.yaml",
    read: () => http.GET("/api/v1/export", AS_TEXT).then(plain),
  },
  grpc: {
    label: "gRPC service config",
    about: "For a gRPC client with no agent. Only routes and operations marked safe get retries.",
    takes: ["service", "target"],
    file: (service) => `${service}-service-config.json`,
    read: converted("grpc"),
  },
  istio: {
    label: "Istio",
    about: "VirtualServices for a service's routes. Where an agent enforces a route, the mesh is told not to retry.",
    takes: ["service", "target", "agent"],
    file: (service) => `${service}-retries.yaml`,
    read: converted("istio"),
  },
  snapshot: {
    label: "Agent snapshot",
    about: "Ship it as REPRISE_SNAPSHOT, and an agent has policies before it first reaches the server.",
    takes: ["service"],
    file: (service) => `${service}.snapshot`,
    read: ({ service }) =>
      http.GET("/api/v1/snapshots/{service}", { params: { path: { service } }, ...AS_TEXT }).then(plain),
  },
  schema: {
    label: "JSON Schema",
    about:
      "Completion and checks in your editor. Begin a YAML file with: # yaml-language-server: $schema=policy.schema.json",
    takes: [],
    file: () => "policy.schema.json",
    read: () => http.GET("/api/v1/schema", AS_TEXT).then(plain),
  },
} satisfies Record<string, Format>;

const AGENT = { true: true, false: false };

export function ExportTab() {
  const name = useChoice("format", FORMATS) ?? "policies";
  const format: Format = FORMATS[name];
  const set = useSetParameters();
  const agent = useChoice("agent", AGENT);
  const choice = {
    service: useParameter("service")[0].trim(),
    target: useParameter("target")[0].trim() || undefined,
    agent: agent && AGENT[agent],
  };
  const asks = (field: keyof Choice) => format.takes.includes(field);
  const ready = !asks("service") || choice.service !== "";
  const query = useQuery({
    queryKey: ["export", name, choice],
    queryFn: () => format.read(choice),
    enabled: ready,
    refetchInterval: REFRESH.settings,
  });
  return (
    <div className="card">
      <div className="row">
        <Choices
          label="Format"
          value={name}
          options={Object.entries(FORMATS).map(([each, { label }]) => [each, label])}
          onChange={(next) => set({ format: next })}
        />
      </div>
      <p className="muted">{format.about}</p>
      {asks("service") && (
        <div className="fields">
          <ParameterField as={ServiceField} name="service" label="Service" />
          {asks("target") && (
            <ParameterField as={ServiceField} name="target" label="Target" placeholder="All its targets" />
          )}
          {asks("agent") && (
            <ParameterField
              name="agent"
              label="Runs an agent"
              options={[
                ["", "As the server has seen"],
                ["true", "Yes"],
                ["false", "No"],
              ]}
            />
          )}
        </div>
      )}
      {ready ? (
        <Loaded key={name} query={query}>
          {(exported) =>
            exported && (
              <>
                {exported.notes.length > 0 && (
                  <Notice tone="info">
                    <Remarks notes={exported.notes} />
                  </Notice>
                )}
                <CodeBlock
                  label={format.file(choice.service)}
                  file={format.file(choice.service)}
                  code={exported.document}
                />
              </>
            )
          }
        </Loaded>
      ) : (
        <Empty icon={FileOutput} title="Name the service whose calls to export" />
      )}
    </div>
  );
}
