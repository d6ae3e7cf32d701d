import "./bars.css";
import { number } from "../ui/format";

/** Its bar is its share of `outOf`, or else of all the amounts. */
export type Share = { label: string; meaning?: string; amount: number; outOf?: number };

export function Bars({ shares, colour = "", none }: { shares: Share[]; colour?: string; none: string }) {
  if (shares.length === 0) return <p className="muted">{none}</p>;
  const total = shares.reduce((sum, { amount }) => sum + amount, 0);
  return (
    <ul className={`items bars ${colour}`}>
      {shares.map(({ label, meaning, amount, outOf }) => (
        <li key={label}>
          <strong>{label}</strong>{" "}
          <span>
            {number(amount)}
            {outOf !== undefined && ` of ${number(outOf)}`}
          </span>
          <div
            className="bar"
            style={{ backgroundSize: amount > 0 ? `max(3px, ${(100 * amount) / (outOf ?? total)}%)` : 0 }}
          />
          {meaning && <p className="muted">{meaning}</p>}
        </li>
      ))}
    </ul>
  );
}
