import { Monitor, Moon, Sun } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button";

const KEY = "reprise.theme";
const THEMES = {
  system: { icon: Monitor, next: "dark" },
  dark: { icon: Moon, next: "light" },
  light: { icon: Sun, next: "system" },
} as const;
type Theme = keyof typeof THEMES;

function chosen(): Theme {
  const stored = localStorage.getItem(KEY);
  return stored === "light" || stored === "dark" ? stored : "system";
}

export function restoreTheme() {
  document.documentElement.dataset.theme = chosen();
}

export function ThemeSwitch() {
  const [theme, setTheme] = useState(chosen);
  const { icon, next } = THEMES[theme];
  function change() {
    localStorage.setItem(KEY, next);
    restoreTheme();
    setTheme(next);
  }
  return <Button look="quiet" icon={icon} aria-label={`Theme: ${theme}. Switch to ${next}`} onClick={change} />;
}
