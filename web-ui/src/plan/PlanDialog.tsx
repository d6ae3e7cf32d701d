import "./plan.css";
import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Plan } from "../api/schema";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { Loaded } from "../ui/Loaded";
import { PlanView } from "./PlanView";

/** For a query whose answer must stay as it was while someone reads it, and be asked afresh the next time. */
export const ASKED_ONCE = {
  refetchInterval: false,
  refetchOnWindowFocus: false,
  refetchOnReconnect: false,
  // Not even after a save, when a plan of what was saved would be empty or refused.
  staleTime: "static",
  gcTime: 0,
} as const;

type Props = {
  title: string;
  about?: ReactNode;
  plan: UseQueryResult<Plan, unknown>;
  submit: string;
  danger?: boolean;
  busy?: boolean;
  error?: unknown;
  /** Above the plan. */
  notices?: ReactNode;
  /** Between the plan and the comment. */
  children?: ReactNode;
  onSubmit(comment: string): void;
  onClose(): void;
};

/** Shows a plan and takes a comment. Nothing can be submitted until the plan is on show, nor if it is refused. */
export function PlanDialog({ plan, notices, children, busy, onSubmit, ...dialog }: Props) {
  const commentField = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // A touch screen's keyboard would cover the plan.
    if (!matchMedia("(pointer: coarse)").matches) commentField.current?.focus();
  }, []);
  const [comment, setComment] = useState("");
  const ready = plan.isSuccess && !plan.isFetching && plan.data.refusals.length === 0;
  return (
    <FormDialog {...dialog} busy={busy || !ready} onSubmit={() => ready && !busy && onSubmit(comment)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and must by keyboard too. */}
      <section className="plan-scroll stack" aria-label="Plan" tabIndex={0}>
        {notices}
        <Loaded query={plan}>{(data) => <PlanView plan={data} />}</Loaded>
      </section>
      {children}
      <Field
        ref={commentField}
        label="Comment"
        placeholder="Why? Kept with your name."
        value={comment}
        onChange={setComment}
      />
    </FormDialog>
  );
}
