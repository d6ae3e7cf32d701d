import { keepPreviousData } from "@tanstack/react-query";
import { Check, SearchX } from "lucide-react";
import { api, REFRESH } from "../api/client";
import type { FindingCode, FindingCounts, Severity } from "../api/schema";
import { ServiceField } from "../services/ServiceField";
import { Choices } from "../ui/Choices";
import { Empty } from "../ui/Empty";
import { number } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Page } from "../ui/Page";
import { ParameterField } from "../ui/ParameterField";
import { useChoice, useParameter, useSetParameters } from "../ui/useParameter";
import { Findings } from "./Findings";

const SEVERITIES: Record<Severity, [string, keyof FindingCounts]> = {
  warning: ["Warnings", "warnings"],
  advice: ["Advice", "advice"],
  note: ["Notes", "notes"],
};

const CODES: Record<FindingCode, string> = {
  permanent_error: "Retries a permanent error",
  many_retries: "Many retries",
  statements_retried: "Retries single statements",
  waived: "Waived above the ceiling",
  retries_lowered: "Retries lowered",
  no_backoff: "No backoff",
  retry_never_starts: "A retry can never start",
  flat_backoff: "Waits do not grow",
  no_jitter: "No jitter",
  safe_write: "A write is marked safe",
  safe_unconfirmed: "Safe, but unconfirmed",
  keyed_unconfirmed: "Keyed, but unconfirmed",
  long_waits: "Long waits",
  attempt_outlasts_call: "An attempt outlasts its call",
  timeout_never_retried: "A timeout is never retried",
  no_timeout: "No timeout",
  outlasts_caller: "An attempt outlasts the caller",
  retries_outlast_caller: "Retries outlast the caller",
  telemetry_stopped: "Telemetry has stopped",
  no_telemetry: "No telemetry",
  misnamed: "Probably misnamed",
  unused_route: "Unused route",
  unused_operation: "Unused operation",
  proxy_retries: "A proxy retries too",
  fewer_retries: "Fewer retries would do",
  more_retries: "More retries would help",
  unretried_cause: "A passing failure is not retried",
  unretried_writes: "Writes are not retried",
};

export function LintPage() {
  const severity = useChoice("severity", SEVERITIES);
  const code = useChoice("code", CODES);
  const service = useParameter("service")[0].trim() || undefined;
  const set = useSetParameters();
  const page = useOffset(25);
  const query = api.useQuery(
    "get",
    "/api/v1/lint",
    { params: { query: { service, severity, code, offset: page.offset, limit: page.size } } },
    { refetchInterval: REFRESH.settings, placeholderData: keepPreviousData },
  );
  const counts = query.data?.counts;
  return (
    <Page
      title="Lint"
      about="What is allowed but unwise, from what is written and from what agents report. No finding stops a save."
    >
      <div className="card">
        <div className="fields">
          <ParameterField
            as={ServiceField}
            name="service"
            label="Service"
            placeholder="Any, at either end of a route"
          />
          <ParameterField name="code" label="Finding" options={[["", "Any"], ...Object.entries(CODES)]} />
        </div>
        <div className="row">
          <Choices
            label="Severity"
            value={severity ?? ""}
            options={[
              ["", "All"],
              ...Object.entries(SEVERITIES).map(([each, [label, key]]): [string, string] => [
                each,
                counts ? `${label} ${number(counts[key])}` : label,
              ]),
            ]}
            onChange={(next) => set({ severity: next, offset: "" })}
          />
        </div>
      </div>
      <div className="card">
        <Loaded query={query}>
          {({ findings, total }) => (
            <>
              {findings.length > 0 ? (
                <Findings findings={findings} linked />
              ) : severity || code || page.offset ? (
                <Empty icon={SearchX} title="No finding matches" />
              ) : (
                <Empty icon={Check} title="Lint finds nothing" />
              )}
              <OffsetPager {...page} total={total} />
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}
