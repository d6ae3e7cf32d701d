import { Badge } from "../ui/Badge";
import { type Health, LEVELS, MARKS } from "./health";

export function HealthBadges({ level, marks }: Health) {
  return (
    <>
      <Badge {...LEVELS[level]} />
      {marks.map((mark) => (
        <Badge key={mark} {...MARKS[mark]} />
      ))}
    </>
  );
}

/** The marks as shapes alone, where there is no room for words. */
export function MarkIcons({ marks }: Pick<Health, "marks">) {
  return marks.map((mark) => {
    const { icon: Icon, label, tone } = MARKS[mark];
    return (
      <Icon key={mark} className={`mark ${tone}`} role="img" aria-label={label}>
        <title>{label}</title>
      </Icon>
    );
  });
}
