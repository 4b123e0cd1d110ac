document.getElementById("theme").addEventListener("click", () => {
  const style = document.documentElement.style;
  const dark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
});

const form = document.getElementById("filter");
const fields = ["class", "system"];

function filter() {
  for (const group of document.querySelectorAll(".examples")) {
    group.hidden = !fields.every((name) => ["", group.dataset[name]].includes(form[name].value));
  }
  const shown = document.querySelectorAll(".examples:not([hidden]) article").length;
  form.querySelector("output").value = `${shown} shown`;
}

if (form) {
  form.addEventListener("change", () => {
    filter();
    document.getElementById("examples").scrollIntoView();
  });
  for (const link of document.querySelectorAll("a[data-class]")) {
    link.addEventListener("click", () => {
      for (const name of fields) form[name].value = link.dataset[name];
      filter();
    });
  }
  addEventListener("pageshow", filter);
}
