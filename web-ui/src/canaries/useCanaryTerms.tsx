import "./canaries.css";
import { useState } from "react";
import { http } from "../api/client";
import type { Canary, Plan, ServiceEntry } from "../api/schema";
import type { EntryId } from "../drafts/entries";
import { switched } from "../policy/fields";
import { Choices } from "../ui/Choices";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { useForm } from "../ui/useForm";

/** The choice, in a review, between applying a service's draft and trying it as a canary. */
export function useCanaryTerms(entry: EntryId | undefined, plan: Plan | undefined, error: unknown) {
  const { kind, name = "" } = entry ?? {};
  const [how, setHow] = useState("");
  const chosen = how === "canary";
  const running = plan?.canaries[0];
  const { values, field, otherError } = useForm(
    { percent: "10", period: "5s", promoteAfter: "", autoRollback: "true" },
    error,
  );
  // The server has the last word, and more reasons; these two save filling in the terms for nothing.
  const obstacle = running
    ? `Canary ${running.id} of ${name} is still running.`
    : plan?.totals.agents === 0 && "This changes no connected agent's policies, so there is nothing to compare.";

  const options = {
    percent: Number(values.percent),
    period: values.period,
    promoteAfter: values.promoteAfter.trim() || undefined,
    autoRollback: values.autoRollback === "true",
  };

  async function start(body: ServiceEntry, revision: number, comment: string): Promise<Canary> {
    const query = { ...options, revision, comment };
    const { data } = await http.POST("/api/v1/canaries/services/{name}", { params: { path: { name }, query }, body });
    if (!data) throw new Error("The answer is empty.");
    return data;
  }

  const fields = kind === "service" && (
    <>
      <div className="row">
        <Choices
          label="Roll out to"
          value={how}
          options={[
            ["", "Every agent"],
            ["canary", "A canary first"],
          ]}
          onChange={setHow}
        />
        <span className="muted small">
          {chosen ? "Some agents get it, and are compared with the rest." : "In force at once."}
        </span>
      </div>
      {chosen && obstacle && <Notice tone="warning">{obstacle}</Notice>}
      {chosen && !obstacle && (
        <div className="canary-terms">
          <Field label="Agents, in percent" type="number" min={1} max={50} required {...field("percent")} />
          <Field label="Compare every" required {...field("period")} />
          <Field label="Promote if fine after" placeholder="By hand; or 10m" {...field("promoteAfter")} />
          <Field label="If it is worse" options={switched("Roll it back", "Leave it")} {...field("autoRollback")} />
        </div>
      )}
    </>
  );

  return {
    chosen,
    impossible: chosen && Boolean(obstacle),
    fields,
    otherError: chosen ? otherError : error,
    options,
    start,
  };
}
