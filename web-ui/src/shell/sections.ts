import { Bell, Boxes, CirclePause, KeyRound, type LucideIcon, Network, Plug, Plus } from "lucide-react";
import { links } from "./links";

/** `also` matches the paths of the pages that belong to it, besides its own and those below that. */
export type Section = { label: string; icon: LucideIcon; to: string; also?: RegExp };

/** The navigation, grouped by what people come to do. The quick search offers the same pages. */
export const GROUPS: { title: string; sections: Section[] }[] = [
  {
    title: "Watch",
    sections: [
      { label: "Map", icon: Network, to: links.map },
      { label: "Services", icon: Boxes, to: links.services, also: /^\/(service|route)(\/|$)/ },
      { label: "Agents", icon: Plug, to: links.agents() },
    ],
  },
  {
    title: "Respond",
    sections: [
      { label: "Alerts", icon: Bell, to: links.alerts },
      { label: "Pauses", icon: CirclePause, to: links.pauses },
    ],
  },
  {
    title: "Change",
    sections: [],
  },
  {
    title: "Set up",
    sections: [
      { label: "Add a service", icon: Plus, to: links.addService() },
      { label: "Tokens", icon: KeyRound, to: links.tokens },
    ],
  },
];

export const SECTIONS = GROUPS.flatMap(({ sections }) => sections);

/** The section that a path belongs to: the one with the longest address, if several lead to it. */
export function sectionOf(path: string): Section | undefined {
  return SECTIONS.filter(({ to, also }) => path === to || path.startsWith(`${to}/`) || also?.test(path))
    .sort((a, b) => a.to.length - b.to.length)
    .at(-1);
}
