// No file of a release can report its own failure to load. This one lies outside the release's folder.

addEventListener(
  "error",
  ({ target }) => {
    if (target instanceof Element && !target.matches("script, [rel=stylesheet]")) return;
    const tell = () => {
      const [text, progress] = ["loading-text", "progress"].map((id) => document.getElementById(id));
      if (text) text.textContent = "Fourfold could not load. Reload the page to try again.";
      if (progress) progress.hidden = true;
    };
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", tell);
    else tell();
  },
  true,
);
