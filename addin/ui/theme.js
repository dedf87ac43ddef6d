const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} [officeBackground]  #rrggbb. Without it the system's setting decides. */
export function useTheme(officeBackground) {
  const green = Number.parseInt(officeBackground?.slice(3, 5) ?? "", 16);
  const paint = () => {
    const dark = Number.isNaN(green) ? systemIsDark.matches : green < 128;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  };
  systemIsDark.onchange = paint;
  paint();
}
