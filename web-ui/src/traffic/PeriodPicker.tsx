import { CalendarRange, ChevronLeft, ChevronRight, ZoomOut } from "lucide-react";
import { useState } from "react";
import { useSearchParams } from "react-router";
import type { Stretch } from "../chart/time";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { DialogButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { Notice } from "../ui/Notice";
import { useSetParameters } from "../ui/useParameter";
import { type Address, addressOf, faultOf, LONGEST_MILLIS, periodOf, stretchOf, USUAL_LAST } from "./period";

const USUAL = ["5m", "15m", "1h", "6h", "1d", "7d", "30d"];

/** The period in the page's address. Back undoes a change of it. */
export function usePeriod() {
  const [parameters] = useSearchParams();
  const set = useSetParameters();
  const [last = "", from = "", to = ""] = ["last", "from", "to"].map((name) => parameters.get(name) ?? "");
  const address = { last, from, to };
  const go = (next: Address) => set({ last: "", from: "", to: "", ...next }, { push: true });
  return { address, period: periodOf(address), fault: faultOf(address), go };
}

export function PeriodPicker() {
  const { address, period, fault, go } = usePeriod();
  const { from, to } = stretchOf(period);
  const length = to - from;
  const oldest = Date.now() - LONGEST_MILLIS;
  // Moves each end by a share of the period's length, within what is kept.
  const move = (start: number, end: number) =>
    go(addressOf({ from: Math.max(oldest, from + start * length), to: to + end * length }));
  const atOldest = from - oldest < length / 100;
  return (
    <div className="row">
      <Choices
        label="Period"
        value={fault ? USUAL_LAST : address.from ? "" : address.last || USUAL_LAST}
        options={USUAL.map((each) => [each, each])}
        onChange={(last) => go({ last })}
      />
      <div className="row">
        <Button icon={ChevronLeft} aria-label="Earlier" busy={atOldest} onClick={() => move(-0.5, -0.5)} />
        <Button icon={ZoomOut} aria-label="Zoom out" busy={atOldest} onClick={() => move(-0.5, 0.5)} />
        <Button
          icon={ChevronRight}
          aria-label="Later"
          busy={period.to === undefined || period.to > to}
          onClick={() => move(0.5, 0.5)}
        />
        <DialogButton
          icon={CalendarRange}
          aria-label="Choose a period"
          dialog={(close) => <Dates shown={{ from, to }} onChoose={go} onClose={close} />}
        />
      </div>
    </div>
  );
}

/** As a `datetime-local` field holds it: in the reader's zone, to the minute. */
function local(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function Dates({ shown, onChoose, onClose }: { shown: Stretch; onChoose(address: Address): void; onClose(): void }) {
  const [from, setFrom] = useState(local(shown.from));
  const [to, setTo] = useState(local(shown.to));
  const fault = from && faultOf({ from, to });
  return (
    <FormDialog
      title="Choose a period"
      about="Seconds are kept for 15 minutes, minutes for 2 days and hours for 30."
      submit="Show"
      onClose={onClose}
      onSubmit={() => {
        if (fault) return;
        onChoose(addressOf({ from: Date.parse(from), to: to ? Date.parse(to) : Infinity }));
        onClose();
      }}
    >
      <Field label="From" type="datetime-local" required value={from} onChange={setFrom} />
      <Field label="To" type="datetime-local" hint="Blank for now." value={to} onChange={setTo} />
      {fault && <Notice tone="bad">{fault}</Notice>}
    </FormDialog>
  );
}
